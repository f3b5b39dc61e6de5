//! A stand-in for a page and its player, for tests and benchmarks.

use std::collections::BTreeMap;

use super::{Autopilot, tidy};
use crate::blocks::{Action, Game, Input};
use crate::formats::history::GameId;
use crate::random::{Random, Stream};
use crate::rooms::messages::{Fault, Visitor};
use crate::rooms::{News, PlayedMatch};
use crate::time::Micros;

pub(crate) struct Guest {
    pub(crate) pilot: Autopilot,
    /// As a history has them: the longest copy of each.
    pub(crate) kept: BTreeMap<GameId, PlayedMatch>,
    pub(crate) faults: Vec<Fault>,
    /// From one input to the next.
    pub(crate) pace: Micros,
    /// So far into a round, it only drops its pieces.
    pub(crate) stamina: Micros,
    random: Random,
}

impl Guest {
    pub(crate) fn new(visitor: Visitor, pace: Micros) -> Self {
        let random = Random::new(visitor.secret as u32, Stream::Slips);
        let (kept, faults) = Default::default();
        Self { pilot: Autopilot::new(visitor), kept, faults, pace, stamina: Micros::MAX, random }
    }

    pub(crate) fn play(&mut self, now: Micros) {
        let think = &mut |game: &Game| {
            if game.now() < self.stamina {
                tidy::keys(game, &mut self.random, |_| self.pace)
            } else {
                vec![(game.now() + 4 * self.pace, Input::Press(Action::HardDrop))]
            }
        };
        for news in self.pilot.play(now, think) {
            match news {
                News::Faulted(fault) => self.faults.push(fault),
                News::Differs => self.faults.push(Fault::Differs),
                News::Played(played) => self.keep(*played),
                _ => {}
            }
        }
    }

    fn keep(&mut self, played: PlayedMatch) {
        let progress = |it: &PlayedMatch| it.session.replay().progress();
        if self.kept.get(&played.id).is_none_or(|old| progress(old) < progress(&played)) {
            self.kept.insert(played.id, played);
        }
    }
}
