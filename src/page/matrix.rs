//! A grid of absolutely positioned divs, of which only the changed ones are written.

use js_sys::JsString;
use web_sys::HtmlElement;

use super::dom::ElementExt;
use crate::blocks::{Block, Cell, Kind};

pub(super) struct Matrix {
    root: HtmlElement,
    size: (u8, u8),
    cells: Vec<(HtmlElement, Cell)>,
    classes: Vec<(Cell, JsString)>,
}

impl Matrix {
    pub(super) fn new(root: HtmlElement) -> Self {
        Self { root, size: (0, 0), cells: Vec::new(), classes: Vec::new() }
    }

    /// Makes the divs anew, if the size has changed.
    pub(super) fn resize(&mut self, columns: u8, rows: u8) {
        if std::mem::replace(&mut self.size, (columns, rows)) == (columns, rows) {
            return;
        }
        self.root.set_text("");
        self.cells.clear();
        for index in 0..usize::from(columns) * usize::from(rows) {
            let cell = self.root.add("div");
            cell.set_class_name("none");
            self.place(&cell, index);
            self.cells.push((cell, Cell::Empty));
        }
    }

    /// Puts an element where the cell at `index` is.
    pub(super) fn place(&self, element: &HtmlElement, index: usize) {
        let (columns, rows) = (usize::from(self.size.0), usize::from(self.size.1));
        element.set_style("left", &format!("calc({}% / {columns})", index % columns * 100));
        element.set_style("top", &format!("calc({}% / {rows})", index / columns * 100));
    }

    pub(super) fn draw(&mut self, cells: &[Cell]) {
        for ((element, shown), &cell) in self.cells.iter_mut().zip(cells) {
            if std::mem::replace(shown, cell) != cell {
                let known =
                    self.classes.iter().position(|&(known, _)| known == cell).unwrap_or_else(
                        || {
                            self.classes.push((cell, class_of(cell).into()));
                            self.classes.len() - 1
                        },
                    );
                element.set_class(&self.classes[known].1);
            }
        }
    }

    /// Shifts the grid so that its filled cells are in the middle.
    pub(super) fn centre(&self) {
        let (columns, rows) = (i32::from(self.size.0), i32::from(self.size.1));
        let filled = (0..).zip(&self.cells).filter(|(_, (_, cell))| *cell != Cell::Empty);
        let shift = |count: i32, line_of: &dyn Fn(i32) -> i32| {
            let lines = filled.clone().map(|(index, _)| line_of(index));
            let spare = count - 1 - lines.clone().min().unwrap_or(0) - lines.max().unwrap_or(0);
            format!("round(var(--cell) * {spare} / 2, 1px / var(--pixel-ratio))")
        };
        self.root.set_style("left", &shift(columns, &|index| index % columns));
        self.root.set_style("top", &shift(rows, &|index| index / columns));
    }
}

fn class_of(cell: Cell) -> String {
    let coloured =
        |state, kind: Kind| format!("{state} piece-{}", kind.letter().to_ascii_lowercase());
    match cell {
        Cell::Empty => "none".to_owned(),
        Cell::Done(Block::Grey) => "done piece-grey".to_owned(),
        Cell::Done(Block::Piece(kind)) => coloured("done", kind),
        Cell::Current(kind) => coloured("current", kind),
    }
}
