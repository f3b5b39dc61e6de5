//! Where a piece locks.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::piece::Piece;
use crate::blocks::{self, Point};
use crate::moves;

/// The way that a piece points. Under the modern rules it comes in pointing north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the points of the compass")]
pub enum Orientation {
    North,
    East,
    South,
    West,
}

/// What a piece's last turn counts as when it locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spin {
    /// No spin.
    None,
    /// A mini T-spin, or under rules that count them, a spin of another piece.
    Mini,
    /// A T-spin.
    Full,
}

/// A piece where it locks, named as the Tetris Bot Protocol names it. `x` counts from 0 at the left
/// wall, and `y` from 0 at the floor.
///
/// Two are equal if they put one piece on the same cells with the same spin.
///
/// ```
/// use fourfall::{Orientation, Piece, Placement, Spin};
///
/// let flat = Placement::new(Piece::I, Orientation::North, (1, 0), Spin::None);
/// assert_eq!(flat.cells(), [(0, 0), (1, 0), (2, 0), (3, 0)]);
/// assert_eq!(flat, Placement::new(Piece::I, Orientation::South, (2, 0), Spin::None));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Placement(pub(crate) moves::Placement);

impl Orientation {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

impl Spin {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Mini, Self::Full];
}

impl Placement {
    /// It need not be legal anywhere.
    pub fn new(piece: Piece, orientation: Orientation, (x, y): (i8, i8), spin: Spin) -> Self {
        let (orientation, centre) = (orientation as u8, Point { x, y });
        let spin = [blocks::Spin::None, blocks::Spin::Mini, blocks::Spin::Full][spin as usize];
        Self(moves::Placement { kind: piece.kind(), orientation, centre, spin })
    }

    /// Which piece it is.
    pub fn piece(self) -> Piece {
        Piece::of(self.0.kind)
    }

    /// The way that it points.
    pub fn orientation(self) -> Orientation {
        Orientation::ALL[usize::from(self.0.orientation)]
    }

    /// The `(x, y)` of the cell that it turns about.
    pub fn centre(self) -> (i8, i8) {
        (self.0.centre.x, self.0.centre.y)
    }

    /// What it counts as.
    pub fn spin(self) -> Spin {
        Spin::ALL[self.0.spin as usize]
    }

    /// The `(x, y)` of each, from the top left.
    pub fn cells(self) -> [(i8, i8); 4] {
        self.0.cells().map(|Point { x, y }| (x, y))
    }
}

impl Hash for Placement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.piece(), self.cells(), self.spin()).hash(state);
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Placement")
            .field("piece", &self.piece())
            .field("orientation", &self.orientation())
            .field("centre", &self.centre())
            .field("spin", &self.spin())
            .finish()
    }
}
