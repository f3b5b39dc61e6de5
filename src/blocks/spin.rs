//! T-spins.

use super::board::Board;
use super::kicks::Turn;
use super::piece::{Kind, Piece, Point};

/// A quarter turn by this kick makes any T-spin a full one.
pub(crate) const LAST_QUARTER_KICK: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spin {
    None,
    Mini,
    Full,
}

impl Spin {
    /// What it would be to lock a piece where a turn, by the kick at this index, has just put it.
    pub(crate) fn after_turn(piece: Piece, turn: Turn, kick: usize, board: &Board) -> Self {
        // Clockwise from the top left, so a T in orientation n points between corners n and n + 1.
        let filled = [(0, 0), (2, 0), (2, 2), (0, 2)].map(|(right, down)| {
            !board.is_free(Point { x: piece.corner.x + right, y: piece.corner.y - down })
        });
        let facing = usize::from(piece.orientation);
        if piece.kind != Kind::T || filled.iter().filter(|&&filled| filled).count() < 3 {
            Self::None
        } else if filled[facing] && filled[(facing + 1) % 4]
            || turn != Turn::Half && kick == LAST_QUARTER_KICK
        {
            Self::Full
        } else {
            Self::Mini
        }
    }
}
