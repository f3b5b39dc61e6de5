//! A scene as coloured rectangles, from which every format is written.

use super::inks::{ALARM, BACKDROP, FIELD, GRID, Ink, SHADOW, Shade, TEXT, WALL, ink_of};
use crate::blocks::{Block, Cell, Kind};
use crate::scene::{Still, preview_of};
use crate::time::{MS, Micros};

/// The rows of each digit, in three bits from the left, and then those of `:` and `.`.
const GLYPHS: [[u8; 5]; 12] = [
    [7, 5, 5, 5, 7],
    [2, 6, 2, 2, 7],
    [7, 1, 7, 4, 7],
    [7, 1, 3, 1, 7],
    [5, 5, 7, 1, 1],
    [7, 4, 7, 1, 7],
    [7, 4, 7, 5, 7],
    [7, 1, 1, 1, 1],
    [7, 5, 7, 5, 7],
    [7, 5, 7, 1, 7],
    [0, 2, 0, 2, 0],
    [0, 0, 0, 0, 2],
];

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

pub(super) struct Drawing {
    pub(super) width: usize,
    pub(super) height: usize,
    /// On the backdrop, from the back to the front.
    pub(super) rects: Vec<(Rect, Ink)>,
    /// An eighth of a cell's side, in which all is measured.
    unit: usize,
}

impl Rect {
    fn inset(self, by: usize) -> Self {
        let Self { x, y, width, height } = self;
        Self { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by }
    }
}

impl Drawing {
    pub(super) fn of(boards: &[Still], clock: Option<Micros>, unit: usize) -> Self {
        let margin = 4 * unit;
        let mut drawing = Self { width: margin, height: 0, rects: Vec::new(), unit };
        for (index, board) in boards.iter().enumerate() {
            drawing.width += if index > 0 { 3 * margin } else { 0 };
            drawing.add_board(board, margin);
        }
        (drawing.width, drawing.height) = (drawing.width + margin, drawing.height + margin);
        if let Some(time) = clock {
            drawing.add_clock(time);
            drawing.height += margin;
        }
        drawing
    }

    /// The ink of each pixel, row by row.
    pub(super) fn pixels(&self) -> Vec<Ink> {
        let mut pixels = vec![BACKDROP; self.width * self.height];
        for &(Rect { x, y, width, height }, ink) in &self.rects {
            for row in pixels.chunks_mut(self.width).skip(y).take(height) {
                row[x..x + width].fill(ink);
            }
        }
        pixels
    }

    /// To the right of all that is there.
    fn add_board(&mut self, board: &Still, top: usize) {
        let (unit, side, columns) = (self.unit, 8 * self.unit, usize::from(board.width));
        if !board.hold.is_empty() {
            self.add_panel(&board.hold, top);
            self.width += 2 * unit;
        }
        let (width, height) = (columns * side + 2 * unit, board.rows() * side + 2 * unit);
        let walls = Rect { x: self.width, y: top, width, height };
        let field = walls.inset(unit);
        self.rects.extend([(walls, WALL), (field, FIELD)]);
        let skyline = field.y + usize::from(board.rows_above) * side;
        for x in (field.x..).step_by(side).take(columns).skip(1) {
            let height = field.y + field.height - skyline;
            self.rects.push((Rect { x, y: skyline, width: 1, height }, GRID));
        }
        for y in (skyline..field.y + field.height).step_by(side).filter(|&y| y > field.y) {
            self.rects.push((Rect { y, height: 1, ..field }, GRID));
        }
        let square = |index: usize| {
            let (x, y) = (field.x + index % columns * side, field.y + index / columns * side);
            Rect { x: x + 1, y: y + 1, width: side - 1, height: side - 1 }
        };
        for (index, &cell) in board.cells.iter().enumerate() {
            self.add_cell(square(index), cell);
        }
        for &index in &board.marks {
            self.rects.push((square(index).inset(unit), SHADOW));
            self.add_outline(square(index).inset(unit * 3 / 2), unit, TEXT);
        }
        let waiting = (board.incoming as usize).min(board.rows()) * side;
        if waiting > 0 {
            let (x, y) = (field.x + field.width, field.y + field.height - waiting);
            self.rects.push((Rect { x, y, width: 2 * unit, height: waiting }, ALARM));
        }
        (self.width, self.height) = (self.width + width, self.height.max(top + height));
        if !board.next.is_empty() {
            self.width += 2 * unit;
            self.add_panel(&board.next, top);
        }
    }

