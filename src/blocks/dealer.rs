//! The supply of pieces: the chosen queue first, then the mode's own dealing.

use std::collections::VecDeque;

use super::piece::{Dealt, Kind};
use super::rules::{Dealing, Mode};
use crate::random::{Random, Stream};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Dealer {
    mode: &'static Mode,
    random: Random,
    upcoming: VecDeque<Dealt>,
}

impl Dealer {
    pub(super) fn new(mode: &'static Mode, seed: u32, queue: &[Dealt]) -> Self {
        Self { mode, random: Random::new(seed, Stream::Pieces), upcoming: queue.to_vec().into() }
    }

    pub(super) fn deal(&mut self) -> Dealt {
        // One for the board, and enough behind it to fill the previews.
        while self.upcoming.len() <= self.mode.previews.into() {
            self.refill();
        }
        self.upcoming.pop_front().expect("just refilled")
    }

    pub(super) fn preview(&self, index: usize) -> Option<Dealt> {
        self.upcoming.get(index).copied().filter(|_| index < self.mode.previews.into())
    }

    fn refill(&mut self) {
        let kind = Kind::ALL[self.random.below(Kind::ALL.len())];
        let orientation = match self.mode.dealing {
            Dealing::AnyOrientation => self.random.below(self.mode.shapes.of(kind).len()) as u8,
            Dealing::AnyPiece => 0,
        };
        self.upcoming.push_back(Dealt { kind, orientation });
    }
}
