//! A game as grids of cells, row by row from the top left, ready to draw.

use super::board::Block;
use super::game::Game;
use super::piece::{Dealt, Kind, Point};

/// The side of the square that shows a piece to come.
pub(crate) const PREVIEW_SIZE: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Empty,
    Done(Block),
    Current(Kind),
}

impl Game {
    pub(crate) fn grid(&self) -> Vec<Cell> {
        let (width, height) = (self.mode().width as i8, self.mode().height as i8);
        let mut cells = Vec::with_capacity(width as usize * height as usize);
        for y in (0..height).rev() {
            cells.extend(
                (0..width)
                    .map(|x| self.board().block(Point { x, y }).map_or(Cell::Empty, Cell::Done)),
            );
        }
        if let Some(piece) = self.piece() {
            for index in piece.cells().into_iter().filter_map(|at| self.grid_index(at)) {
                cells[index] = Cell::Current(piece.kind);
            }
        }
        cells
    }

    /// Where a point of the board is in `grid()`, if it is visible.
    pub(crate) fn grid_index(&self, at: Point) -> Option<usize> {
        let row = usize::try_from(self.mode().height as i8 - 1 - at.y).ok()?;
        Some(row * usize::from(self.mode().width) + at.x as usize)
    }

    /// A piece's box as it will spawn.
    pub(crate) fn preview_grid(&self, piece: Option<Dealt>) -> Vec<Cell> {
        let size = usize::from(PREVIEW_SIZE);
        let mut cells = vec![Cell::Empty; size * size];
        if let Some(Dealt { kind, orientation }) = piece {
            for (column, row) in self.mode().shapes.of(kind)[usize::from(orientation)].cells() {
                cells[row as usize * size + column as usize] = Cell::Current(kind);
            }
        }
        cells
    }
}
