//! The dialog that sets the queue, the hold and gravity in Practice.

use super::route::Route;
use crate::blocks::{Edit, Input, Kind, MAX_QUEUE_EDIT};
use crate::engine::Engine;
use crate::text::without_spaces;

#[derive(Debug)]
pub(crate) enum Message {
    Apply(Form),
}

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

impl PositionEditor {
    pub(super) fn open(engine: &Engine) -> Self {
        let present = engine.blocks().map(|game| Form {
            queue: game.known_queue(MAX_QUEUE_EDIT),
            hold: game.held().map(|held| held.kind),
            level: game.level(),
        });
        Self { present: present.unwrap_or_default(), is_queue_refused: false }
    }

    pub(super) fn update(&mut self, Message::Apply(form): Message) -> Option<Route> {
        let kinds: Option<Vec<_>> =
            without_spaces(&form.queue).chars().map(Kind::from_letter).collect();
        let kinds = kinds.filter(|kinds| kinds.len() <= MAX_QUEUE_EDIT);
        self.is_queue_refused = kinds.is_none();
        let queue = Edit::Queue(kinds?);
        let inputs = [
            (form.queue != self.present.queue).then_some(Input::Edit(queue)),
            (form.hold != self.present.hold).then_some(Input::Edit(Edit::Hold(form.hold))),
            Some(Input::Level(form.level)),
        ];
        Some(Route::Edit(inputs.into_iter().flatten().collect()))
    }
}
