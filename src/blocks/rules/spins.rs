//! Which turns count as spins.

use super::rotation::{Turn, Turned};
use crate::blocks::board::Board;
use crate::blocks::kind::Kind;
use crate::blocks::piece::{Piece, Point};

/// A quarter turn by this kick can make a full T-spin of a mini.
pub(crate) const LAST_QUARTER_KICK: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Spin {
    None,
    Mini,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spins {
    None,
    /// A T with three corners filled.
    T,
    /// Those, and as a mini any piece that cannot move. The last kick counts only downwards.
    All,
}

impl Spins {
    /// What it would be to lock a piece where a turn has just put it.
    pub(crate) fn judge(self, turned: Turned, board: &Board) -> Spin {
        let Turned { piece, turn, kick, offset: (_, dy) } = turned;
        let is_last_kick = turn != Turn::Half && kick == LAST_QUARTER_KICK;
        match (self, by_corners(piece, board)) {
            (Self::None, _) => Spin::None,
            (Self::T, Spin::Mini) if is_last_kick => Spin::Full,
            (Self::All, Spin::Mini) if is_last_kick && dy < 0 => Spin::Full,
            (Self::All, Spin::None) if is_stuck(piece, board) => Spin::Mini,
            (_, spin) => spin,
        }
    }
}

fn by_corners(piece: Piece, board: &Board) -> Spin {
    if piece.kind != Kind::T {
        return Spin::None;
    }
    // The two ends of a T's bar cancel, so its cells add up to four centres and the way it points.
    let add = |(x, y), cell: Point| (x + i16::from(cell.x), y + i16::from(cell.y));
    let (x, y) = piece.cells().into_iter().fold((0, 0), add);
    let centre = Point { x: ((x + 1) / 4) as i8, y: ((y + 1) / 4) as i8 };
    let (point_x, point_y) = (((x + 1) % 4 - 1) as i8, ((y + 1) % 4 - 1) as i8);
    let filled_towards = |dx: i8, dy: i8| {
        let corner =
            |side: i8| Point { x: centre.x + dx + side * dy, y: centre.y + dy + side * dx };
        [-1, 1].into_iter().filter(|&side| !board.is_free(corner(side))).count()
    };
    match (filled_towards(point_x, point_y), filled_towards(-point_x, -point_y)) {
        (2, 1..) => Spin::Full,
        (1, 2) => Spin::Mini,
        _ => Spin::None,
    }
}

fn is_stuck(piece: Piece, board: &Board) -> bool {
    [(-1, 0), (1, 0), (0, 1), (0, -1)].into_iter().all(|(dx, dy)| !board.fits(piece.moved(dx, dy)))
}
