//! One page of a fumen: as it was drawn, and as a position to play from.

use super::field::{FumenField, Placement, WIDTH};
use crate::blocks::{Block, Cell, Kind, Options};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Page {
    pub(super) field: FumenField,
    pub(super) piece: Option<Placement>,
    /// Its comment, without the pieces that it deals.
    pub(crate) words: String,
    pub(crate) hold: Option<Kind>,
    /// The current piece first.
    pub(crate) queue: String,
}

impl Page {
    /// All its cells, of which a game removes the full rows.
    pub(crate) fn options(&self) -> Options {
        let (board, queue) = (self.field.to_board(), self.queue.clone());
        Options { board, hold: self.hold, queue, ..Options::default() }
    }

    /// Its grey cells. Where it deals no pieces, those that it shows are dealt, from the floor up.
    pub(crate) fn grey_options(&self) -> Options {
        let mut options = Options { board: self.field.grey_part().to_board(), ..self.options() };
        if options.queue.is_empty() && options.hold.is_none() {
            let mut cells_seen = [0; Kind::ALL.len()];
            for block in self.field.playfield().rev() {
                if let Some(Block::Piece(kind)) = block {
                    options
                        .queue
                        .extend((cells_seen[kind as usize] % 4 == 0).then(|| kind.letter()));
                    cells_seen[kind as usize] += 1;
                }
            }
        }
        options
    }

    /// All its cells as a board has them, with its full rows.
    pub(crate) fn picture(&self) -> String {
        self.field.to_board()
    }

    pub(crate) fn has_colours(&self) -> bool {
        self.field.playfield().any(|block| matches!(block, Some(Block::Piece(_))))
    }

    /// Whether it has anything to build.
    pub(crate) fn has_pieces(&self) -> bool {
        self.has_colours() || self.piece.is_some()
    }

    pub(crate) fn has_full_rows(&self) -> bool {
        let mut cleared = self.field.clone();
        cleared.clear_full_rows();
        cleared != self.field
    }

    /// All 23 rows from the top, with its piece.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        let mut cells: Vec<_> = self.field.playfield().map(cell_of).collect();
        if let Some(piece) = self.piece {
            for index in piece.indices() {
                cells[index] = Cell::Current(piece.kind);
            }
        }
        cells
    }

    /// The row that waits below the floor.
    pub(crate) fn garbage(&self) -> [Cell; WIDTH] {
        self.field.garbage().map(cell_of)
    }
}

fn cell_of(block: Option<Block>) -> Cell {
    block.map_or(Cell::Empty, Cell::Done)
}
