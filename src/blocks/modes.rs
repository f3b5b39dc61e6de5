//! The table of modes.

use super::input::Action::{self, Clockwise, HardDrop, Left, Right, SoftDrop};
use super::kicks::Kicks;
use super::piece::Point;
use super::rules::{Dealing, ENDLESS, Feel, Goal, Gravity, Mode};
use super::scoring::Scoring;
use super::shapes;
use crate::time::{MS, SECOND};

pub(crate) const BOT_LEVELS: u32 = 8;

/// The first is the default.
pub(crate) static MODES: [Mode; 11] =
    [CLASSIC, MARATHON, SPRINT, ULTRA, DIG, VERSUS, DUO, PRACTICE, RUSH, COMPACT, WIDE];

/// The mode that positions are opened in.
pub(crate) fn practice() -> &'static Mode {
    &PRACTICE
}

const CLASSIC: Mode = Mode {
    name: "classic",
    width: 10,
    height: 20,
    headroom: 0,
    actions: &[Left, Right, Clockwise, SoftDrop, HardDrop],
    previews: 1,
    glides: false,
    always_has_buttons: false,
    is_editable: false,
    bot_levels: 0,
    feel: Feel::Stepped,
    goal: Goal::None,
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

const SPRINT: Mode = Mode {
    name: "sprint",
    width: 10,
    height: 20,
    headroom: 20,
    actions: &Action::ALL,
    previews: 5,
    glides: false,
    always_has_buttons: false,
    is_editable: false,
    bot_levels: 0,
    feel: Feel::Modern,
    goal: Goal::RaceLines(&[40, 20, 100]),
    shapes: &shapes::MODERN,
    kicks: Kicks::Srs,
    dealing: Dealing::Bag,
    spawn: Point { x: 3, y: 21 },
    gravity: Gravity::Steady(Gravity::LEVEL_ONE),
    scoring: Scoring::Modern,
    fatal_rows: 0,
};

const MARATHON: Mode = Mode {
    name: "marathon",
    goal: Goal::ScoreInLines(&[150, ENDLESS]),
    gravity: Gravity::Rising,
    ..SPRINT
};

const ULTRA: Mode = Mode { name: "ultra", goal: Goal::ScoreInTime(120 * SECOND), ..SPRINT };

const DIG: Mode = Mode { name: "dig", goal: Goal::RaceGarbage(&[10, 18, 100]), ..SPRINT };

const PRACTICE: Mode = Mode {
    name: "practice",
    is_editable: true,
    goal: Goal::None,
    gravity: Gravity::OnRequest,
    ..SPRINT
};

pub(crate) const VERSUS: Mode = Mode { name: "versus", bot_levels: BOT_LEVELS, ..DUO };

pub(crate) const DUO: Mode = Mode { name: "duo", goal: Goal::Outlast(&[2, 1, 3, 5]), ..SPRINT };

/// The small board for trying out handling.
pub(crate) static TRIAL: Mode =
    Mode { name: "trial", height: 10, headroom: 2, spawn: Point { x: 3, y: 10 }, ..PRACTICE };
