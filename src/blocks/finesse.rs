//! The fewest presses that bring a piece from its spawn to above its place.

use super::board::Board;
use super::kicks::{self, Turn};
use super::piece::{Dealt, Piece, Point};
use super::repeat::Side;
use super::rules::Mode;

/// An upright I hangs this far into the field as it leaves its spawn.
const TRAVEL_ROWS: u8 = 3;

/// One press. A half turn costs as much as two quarters, so the search has no need of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    ToWall(Side),
    Tap(Side),
    Turn(Turn),
}

const PRESSES: [Press; 6] = [
    Press::ToWall(Side::Left),
    Press::ToWall(Side::Right),
    Press::Tap(Side::Left),
    Press::Tap(Side::Right),
    Press::Turn(Turn::Clockwise),
    Press::Turn(Turn::Anticlockwise),
];

/// A breadth-first search on an empty board, for any orientation that fills the same cells.
pub(crate) fn shortest(target: Piece, mode: &Mode) -> Vec<Press> {
    let board = Board::empty(mode);
    let footprint = |piece| board.landing(piece).cells();
    let wanted = footprint(target);
    let spawned = Piece::new(Dealt::upright(target.kind), mode.spawn, mode.shapes);
    let mut reached = vec![(spawned, Vec::new())];
    let mut index = 0;
    while let Some((piece, path)) = reached.get(index).cloned() {
        if footprint(piece) == wanted {
            return path;
        }
        for press in PRESSES {
            let moved = match press {
                Press::ToWall(side) => Some(board.slide(piece, side as i8, 0)),
                Press::Tap(side) => {
                    Some(piece.moved(side as i8, 0)).filter(|&moved| board.fits(moved))
                }
                Press::Turn(turn) => {
                    kicks::turn(piece, turn, mode, &board).map(|(turned, _)| turned)
                }
            };
            if let Some(moved) = moved.filter(|moved| reached.iter().all(|(seen, _)| seen != moved))
            {
                reached.push((moved, [&path[..], &[press]].concat()));
            }
        }
        index += 1;
    }
    Vec::new()
}

/// Whether `presses` were too many for a piece about to lock. Under an overhang, or with the stack
/// in the piece's way at the top, more may be needed, so those are not judged.
pub(super) fn is_fault(piece: Piece, presses: u32, mode: &Mode, board: &Board) -> bool {
    let top = board.stack_height();
    let is_covered =
        |cell: &Point| (cell.y..top as i8).any(|y| !board.is_free(Point { x: cell.x, y }));
    top <= mode.height - TRAVEL_ROWS
        && !piece.cells().iter().any(is_covered)
        && presses as usize > shortest(piece, mode).len()
}
