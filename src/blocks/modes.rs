//! The table of modes.

use super::input::Action::{Clockwise, HardDrop, Left, Right, SoftDrop};
use super::kicks::Kicks;
use super::piece::Point;
use super::rules::{Dealing, Gravity, Mode, Scoring};
use super::shapes;
use crate::time::MS;

/// The first is the default.
pub(crate) static MODES: [Mode; 4] = [CLASSIC, RUSH, COMPACT, WIDE];

const CLASSIC: Mode = Mode {
    name: "classic",
    width: 10,
    height: 20,
    actions: &[Left, Right, Clockwise, SoftDrop, HardDrop],
    previews: 1,
    glides: false,
    always_has_buttons: false,
    shapes: &shapes::CLASSIC,
    kicks: Kicks::None,
    dealing: Dealing::AnyOrientation,
    spawn: Point { x: 3, y: 19 },
    gravity: Gravity::Steady(200 * MS),
    scoring: Scoring::ByRows([0, 10, 30, 60, 100]),
    fatal_rows: 1,
};

const RUSH: Mode = Mode {
    name: "rush",
    actions: &[Left, Right, Clockwise, SoftDrop],
    previews: 0,
    shapes: &shapes::RUSH,
    dealing: Dealing::AnyPiece,
    spawn: Point { x: 4, y: 19 },
    gravity: Gravity::Quickening { first: 500 * MS, by: MS / 2, floor: 4 * MS },
    scoring: Scoring::ByRows([0, 10, 20, 30, 40]),
    fatal_rows: 0,
    ..CLASSIC
};

const COMPACT: Mode = Mode {
    name: "compact",
    height: 18,
    actions: CLASSIC.actions,
    shapes: &shapes::COMPACT,
    spawn: Point { x: 3, y: 17 },
    gravity: Gravity::Steady(600 * MS),
    ..RUSH
};

const WIDE: Mode = Mode {
    name: "wide",
    width: 20,
    height: 30,
    glides: true,
    always_has_buttons: true,
    shapes: &shapes::WIDE,
    kicks: Kicks::OffWalls,
    dealing: Dealing::AnyPiece,
    spawn: Point { x: 7, y: 29 },
    gravity: Gravity::Steady(333 * MS),
    scoring: Scoring::ByRows([0, 200, 400, 600, 800]),
    fatal_rows: 2,
    ..CLASSIC
};
