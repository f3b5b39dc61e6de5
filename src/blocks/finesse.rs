//! The fewest presses that bring a piece from its spawn to above its place.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use super::board::Board;
use super::kind::Kind;
use super::piece::{Dealt, Piece, Point};
use super::repeat::Side;
use super::rules::Rules;
use super::rules::rotation::Turn;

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
pub(crate) fn shortest(target: Piece, rules: &Rules) -> Vec<Press> {
    let board = rules.field.empty_board();
    let footprint = |piece: Piece| piece.moved(0, -piece.bottom()).cells();
    let wanted = footprint(target);
    let spawned = rules.new_piece(Dealt::upright(target.kind));
    // Each with the index of the piece that it was reached from, and the press that did it.
    let mut reached = vec![(spawned, None)];
    let mut index = 0;
    while let Some(&(piece, _)) =
        reached.get(index).filter(|&&(piece, _)| footprint(piece) != wanted)
    {
        for press in PRESSES {
            let moved = match press {
                Press::ToWall(side) => Some(board.slide(piece, side as i8, 0)),
                Press::Tap(side) => {
                    Some(piece.moved(side as i8, 0)).filter(|&moved| board.fits(moved))
                }
                Press::Turn(turn) => {
                    rules.rotation.turn(piece, turn, &board).map(|turned| turned.piece)
                }
            };
            let place = |piece: &Piece| (piece.corner, piece.orientation);
            if let Some(moved) =
                moved.filter(|moved| reached.iter().all(|(seen, _)| place(seen) != place(moved)))
            {
                reached.push((moved, Some((index, press))));
            }
        }
        index += 1;
    }
    let mut path = Vec::new();
    while let Some(&(_, Some((from, press)))) = reached.get(index) {
        path.insert(0, press);
        index = from;
    }
    path
}

/// Remembers the fewest presses for each placement, because the search takes far longer than the
/// rest of a lock. Copies of a game share one, as do the boards and rounds of a match.
#[derive(Clone, Debug)]
pub(super) struct Judge(Arc<[AtomicU8]>);

impl Judge {
    const UNKNOWN: u8 = u8::MAX;

    pub(super) fn new(rules: &Rules) -> Self {
        let placements = 0..Kind::ALL.len() * 4 * usize::from(rules.field.width);
        Self(placements.map(|_| AtomicU8::new(Self::UNKNOWN)).collect())
    }

    /// Whether `presses` were too many for a piece about to lock. Under an overhang, or with the
    /// stack in the piece's way at the top, more may be needed, so those are not judged.
    pub(super) fn is_fault(
        &self,
        piece: Piece,
        presses: u32,
        rules: &Rules,
        board: &Board,
    ) -> bool {
        let top = board.stack_height();
        let is_covered =
            |cell: &Point| (cell.y..top as i8).any(|y| !board.is_free(Point { x: cell.x, y }));
        top <= rules.field.height - TRAVEL_ROWS
            && !piece.cells().iter().any(is_covered)
            && presses > self.fewest_presses(piece, rules).into()
    }

    fn fewest_presses(&self, piece: Piece, rules: &Rules) -> u8 {
        let pose = piece.kind as usize * 4 + usize::from(piece.orientation);
        let known = &self.0[pose * usize::from(rules.field.width) + piece.cells()[0].x as usize];
        if known.load(Ordering::Relaxed) == Self::UNKNOWN {
            known.store(shortest(piece, rules).len() as u8, Ordering::Relaxed);
        }
        known.load(Ordering::Relaxed)
    }
}

/// What it remembers makes no difference to a game.
impl PartialEq for Judge {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