    fn add_panel(&mut self, pieces: &[Option<Kind>], top: usize) {
        let (side, place) = (5 * self.unit, 16 * self.unit);
        let (width, height) = (24 * self.unit, pieces.len() * place + 2 * self.unit);
        self.rects.push((Rect { x: self.width, y: top, width, height }, FIELD));
        for (index, &kind) in pieces.iter().enumerate() {
            let (columns, rows) = match kind {
                Some(Kind::I) => (4, 1),
                Some(Kind::O) => (4, 2),
                _ => (3, 2),
            };
            let left = self.width + (width - columns * side) / 2;
            let top = top + self.unit + index * place + (place - rows * side) / 2;
            for (at, cell) in preview_of(kind).into_iter().enumerate() {
                let (x, y) = (left + at % 4 * side, top + at / 4 * side);
                let done = if let Cell::Current(kind) = cell {
                    Cell::Done(Block::Piece(kind))
                } else {
                    cell
                };
                self.add_cell(Rect { x, y, width: side - 1, height: side - 1 }, done);
            }
        }
        (self.width, self.height) = (self.width + width, self.height.max(top + height));
    }

    fn add_cell(&mut self, square: Rect, cell: Cell) {
        let (edge, shine) = (self.unit, self.unit / 2);
        match cell {
            Cell::Empty | Cell::Target => {}
            Cell::Ghost(kind) => {
                self.add_outline(square, edge, ink_of(Block::Piece(kind), Shade::Ghost))
            }
            Cell::Done(block) => {
                let below = Rect { y: square.y + shine, height: square.height - shine, ..square };
                self.rects.push((Rect { height: shine, ..square }, ink_of(block, Shade::Edge)));
                self.rects.push((below, ink_of(block, Shade::Face)));
            }
            Cell::Current(kind) => {
                self.rects.push((square, ink_of(Block::Piece(kind), Shade::Edge)));
                self.rects.push((square.inset(edge), ink_of(Block::Piece(kind), Shade::Face)));
            }
        }
    }

    fn add_outline(&mut self, outer: Rect, line: usize, ink: Ink) {
        let (right, bottom) = (outer.x + outer.width - line, outer.y + outer.height - line);
        let across = [outer.y, bottom].map(|y| Rect { y, height: line, ..outer });
        let down = [outer.x, right].map(|x| Rect { x, width: line, ..outer });
        self.rects.extend(across.into_iter().chain(down).map(|rect| (rect, ink)));
    }

    /// In the middle, below all that is there. It stops at 99:59.99, which fits the narrowest field.
    fn add_clock(&mut self, time: Micros) {
        let hundredths = (time / (10 * MS)).min(599_999);
        let (minutes, seconds) = (hundredths / 6000, hundredths / 100 % 60);
        let text = format!("{minutes}:{seconds:02}.{:02}", hundredths % 100);
        let (dot, top) = (self.unit, self.height);
        let left = (self.width - (4 * text.len() - 1) * dot) / 2;
        for (place, sign) in text.chars().enumerate() {
            let glyph = GLYPHS["0123456789:.".find(sign).unwrap_or(0)];
            for (row, column) in (0..5).flat_map(|row| [0, 1, 2].map(|column| (row, column))) {
                if glyph[row] >> (2 - column) & 1 == 1 {
                    let (x, y) = (left + (4 * place + column) * dot, top + row * dot);
                    self.rects.push((Rect { x, y, width: dot, height: dot }, TEXT));
                }
            }
        }
        self.height += 5 * dot;
    }
}
