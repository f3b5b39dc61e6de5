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
        if self.mode.dealing == Dealing::Bag {
            let mut bag = Kind::ALL;
            for last in (1..bag.len()).rev() {
                bag.swap(last, self.random.below(last + 1));
            }
            return self.upcoming.extend(bag.map(Dealt::upright));
        }
        let mut dealt = Dealt::upright(Kind::ALL[self.random.below(Kind::ALL.len())]);
        if self.mode.dealing == Dealing::AnyOrientation {
            dealt.orientation = self.random.below(self.mode.shapes.of(dealt.kind).len()) as u8;
        }
        self.upcoming.push_back(dealt);
    }
}
