//! A game as grids of cells, row by row from the top left, ready to draw.

use super::board::Block;
use super::game::Game;
use super::kind::Kind;
use super::piece::{Dealt, Piece, Point};

/// The side of the square that shows a piece to come.
pub(crate) const PREVIEW_SIZE: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Cell {
    Empty,
    Done(Block),
    Current(Kind),
    /// Empty, and where the piece would land.
    Ghost(Kind),
    /// Empty, and where the piece ought to go.
    Target,
}

/// What to show besides the stack and the piece.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    /// Rows of headroom, which come first in the grid.
    pub(crate) rows_above: u8,
    /// Where the rules have one.
    pub(crate) ghost: bool,
    pub(crate) target: Option<Piece>,
}

impl Game {
    pub(crate) fn grid(&self) -> Vec<Cell> {
        self.grid_with(Extras::default())
    }

    pub(crate) fn grid_with(&self, extras: Extras) -> Vec<Cell> {
        let field = self.rules().field;
        let (width, rows) = (field.width, field.height + extras.rows_above);
        let mut cells = vec![Cell::Empty; usize::from(width) * usize::from(rows)];
        let mut paint = |at: Point, cell| {
            if let Some(index) = at.index_in(width, rows) {
                cells[index] = cell;
            }
        };
        let is_hidden = field.is_invisible && self.ending().is_none();
        let stack = if is_hidden { 0 } else { self.board().stack_height() as i8 };
        let gaps = self.rows_being_cleared();
        for (y, shown_y) in (0..stack).zip((0..rows as i8).filter(|&y| !gaps.contains(y))) {
            for x in 0..width as i8 {
                let cell = self.board().block(Point { x, y }).map_or(Cell::Empty, Cell::Done);
                paint(Point { x, y: shown_y }, cell);
            }
        }
        if let Some(piece) = self.piece() {
            let has_ghost = self.rules().controls.has_ghost(self.level()) && !field.is_invisible;
            let ghost = (extras.ghost && has_ghost).then(|| self.board().landing(piece));
            let layers = [
                (ghost, Cell::Ghost(piece.kind)),
                (extras.target, Cell::Target),
                (Some(piece), Cell::Current(piece.kind)),
            ];
            for (piece, cell) in layers {
                for at in piece.map(Piece::cells).into_iter().flatten() {
                    paint(at, cell);
                }
            }
        }
        cells
    }

    /// A piece's box as it will spawn.
    pub(crate) fn preview_grid(&self, piece: Option<Dealt>) -> Vec<Cell> {
        let size = usize::from(PREVIEW_SIZE);
        let mut cells = vec![Cell::Empty; size * size];
        if let Some(Dealt { kind, orientation }) = piece {
            for (column, row) in
                self.rules().rotation.shapes.of(kind)[usize::from(orientation)].cells()
            {
                cells[row as usize * size + column as usize] = Cell::Current(kind);
            }
        }
        cells
    }
}
