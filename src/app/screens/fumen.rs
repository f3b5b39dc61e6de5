//! The dialog that shows each page of a fumen as it was drawn, and opens it in Practice or as a drill.

use super::coach;
use super::route::{self, Route};
use crate::app::context::{Context, Focus, KeyPress};
use crate::app::play::{FumenPage, Origin};
use crate::formats::fumen::Page;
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

/// What a key does in the dialog, which then claims it.
pub(super) fn message_for(key: &KeyPress, cx: &mut Context) -> Option<Message> {
    let by = key.sideways().filter(|_| key.focus != Focus::Field)?;
    cx.claim_event();
    Some(Message::TurnBy(by))
}

impl FumenReader {
    pub(super) fn open(at: FumenPage) -> Self {
        Self { page: at.fumen.page(at.index), at }
    }

    /// Whether the board alone would leave out some of what its author meant.
    pub(super) fn has_more_than_position(&self) -> bool {
        self.page.has_full_rows() || !self.page.words.is_empty() || self.at.fumen.is_cut_short
    }

    /// Full rows are a solution, to be built from the grey cells.
    pub(crate) fn is_solution(&self) -> bool {
        self.page.has_full_rows() && self.page.has_colours()
    }

    pub(super) fn play(&self, is_grey_only: bool) -> Route {
        let options = if is_grey_only { self.page.grey_options() } else { self.page.options() };
        route::practise(options, Origin::Fumen(self.at.clone()))
    }

    pub(super) fn update(&mut self, message: Message, cx: &mut Context) -> Option<Route> {
        let index = match message {
            Message::TurnTo(index) => index,
            Message::TurnBy(by) => self.at.index.saturating_add_signed(by),
            Message::PlayAllCells => return Some(self.play(false)),
            Message::PlayGreyCells => return Some(self.play(true)),
            Message::Drill => return Some(coach::order(Source::Picture(self.page.picture()), cx)),
        };
        *self =
            Self::open(FumenPage { index: index.min(self.at.fumen.pages - 1), ..self.at.clone() });
        None
    }
}
