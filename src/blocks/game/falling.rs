//! The piece in play, with what its moves so far mean for locking and scoring.

use crate::blocks::piece::Piece;
use crate::blocks::spin::Spin;
use crate::time::{MS, Micros};

const LOCK_DELAY: Micros = 500 * MS;
const MAX_RESETS: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Falling {
    pub(super) piece: Piece,
    /// What the piece would score as, were it to lock here.
    pub(super) spin: Spin,
    /// Presses that count against finesse.
    pub(super) presses: u32,
    pub(super) drop_points: u32,
    last_moved: Micros,
    /// Shifts and turns since the piece was first as low as `lowest`.
    resets: u32,
    lowest: i8,
}

impl Falling {
    pub(super) fn new(piece: Piece, now: Micros) -> Self {
        Self {
            piece,
            spin: Spin::None,
            presses: 0,
            drop_points: 0,
            last_moved: now,
            resets: 0,
            lowest: piece.bottom(),
        }
    }

    /// After a shift or a turn.
    pub(super) fn steered(self, piece: Piece, spin: Spin, now: Micros) -> Self {
        Self { spin, resets: self.resets.saturating_add(1), ..self }.at(piece, now)
    }

    pub(super) fn lowered(self, piece: Piece, points_a_row: u32, now: Micros) -> Self {
        let rows = (self.piece.corner.y - piece.corner.y) as u32;
        if rows == 0 {
            return self;
        }
        Self { spin: Spin::None, drop_points: self.drop_points + rows * points_a_row, ..self }
            .at(piece, now)
    }

    /// When the piece locks, given that it rests.
    pub(super) fn lock_due(&self) -> Micros {
        self.last_moved + if self.resets < MAX_RESETS { LOCK_DELAY } else { 0 }
    }

    fn at(self, piece: Piece, now: Micros) -> Self {
        let resets = if piece.bottom() < self.lowest { 0 } else { self.resets };
        Self { piece, last_moved: now, resets, lowest: self.lowest.min(piece.bottom()), ..self }
    }
}
