//! Attacks that have arrived and not yet risen, and how the board's own attacks cancel them.

use super::board::Board;
use super::garbage::next_hole;
use super::rules::Garbage;
use crate::random::{Random, Stream};
use crate::time::Micros;

pub(crate) const MOST_AT_ONCE: u32 = 8;
/// Without gravity a board can put garbage off for ever. Attacks beyond these lines are dropped.
pub(crate) const MOST_GARBAGE: u32 = 999;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Attack {
    lines: u32,
    hole: i8,
    ripe_at: Micros,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Incoming {
    random: Random,
    /// Oldest first, which is the order in which they ripen.
    attacks: Vec<Attack>,
    /// The lines of the board's own attacks that cancelled nothing.
    sent: u32,
    has_had_any: bool,
}

impl Incoming {
    pub(super) fn new(seed: u32) -> Self {
        let random = Random::new(seed, Stream::Attacks);
        Self { random, attacks: Vec::new(), sent: 0, has_had_any: false }
    }

    pub(super) fn has_had_any(&self) -> bool {
        self.has_had_any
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
        // Every step of a game asks, and there may be a thousand attacks.
        let ripe = self.attacks.partition_point(|attack| attack.ripe_at <= now);
        self.attacks.get(ripe).map(|attack| attack.ripe_at)
    }

    pub(super) fn sent(&self) -> u32 {
        self.sent
    }

    pub(super) fn add(&mut self, lines: u32, ripe_at: Micros, board: &Board) {
        if lines > 0 && self.lines() < MOST_GARBAGE {
            let hole = self.random.below(board.width() as usize) as i8;
            let ripe_at = self.attacks.last().map_or(ripe_at, |last| last.ripe_at.max(ripe_at));
            self.attacks.push(Attack { lines, hole, ripe_at });
            self.has_had_any = true;
        }
    }

    pub(super) fn replace(&mut self, lines: u32, ripe_at: Micros, board: &Board) {
        self.attacks.clear();
        self.add(lines.min(MOST_GARBAGE), ripe_at, board);
    }

    /// Returns what is left of `attack` to send. In the opening it cancels double, unless the board
    /// has sent more than waits for it.
    pub(super) fn cancel(&mut self, attack: u32, is_opening: bool) -> u32 {
        let waiting = self.lines();
        let strength = if is_opening && waiting >= self.sent { 2 * attack } else { attack };
        for _ in 0..strength.min(waiting) {
            self.take_line();
        }
        let left = attack.saturating_sub(waiting);
        self.sent = self.sent.saturating_add(left);
        left
    }

    /// Returns how many lines rose, or `None` if they pushed a cell off the top.
    pub(super) fn rise(&mut self, now: Micros, board: &mut Board, rules: Garbage) -> Option<u32> {
        let lines = self.ripe_lines(now).min(MOST_AT_ONCE);
        for _ in 0..lines {
            let hole = self.attacks[0].hole;
            self.attacks[0].hole = next_hole(hole, rules.messiness, board, &mut self.random);
            self.take_line();
            board.raise(hole).then_some(())?;
        }
        Some(lines)
    }

    /// Removes the oldest line, of which there must be one.
    fn take_line(&mut self) {
        self.attacks[0].lines -= 1;
        if self.attacks[0].lines == 0 {
            self.attacks.remove(0);
        }
    }
}
