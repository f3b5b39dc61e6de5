//! The dialog that sets the queue, the hold and gravity in Practice.

use crate::app::context::{Command, Context, Move, Opened, Screen};
use crate::app::place::Place;
use crate::blocks::{Edit, Input, Kind, MAX_QUEUE_EDIT};
use crate::reader;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Form {
    pub(crate) queue: String,
    pub(crate) hold: Option<Kind>,
    pub(crate) level: u32,
}

pub(crate) struct PositionEditor {
    /// The game as it is. Only what differs from this is changed.
    pub(crate) present: Form,
    pub(crate) is_queue_refused: bool,
}

impl Screen for PositionEditor {
    type Message = Form;

    fn open(_: &Place, board: Option<&dyn Screen>, _: &mut Context) -> Opened {
        let game = board?.on_board()?.practised()?;
        let (queue, hold) = (game.known_queue(MAX_QUEUE_EDIT), game.held().map(|held| held.kind));
        Some(Box::new(Self {
            present: Form { queue, hold, level: game.level() },
            is_queue_refused: false,
        }))
    }

    fn update(&mut self, form: Form, cx: &mut Context) {
        let kinds = reader::pieces_of(&form.queue);
        let Some(kinds) = kinds.filter(|kinds| kinds.len() <= MAX_QUEUE_EDIT) else {
            return self.is_queue_refused = true;
        };
        let inputs = [
            (form.queue != self.present.queue).then_some(Input::Edit(Edit::Queue(kinds))),
            (form.hold != self.present.hold).then_some(Input::Edit(Edit::Hold(form.hold))),
            Some(Input::Level(form.level)),
        ];
        cx.go(Move::BackWith(inputs.into_iter().flatten().map(Command::Edit).collect()));
    }
}
