//! The settled cells.

use super::kind::Kind;
use super::piece::{Piece, Point};

pub(crate) const MAX_WIDTH: usize = 20;
pub(crate) const MAX_HEIGHT: usize = 40;

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Block {
    Piece(Kind),
    Grey,
}

type Row = [Option<Block>; MAX_WIDTH];

const EMPTY_ROW: Row = [None; MAX_WIDTH];

/// A set of rows, by their y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rows(u64);

impl Rows {
    pub(crate) fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = i8> {
        (0..MAX_HEIGHT as i8).filter(move |&y| self.contains(y))
    }

    pub(super) fn contains(self, y: i8) -> bool {
        self.0 >> y & 1 == 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    width: usize,
    height: usize,
    /// From the floor up.
    rows: [Row; MAX_HEIGHT],
}

/// Just the rows in use, for keeping many boards.
#[derive(Debug, Default, PartialEq)]
pub(super) struct PackedBoard(Box<[Option<Block>]>);

impl Board {
    pub(super) fn empty(width: u8, height: u8) -> Self {
        Self { width: width.into(), height: height.into(), rows: [EMPTY_ROW; MAX_HEIGHT] }
    }

    pub(super) fn height(&self) -> u8 {
        self.height as u8
    }

    pub(super) fn width(&self) -> i8 {
        self.width as i8
    }

    pub(super) fn pack(&self) -> PackedBoard {
        let rows = &self.rows[..self.stack_height().into()];
        // Exact, or each would leave a gap in memory, and the page's allocator searches them all.
        let mut cells = Vec::with_capacity(rows.len() * self.width);
        for row in rows {
            cells.extend_from_slice(&row[..self.width]);
        }
        PackedBoard(cells.into())
    }

    pub(super) fn unpack(&mut self, packed: &PackedBoard) {
        self.rows = [EMPTY_ROW; MAX_HEIGHT];
        for (row, cells) in self.rows.iter_mut().zip(packed.0.chunks(self.width)) {
            row[..self.width].copy_from_slice(cells);
        }
    }

    fn index(&self, at: Point) -> Option<(usize, usize)> {
        let (x, y) = (usize::try_from(at.x).ok()?, usize::try_from(at.y).ok()?);
        (x < self.width && y < self.height).then_some((x, y))
    }

    pub(crate) fn block(&self, at: Point) -> Option<Block> {
        self.index(at).and_then(|(x, y)| self.rows[y][x])
    }

    /// Inside the board and empty.
    pub(super) fn is_free(&self, at: Point) -> bool {
        self.index(at).is_some_and(|(x, y)| self.rows[y][x].is_none())
    }

    pub(crate) fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|cell| self.is_free(cell))
    }

    /// Where the piece comes to rest if it falls straight down.
    pub(crate) fn landing(&self, piece: Piece) -> Piece {
        self.slide(piece, 0, -1)
    }

    /// The piece moved by (dx, dy) for as long as it fits.
    pub(crate) fn slide(&self, mut piece: Piece, dx: i8, dy: i8) -> Piece {
        while self.fits(piece.moved(dx, dy)) {
            piece = piece.moved(dx, dy);
        }
        piece
    }

    /// Pushes in a row of garbage from below. False if that pushed a cell off the top.
    pub(crate) fn raise(&mut self, hole: i8) -> bool {
        let had_room = self.rows[self.height - 1] == EMPTY_ROW;
        self.rows.copy_within(..self.height - 1, 1);
        self.rows[0][..self.width].fill(Some(Block::Grey));
        self.set(Point { x: hole, y: 0 }, None);
        had_room
    }

    pub(crate) fn set(&mut self, at: Point, block: Option<Block>) {
        if let Some((x, y)) = self.index(at) {
            self.rows[y][x] = block;
        }
    }

    pub(crate) fn place(&mut self, piece: Piece) {
        for cell in piece.cells() {
            self.set(cell, Some(Block::Piece(piece.kind)));
        }
    }

    pub(crate) fn has_grey_in_row(&self, y: i8) -> bool {
        self.rows[y as usize].contains(&Some(Block::Grey))
    }

    pub(crate) fn full_rows(&self) -> Rows {
        let is_full = |&y: &usize| self.rows[y][..self.width].iter().all(Option::is_some);
        Rows((0..self.height).filter(is_full).fold(0, |rows, y| rows | 1 << y))
    }

    /// Removes the full rows, lets those above fall, and says where the full ones were.
    pub(crate) fn clear_full_rows(&mut self) -> Rows {
        let (cleared, mut kept) = (self.full_rows(), 0);
        for y in (0..self.height).filter(|&y| !cleared.contains(y as i8)) {
            self.rows[kept] = self.rows[y];
            kept += 1;
        }
        self.rows[kept..].fill(EMPTY_ROW);
        cleared
    }

    /// The number of rows from the floor to the highest settled cell.
    pub(crate) fn stack_height(&self) -> u8 {
        // With no branch for each cell, a row is a few vector instructions.
        let is_used = |row: &Row| row.iter().fold(false, |is_used, cell| is_used | cell.is_some());
        self.rows.iter().rposition(is_used).map_or(0, |y| y as u8 + 1)
    }

    /// The rows in use, as the `board` option writes them.
    pub(crate) fn to_text(&self) -> String {
        board_text(self.width(), self.stack_height() as i8, &|at| self.block(at))
    }
}

/// Rows as the `board` option writes them.
pub(crate) fn board_text(width: i8, height: i8, block: &dyn Fn(Point) -> Option<Block>) -> String {
    let mut text = String::new();
    for y in (0..height).rev() {
        text.extend((0..width).map(|x| match block(Point { x, y }) {
            None => '.',
            Some(Block::Grey) => '#',
            Some(Block::Piece(kind)) => kind.letter(),
        }));
        text.extend((y > 0).then_some('/'));
    }
    text
}
