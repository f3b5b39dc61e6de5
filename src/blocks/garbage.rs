//! The rows to dig through.

use super::board::{Board, Rows};
use crate::random::{Random, Stream};

pub(crate) const MOST_ON_FIELD: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Garbage {
    random: Random,
    last_hole: Option<i8>,
    /// These are always the lowest rows of the board.
    on_field: u32,
    to_come: u32,
}

impl Garbage {
    pub(super) fn new(seed: u32, rows: u32) -> Self {
        Self {
            random: Random::new(seed, Stream::Holes),
            last_hole: None,
            on_field: 0,
            to_come: rows,
        }
    }

    /// Notes a clear, and says how many of its rows were garbage.
    pub(super) fn dig(&mut self, cleared: Rows) -> u32 {
        let dug = cleared.iter().filter(|&y| (y as u32) < self.on_field).count() as u32;
        self.on_field -= dug;
        dug
    }

    /// Raises rows until the field has its share. False if that pushed a cell off the top.
    pub(super) fn top_up(&mut self, board: &mut Board) -> bool {
        let mut fits = true;
        while self.on_field < MOST_ON_FIELD && self.to_come > 0 {
            let choices = board.width() as usize - usize::from(self.last_hole.is_some());
            let drawn = self.random.below(choices) as i8;
            let hole = drawn + i8::from(self.last_hole.is_some_and(|last| drawn >= last));
            fits &= board.raise(hole);
            (self.last_hole, self.on_field, self.to_come) =
                (Some(hole), self.on_field + 1, self.to_come - 1);
        }
        fits
    }
}
