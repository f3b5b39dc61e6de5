//! The piece in play, with what its moves so far mean for locking and scoring.

use crate::blocks::piece::Piece;
use crate::blocks::rules::spins::Spin;
use crate::blocks::rules::timing::{LockReset, Locking};
use crate::time::Micros;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Falling {
    pub(super) piece: Piece,
    /// What the piece would score as, were it to lock here.
    pub(super) spin: Spin,
    /// Presses that count against finesse.
    pub(super) presses: u32,
    pub(super) drop_points: u32,
    /// The rows of the hard drop that is about to lock it.
    pub(super) hard_drop: Option<u8>,
    last_moved: Micros,
    /// When it first came to rest since it was first as low as `lowest`.
    landed: Option<Micros>,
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
            hard_drop: None,
            last_moved: now,
            landed: None,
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
        let drop_points = self.drop_points + rows * points_a_row;
        Self { spin: Spin::None, drop_points, ..self }.at(piece, now)
    }

    /// After the stack has risen a row, and lifted the piece by `rows`. If it lay on the stack, its
    /// lock delay runs on.
    pub(super) fn over_risen_stack(self, rows: i8, now: Micros) -> Self {
        let (piece, lowest) = (self.piece.moved(0, rows), self.lowest + rows);
        if rows > 0 { Self { piece, lowest, ..self } } else { self.at(piece, now) }
    }

    /// For a piece that rests.
    pub(super) fn touched_down(self, now: Micros) -> Self {
        Self { landed: self.landed.or(Some(now)), ..self }
    }

    /// When the piece locks, given that it rests.
    pub(super) fn lock_due(&self, locking: Locking) -> Micros {
        let from = if locking.reset == LockReset::Falling { self.landed } else { None };
        from.unwrap_or(self.last_moved) + locking.delay_after(self.resets)
    }

    fn at(self, piece: Piece, now: Micros) -> Self {
        let moved = Self { piece, last_moved: now, ..self };
        match piece.bottom() {
            lowest if lowest < self.lowest => Self { lowest, resets: 0, landed: None, ..moved },
            _ => moved,
        }
    }
}
