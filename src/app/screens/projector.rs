//! The room for a whole class to see. Its view draws the room that it lies on.

use std::any::Any;

use super::room::Room;
use crate::app::context::{Command, Context, Event, Move, Opened, Screen};
use crate::app::place::Place;

pub(crate) struct Projector;

impl Screen for Projector {
    type Message = ();

    fn open(_: &Place, board: Option<&dyn Screen>, _: &mut Context) -> Opened {
        (board? as &dyn Any).is::<Room>().then(|| Box::new(Self) as _)
    }

    fn enter(&mut self, cx: &mut Context) {
        cx.go(Move::Tell(Event::Command(Command::Project)));
    }

    fn settle(&mut self, cx: &mut Context) {
        cx.changes().screens = true;
    }
}
