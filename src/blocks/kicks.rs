//! Where a turned piece may go when it does not fit in place.

use super::board::Board;
use super::piece::Piece;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kicks {
    None,
    /// Inwards from a side wall, just far enough.
    OffWalls,
}

impl Kicks {
    pub(super) fn place(self, turned: Piece, board: &Board) -> Option<Piece> {
        let kicked = match self {
            Self::None => turned,
            Self::OffWalls => turned.cells().iter().fold(turned, |piece, cell| {
                let x = cell.x + piece.corner.x - turned.corner.x;
                piece.moved(x.clamp(0, board.width() - 1) - x, 0)
            }),
        };
        board.fits(kicked).then_some(kicked)
    }
}
