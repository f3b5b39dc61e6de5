//! The parts that a mode is made of. The engine reads these, never a mode's name.

use super::input::Action;
use super::kicks::Kicks;
use super::piece::Point;
use super::shapes::ShapeSet;
use crate::time::Micros;

#[derive(Debug, PartialEq)]
pub(crate) struct Mode {
    pub(crate) name: &'static str,
    pub(crate) width: u8,
    pub(crate) height: u8,
    /// What the player can do, in the order that the key help lists it.
    pub(crate) actions: &'static [Action],
    pub(crate) previews: u8,
    /// The piece is drawn sliding into its row, not jumping there.
    pub(crate) glides: bool,
    /// On-screen buttons are offered even to a mouse.
    pub(crate) always_has_buttons: bool,
    pub(super) shapes: &'static ShapeSet,
    pub(super) kicks: Kicks,
    pub(super) dealing: Dealing,
    /// Where the top left of a new piece's box goes.
    pub(super) spawn: Point,
    pub(super) gravity: Gravity,
    pub(super) scoring: Scoring,
    /// A lock that leaves a cell in this many top rows, after clearing, ends the game.
    pub(super) fatal_rows: u8,
}

impl Mode {
    pub(crate) fn allows(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dealing {
    /// Any piece in any of its orientations, all equally likely.
    AnyOrientation,
    /// Any piece, in its first orientation.
    AnyPiece,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gravity {
    Steady(Micros),
    /// Each interval is shorter than the last, down to a floor.
    Quickening {
        first: Micros,
        by: Micros,
        floor: Micros,
    },
}

impl Gravity {
    /// The time to the next step, after the timer has made `steps` of them.
    pub(super) fn interval(self, steps: u64) -> Micros {
        match self {
            Self::Steady(interval) => interval,
            Self::Quickening { first, by, floor } => first.saturating_sub(by * steps).max(floor),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scoring {
    /// Points for clearing 0 to 4 rows at once.
    ByRows([u16; 5]),
}

impl Scoring {
    pub(super) fn points(self, rows: u32) -> u64 {
        match self {
            Self::ByRows(points) => points[rows as usize].into(),
        }
    }
}
