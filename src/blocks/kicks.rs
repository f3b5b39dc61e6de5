//! Turning a piece, and where it may go when it does not fit in place.

use super::board::Board;
use super::piece::{Kind, Piece};
use super::rules::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kicks {
    None,
    /// Inwards from a side wall, just far enough.
    OffWalls,
    /// The Super Rotation System, with half turns.
    Srs,
}

type Offsets = &'static [(i8, i8)];

/// For the clockwise turn from each orientation. Its reverse tries the opposite offsets.
const CLOCKWISE: [Offsets; 4] = [
    &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const CLOCKWISE_I: [Offsets; 4] = [
    &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
/// I tries only the first two.
const HALF: [Offsets; 4] = [
    &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// The offset to try after `kick` others, for a turn from orientation `from`.
pub(crate) const fn srs_offset(kind: Kind, from: u8, turn: Turn, kick: usize) -> Option<(i8, i8)> {
    let (from, is_i) = (from as usize, matches!(kind, Kind::I));
    let quarters = if is_i { &CLOCKWISE_I } else { &CLOCKWISE };
    let (offsets, sign) = match turn {
        Turn::Clockwise => (quarters[from], 1),
        Turn::Anticlockwise => (quarters[(from + 3) % 4], -1),
        Turn::Half if is_i => (HALF[from].split_at(2).0, 1),
        Turn::Half => (HALF[from], 1),
    };
    if kick < offsets.len() { Some((sign * offsets[kick].0, sign * offsets[kick].1)) } else { None }
}

/// The offsets to try, in order.
pub(super) fn srs_offsets(kind: Kind, from: u8, turn: Turn) -> impl Iterator<Item = (i8, i8)> {
    (0..).map_while(move |kick| srs_offset(kind, from, turn, kick))
}

/// The piece after a turn, with the index of the kick that made it fit.
pub(crate) fn turn(piece: Piece, turn: Turn, mode: &Mode, board: &Board) -> Option<(Piece, usize)> {
    let turned = piece.turned(turn as u8, mode.shapes);
    let fitting = |(kick, (dx, dy))| {
        Some((turned.moved(dx, dy), kick)).filter(|&(kicked, _)| board.fits(kicked))
    };
    match mode.kicks {
        Kicks::None => fitting((0, (0, 0))),
        Kicks::OffWalls => {
            let pushes = turned.cells().map(|cell| cell.x.clamp(0, board.width() - 1) - cell.x);
            fitting((0, (pushes.into_iter().max_by_key(|push| push.abs())?, 0)))
        }
        Kicks::Srs => {
            srs_offsets(piece.kind, piece.orientation, turn).enumerate().find_map(fitting)
        }
    }
}
