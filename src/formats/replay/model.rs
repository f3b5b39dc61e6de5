//! What a replay's stream so far says about what comes next. Each method both writes and reads.

use super::coder::{Chance, Coder, Lengths};
use super::stored_input::TAGS;
use crate::time::{MS, Micros};

const MOST_BOARDS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Model {
    last_board: u8,
    last_tag: u8,
    last_time: Micros,
    /// By the board before.
    boards: [[Chance; MOST_BOARDS]; MOST_BOARDS],
    /// By the tag before.
    tags: [[Chance; TAGS]; TAGS],
    /// Whole milliseconds, by tag.
    delays: [Lengths; TAGS],
    microseconds: Lengths,
    numbers: Lengths,
    letters: [Chance; 128],
}

impl Model {
    pub(super) fn new() -> Box<Self> {
        const EVEN: Lengths = [Chance::EVEN; 64];
        Box::new(Self {
            last_board: 0,
            last_tag: 0,
            last_time: 0,
            boards: [[Chance::EVEN; MOST_BOARDS]; MOST_BOARDS],
            tags: [[Chance::EVEN; TAGS]; TAGS],
            delays: [EVEN; TAGS],
            microseconds: EVEN,
            numbers: EVEN,
            letters: [Chance::EVEN; 128],
        })
    }

    pub(super) fn board(&mut self, coder: &mut dyn Coder, board: u8) -> u8 {
        self.last_board = coder.symbol(&mut self.boards[usize::from(self.last_board)], board);
        self.last_board
    }

    pub(super) fn tag_and_time(
        &mut self,
        coder: &mut dyn Coder,
        tag: u8,
        time: Micros,
    ) -> (u8, Micros) {
        let delay = time.saturating_sub(self.last_time);
        self.last_tag = coder.symbol(&mut self.tags[usize::from(self.last_tag)], tag);
        let ms = coder.number(&mut self.delays[usize::from(self.last_tag)], delay / MS);
        let rest = coder.number(&mut self.microseconds, delay % MS);
        self.last_time = self.last_time.saturating_add(ms.saturating_mul(MS)).saturating_add(rest);
        (self.last_tag, self.last_time)
    }

    pub(super) fn number(&mut self, coder: &mut dyn Coder, value: u64) -> u64 {
        coder.number(&mut self.numbers, value)
    }

    pub(super) fn letter(&mut self, coder: &mut dyn Coder, letter: u8) -> u8 {
        coder.symbol(&mut self.letters, letter)
    }
}
