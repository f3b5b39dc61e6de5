//! The dialog that shows each page of a fumen as it was drawn, and opens it in Practice or as a drill.

use std::rc::Rc;

use super::coach;
use crate::app::activity::{ChosenGame, FumenPage, Origin};
use crate::app::context::{Context, Event, Opened, Screen};
use crate::app::game::OwnGame;
use crate::app::place::{LONGEST_SUBJECT, Place};
use crate::formats::fumen::{Fumen, Page};
use crate::learn::dealing::Source;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Message {
    /// Counted from 0.
    TurnTo(u32),
    TurnBy(i32),
    PlayAllCells,
    PlayGreyCells,
    /// The coloured cells are a picture to build.
    Drill,
}

pub(crate) struct FumenReader {
    pub(crate) at: FumenPage,
    pub(crate) page: Page,
}

/// Opens its first page in Practice, and the dialog if the board alone would leave out some of what
/// its author meant.
pub(super) fn practise(fumen: Fumen, cx: &mut Context) {
    let reader = FumenReader::at(FumenPage { fumen: Rc::new(fumen), index: 0 });
    reader.play(reader.is_solution(), cx);
    if reader.page.has_full_rows() || !reader.page.words.is_empty() || reader.at.fumen.is_cut_short
    {
        cx.show(reader);
    }
}

impl FumenReader {
    fn at(at: FumenPage) -> Self {
        Self { page: at.fumen.page(at.index), at }
    }

    /// Full rows are a solution, to be built from the grey cells.
    pub(crate) fn is_solution(&self) -> bool {
        self.page.has_full_rows() && self.page.has_colours()
    }

    fn play(&self, is_grey_only: bool, cx: &mut Context) {
        let options = if is_grey_only { self.page.grey_options() } else { self.page.options() };
        OwnGame::begin(ChosenGame::in_practice(options, Origin::Fumen(self.at.clone())), cx);
    }
}

impl Screen for FumenReader {
    type Message = Message;

    /// With no subject, it is the one that the game on the board began from.
    fn open(place: &Place, board: Option<&dyn Screen>, cx: &mut Context) -> Opened {
        let at = match place.subject() {
            "" => board?.on_board()?.chosen.fumen()?.clone(),
            text => FumenPage { fumen: Rc::new(cx.or_refuse(Fumen::read(text))?), index: 0 },
        };
        Some(Box::new(Self::at(at)))
    }

    fn place(&self, _: &Context) -> Option<Place> {
        let text = Some(self.at.fumen.to_text()).filter(|text| text.len() <= LONGEST_SUBJECT);
        Some(Place::new("fumen", text.unwrap_or_default()))
    }

    fn update(&mut self, message: Message, cx: &mut Context) {
        let index = match message {
            Message::TurnTo(index) => index,
            Message::TurnBy(by) => self.at.index.saturating_add_signed(by),
            Message::PlayAllCells => return self.play(false, cx),
            Message::PlayGreyCells => return self.play(true, cx),
            Message::Drill => {
                let picture = self.at.fumen.picture(self.at.index);
                return cx.show(coach::order(Source::Picture(picture)));
            }
        };
        *self =
            Self::at(FumenPage { index: index.min(self.at.fumen.pages - 1), ..self.at.clone() });
        cx.changes().screens = true;
    }

    fn hear(&mut self, event: &Event, cx: &mut Context) {
        if let Some(by) = event.sideways() {
            cx.claim_event();
            self.update(Message::TurnBy(by), cx);
        }
    }
}
