//! Garbage that the other board has sent, and that has not risen yet.

use super::board::Board;
use crate::random::{Random, Stream};
use crate::time::{MS, Micros};

const WAIT: Micros = 500 * MS;
pub(crate) const MOST_AT_ONCE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Attack {
    lines: u32,
    hole: i8,
    ripe_at: Micros,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Incoming {
    random: Random,
    /// Oldest first.
    attacks: Vec<Attack>,
}

impl Incoming {
    pub(super) fn new(seed: u32) -> Self {
        Self { random: Random::new(seed, Stream::Attacks), attacks: Vec::new() }
    }

    pub(crate) fn lines(&self) -> u32 {
        self.ripe_lines(Micros::MAX)
    }

    /// The lines that have waited long enough to rise at `now`.
    pub(crate) fn ripe_lines(&self, now: Micros) -> u32 {
        self.attacks.iter().filter(|attack| attack.ripe_at <= now).map(|attack| attack.lines).sum()
    }

    /// When more lines next become ripe.
    pub(super) fn ripens_after(&self, now: Micros) -> Option<Micros> {
        self.attacks.iter().map(|attack| attack.ripe_at).find(|&time| time > now)
    }

    pub(super) fn add(&mut self, lines: u32, now: Micros, board: &Board) {
        let hole = self.random.below(board.width() as usize) as i8;
        self.attacks.push(Attack { lines, hole, ripe_at: now + WAIT });
    }

    /// Returns what is left of `attack` to send.
    pub(super) fn cancel(&mut self, attack: u32) -> u32 {
        let cancelled = attack.min(self.lines());
        (0..cancelled).for_each(|_| _ = self.take_line());
        attack - cancelled
    }

    /// Returns how many lines rose, or `None` if they pushed a cell off the top.
    pub(super) fn rise(&mut self, now: Micros, board: &mut Board) -> Option<u32> {
        let lines = self.ripe_lines(now).min(MOST_AT_ONCE);
        (0..lines).all(|_| board.raise(self.take_line())).then_some(lines)
    }

    /// Removes the oldest line, of which there must be one, and returns its hole.
    fn take_line(&mut self) -> i8 {
        self.attacks[0].lines -= 1;
        let Attack { lines, hole, .. } = self.attacks[0];
        if lines == 0 {
            self.attacks.remove(0);
        }
        hole
    }
}
