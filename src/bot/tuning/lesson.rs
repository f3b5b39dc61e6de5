//! A state, and what it turned out to be worth.

use crate::blocks::Kind;
use crate::bot::bag::Bag;
use crate::bot::state::State;

#[derive(Clone, Copy)]
pub(super) struct Lesson {
    pub(super) state: State,
    pub(super) bag: Option<Bag>,
    pub(super) worth: f32,
}

impl Lesson {
    /// The rules are so nearly symmetric that each lesson serves twice.
    pub(super) fn mirrored(mut self) -> Self {
        let mirrored = |kind| match kind {
            Kind::J => Kind::L,
            Kind::L => Kind::J,
            Kind::S => Kind::Z,
            Kind::Z => Kind::S,
            symmetric => symmetric,
        };
        self.state.field.0.0.reverse();
        self.state.reserve = self.state.reserve.map(mirrored);
        self.bag = self.bag.map(|bag| bag.iter().map(mirrored).collect());
        self
    }
}
