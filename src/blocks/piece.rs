//! A piece, and where it is.

use serde::{Deserialize, Serialize};

use super::kind::Kind;
use super::shapes::{MODERN, Shape, ShapeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Point {
    pub(crate) x: i8,
    pub(crate) y: i8,
}

impl Point {
    /// Where the point is in a grid of the lowest `rows` rows, top first.
    pub(crate) fn index_in(self, width: u8, rows: u8) -> Option<usize> {
        let row = usize::try_from(rows as i8 - 1 - self.y).ok()?;
        Some(row * usize::from(width) + self.x as usize)
    }
}

/// A piece that has no place yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dealt {
    pub(crate) kind: Kind,
    /// An index into the kind's shapes, which are in clockwise order.
    pub(crate) orientation: u8,
}

impl Dealt {
    pub(crate) fn upright(kind: Kind) -> Self {
        Self { kind, orientation: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) kind: Kind,
    pub(crate) orientation: u8,
    /// The top left cell of its box.
    pub(crate) corner: Point,
    shape: Shape,
}

impl Piece {
    pub(crate) fn new(dealt: Dealt, corner: Point, shapes: &ShapeSet) -> Self {
        let Dealt { kind, orientation } = dealt;
        let shape = shapes.of(kind)[usize::from(orientation)];
        Self { kind, orientation, corner, shape }
    }

    pub(crate) fn cells(self) -> [Point; 4] {
        self.shape
            .cells()
            .map(|(column, row)| Point { x: self.corner.x + column, y: self.corner.y - row })
    }

    /// The y of its lowest cell, which is the last of a shape's cells.
    pub(crate) fn bottom(self) -> i8 {
        self.cells()[3].y
    }

    pub(crate) fn moved(self, dx: i8, dy: i8) -> Self {
        let corner = Point { x: self.corner.x + dx, y: self.corner.y + dy };
        Self { corner, ..self }
    }

    /// The piece after `steps` clockwise turns within its box.
    pub(crate) fn turned(self, steps: u8, shapes: &ShapeSet) -> Self {
        let orientation = (self.orientation + steps) % shapes.of(self.kind).len() as u8;
        Self::new(Dealt { kind: self.kind, orientation }, self.corner, shapes)
    }
}

/// The (column, row) of a modern piece's centre cell, from the top left of its box.
pub(crate) const fn centre_in_box(kind: Kind, orientation: u8) -> (i8, i8) {
    match kind {
        Kind::I => [(1, 1), (2, 1), (2, 2), (1, 2)][orientation as usize],
        Kind::O => [(1, 1), (1, 0), (2, 0), (2, 1)][orientation as usize],
        _ => (1, 1),
    }
}

/// A piece of the modern rules, named by its centre cell as bots and file formats name it.
pub(crate) fn centred_at(kind: Kind, orientation: u8, centre: Point) -> Piece {
    let (column, row) = centre_in_box(kind, orientation);
    Piece::new(
        Dealt { kind, orientation },
        Point { x: centre.x - column, y: centre.y + row },
        &MODERN,
    )
}
