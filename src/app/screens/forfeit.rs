//! Asks before the player gives up a room's match.

use crate::app::context::{Command, Context, Event, Move, Screen};

/// With where the player was going. `None` is out of the room.
pub(crate) struct Forfeit(pub(crate) Option<Box<dyn Screen>>);

/// The player means it.
pub(crate) struct Confirm;

impl Screen for Forfeit {
    type Message = Confirm;

    fn update(&mut self, _: Confirm, cx: &mut Context) {
        match self.0.take() {
            Some(next) => {
                cx.go(Move::Tell(Event::Command(Command::Forfeit)));
                cx.go(Move::Show(next));
            }
            None => cx.go(Move::BackWith(vec![Command::Forfeit, Command::Leave])),
        }
    }

    fn dismiss(&mut self, cx: &mut Context) {
        cx.go(Move::Tell(Event::Command(Command::PlayOn)));
    }
}
