//! A perfect clear as it is drawn: with the rows that clear on the way still in it.

use super::room::{FLOOR, MOST_LINES, Room, bit_of};
use crate::blocks::{Block, Kind, Point};
use crate::moves::{Placement, below};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    /// By kind. Neighbours of one kind merge, as they do in a fumen.
    pieces: [u64; Kind::ALL.len()],
    grey: u64,
}

/// Where the row that is now at `y` was before the rows in the set `cleared` went.
pub(crate) fn original_row(y: i8, cleared: u64) -> i8 {
    let standing = (0..y).fold(!cleared, |rows, _| rows & rows.wrapping_sub(1));
    standing.trailing_zeros() as i8
}

impl Picture {
    pub(crate) fn of(room: Room) -> Self {
        Self { pieces: [0; _], grey: (FLOOR * below(room.lines())) & !room.0 }
    }

    /// The placement is on the field that those before it have left.
    pub(crate) fn with(&self, placement: Placement) -> Self {
        let filled = self.pieces.iter().fold(self.grey, |cells, piece| cells | piece);
        let is_full = |&row: &u8| filled >> row & FLOOR == FLOOR;
        let cleared = (0..MOST_LINES).filter(is_full).map(|row| 1 << row).sum();
        let mut next = self.clone();
        for Point { x, y } in placement.cells() {
            next.pieces[placement.kind as usize] |=
                bit_of(Point { x, y: original_row(y, cleared) });
        }
        next
    }

    pub(crate) fn block(&self, at: Point) -> Option<Block> {
        let bit = (0..MOST_LINES as i8).contains(&at.y).then(|| bit_of(at))?;
        let kind = Kind::ALL.into_iter().find(|&kind| self.pieces[kind as usize] & bit != 0);
        kind.map(Block::Piece).or((self.grey & bit != 0).then_some(Block::Grey))
    }
}
