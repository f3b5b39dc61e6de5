//! The table of modes.

use super::input::Action::{Clockwise, HardDrop, Left, Right, SoftDrop};
use super::piece::Point;
use super::rules::{Dealing, Gravity, Mode, Scoring};
use super::shapes;
use crate::time::MS;

/// The first is the default.
pub(crate) static MODES: [Mode; 1] = [CLASSIC];

const CLASSIC: Mode = Mode {
    name: "classic",
    width: 10,
    height: 20,
    actions: &[Left, Right, Clockwise, SoftDrop, HardDrop],
    previews: 1,
    shapes: &shapes::CLASSIC,
    dealing: Dealing::AnyOrientation,
    spawn: Point { x: 3, y: 19 },
    gravity: Gravity::Steady(200 * MS),
    scoring: Scoring::ByRows([0, 10, 30, 60, 100]),
    fatal_rows: 1,
};
