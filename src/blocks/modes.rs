//! The table of modes. A mode is rules and a goal under a name.

use super::dealer::{Dealing, Supply};
use super::play_kind::PlayKind;
use super::rules::controls::{self, Controls, Ghost};
use super::rules::goal::{ENDLESS, Goal, GoalKind};
use super::rules::gravity::{Curve, Gravity, MAX_STARTING_LEVEL};
use super::rules::presets::{self, STANDARD};
use super::rules::rotation::{Kicks, Rotation, Turn};
use super::rules::scoring::Scoring;
use super::rules::settings::Part;
use super::rules::spins::Spins;
use super::rules::timing::{LockReset, Locking};
use super::rules::{FieldRules, Garbage, Rules, TopOut};
use super::shapes;

pub(crate) const BOT_LEVELS: u32 = 8;

/// The first is the default.
pub(crate) static MODES: [Mode; 14] = [
    CLASSIC, MARATHON, SPRINT, ULTRA, DIG, VERSUS, DUO, PRACTICE, CUSTOM, RETRO, MASTER, RUSH,
    COMPACT, WIDE,
];

#[derive(Debug, PartialEq)]
pub(crate) struct Mode {
    pub(crate) name: &'static str,
    pub(crate) kind: PlayKind,
    pub(crate) family: Family,
    /// As it is played unless options say otherwise.
    pub(crate) rules: Rules,
    /// The parts of those that stay when other rules are chosen.
    pub(crate) keeps: &'static [Part],
    /// The usual targets of its goal, the default first. Empty where there is no choice.
    pub(crate) goals: &'static [u32],
    /// The lowest and the highest level, of gravity or else of the bot, that can be chosen.
    pub(crate) levels: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Family {
    /// The tutorials' games, whose rules no settings can spell.
    Small,
    /// Played by the standard rules, or by any others.
    Modern,
    /// One preset, as it is.
    Vintage,
}

impl Mode {
    pub(crate) fn takes_rules(&self) -> bool {
        self.family == Family::Modern
    }

    /// What the `rules` option stands for when it is left out.
    pub(crate) fn usual_rules(&self) -> Option<Rules> {
        match self.family {
            Family::Small => None,
            Family::Modern => Some(STANDARD),
            Family::Vintage => Some(self.rules),
        }
    }

    /// The chosen rules as this mode plays them.
    pub(crate) fn rules_with(&self, chosen: Option<Rules>) -> Rules {
        let Some(mut rules) = chosen else { return self.rules };
        for part in self.keeps {
            match part {
                Part::Goal => rules.goal = self.rules.goal,
                Part::Gravity => rules.gravity = self.rules.gravity,
                Part::Escalation => rules.escalates = self.rules.escalates,
                Part::Delays => rules.delays = self.rules.delays,
                Part::Garbage => rules.garbage = self.rules.garbage,
            }
        }
        rules
    }

    pub(crate) fn default_level(&self) -> u32 {
        self.rules.gravity.level
    }
}

/// The mode that positions are opened in.
pub(crate) fn practice() -> &'static Mode {
    &PRACTICE
}

/// The mode in which rules bring their own goal.
pub(crate) fn custom() -> &'static Mode {
    &CUSTOM
}

const CUSTOM: Mode = Mode {
    name: "custom",
    kind: PlayKind::Plain,
    family: Family::Modern,
    rules: STANDARD,
    keeps: &[],
    goals: &[],
    levels: None,
};

const SPRINT: Mode = Mode {
    name: "sprint",
    rules: Rules { goal: Goal::of(GoalKind::RaceLines, 40), ..STANDARD },
    keeps: &[Part::Goal, Part::Escalation],
    goals: &[40, 20, 100],
    ..CUSTOM
};

const MARATHON: Mode = Mode {
    name: "marathon",
    rules: Rules {
        gravity: Gravity::of(Curve::Marathon, 1),
        goal: Goal::of(GoalKind::ScoreInLines, 150),
        ..STANDARD
    },
    keeps: &[Part::Goal, Part::Escalation, Part::Gravity],
    goals: &[150, ENDLESS],
    levels: Some((1, MAX_STARTING_LEVEL)),
    ..CUSTOM
};

const ULTRA: Mode = Mode {
    name: "ultra",
    rules: Rules { goal: Goal::of(GoalKind::ScoreInTime, 120), ..STANDARD },
    keeps: SPRINT.keeps,
    ..CUSTOM
};

const DIG: Mode = Mode {
    name: "dig",
    rules: Rules {
        garbage: Garbage { messiness: 100, ..STANDARD.garbage },
        goal: Goal::of(GoalKind::RaceGarbage, 10),
        ..STANDARD
    },
    keeps: &[Part::Goal, Part::Escalation, Part::Garbage],
    goals: &[10, 18, 100],
    ..CUSTOM
};

/// An undo cannot take back time, so nothing here may happen by the clock but the fall.
const PRACTICE: Mode = Mode {
    name: "practice",
    rules: Rules { gravity: Gravity::of(Curve::OnRequest, 0), ..STANDARD },
    keeps: &[Part::Goal, Part::Escalation, Part::Gravity, Part::Delays, Part::Garbage],
    levels: MARATHON.levels,
    kind: PlayKind::Practice,
    ..CUSTOM
};

pub(crate) const DUO: Mode = Mode {
    name: "duo",
    rules: Rules { goal: Goal::of(GoalKind::Outlast, 2), ..STANDARD },
    keeps: &[Part::Goal],
    goals: &[2, 1, 3, 5],
    ..CUSTOM
};

pub(crate) const VERSUS: Mode =
    Mode { name: "versus", levels: Some((1, BOT_LEVELS)), kind: PlayKind::AgainstBot, ..DUO };

const RETRO: Mode = Mode { name: "retro", rules: presets::RETRO, levels: Some((0, 19)), ..MASTER };

const MASTER: Mode =
    Mode { name: "master", family: Family::Vintage, rules: presets::MASTER, ..CUSTOM };

/// Nobody can choose these: only replays have them.
pub(crate) static IMPORTED_MODES: [Mode; 3] = [
    Mode { name: "imported-sprint", goals: SPRINT.goals, ..imported(SPRINT.rules) },
    Mode { name: "imported-match", goals: DUO.goals, ..imported(DUO.rules) },
    Mode { name: "imported-blitz", ..imported(ULTRA.rules) },
];

/// Only a room can choose these.
pub(crate) static ROOM_MODES: [Mode; 2] = [
    Mode { name: "room-battle", goals: &[], kind: PlayKind::Room, ..DUO },
    Mode { name: "room-race", kind: PlayKind::Room, ..SPRINT },
];

const fn imported(rules: Rules) -> Mode {
    let rules = Rules { gravity: PRACTICE.rules.gravity, ..rules };
    Mode { rules, keeps: PRACTICE.keeps, kind: PlayKind::Imported, ..CUSTOM }
}

/// The small board for trying out handling.
pub(crate) static TRIAL: Mode = Mode {
    name: "trial",
    rules: Rules { field: FieldRules { height: 9, ..STANDARD.field }, ..PRACTICE.rules },
    ..PRACTICE
};

const CLASSIC: Mode = Mode {
    name: "classic",
    family: Family::Small,
    rules: Rules {
        field: small_field(10, 20, 1),
        rotation: &CLASSIC_ROTATION,
        spins: Spins::None,
        supply: small_supply(Dealing::AnyOrientation(&shapes::CLASSIC), 1),
        controls: Controls { style: &controls::TUTORIAL, has_hard_drop: true, ghost: Ghost::Off },
        gravity: timer(200_000, 0),
        locking: Locking { reset: LockReset::NoDelay, delay: 0 },
        scoring: Scoring::ByRows(&[0, 10, 30, 60, 100]),
        ..STANDARD
    },
    ..CUSTOM
};

const CLASSIC_ROTATION: Rotation = Rotation {
    name: "classic",
    shapes: &shapes::CLASSIC,
    spawn: (0, 0),
    enters_above: false,
    turns: &[Turn::Clockwise],
    kicks: Kicks::None,
};

const RUSH: Mode = Mode {
    name: "rush",
    rules: Rules {
        field: small_field(10, 20, 0),
        rotation: &Rotation {
            name: "rush",
            shapes: &shapes::RUSH,
            spawn: (1, 0),
            ..CLASSIC_ROTATION
        },
        supply: small_supply(Dealing::AnyPiece, 0),
        controls: Controls { has_hard_drop: false, ..CLASSIC.rules.controls },
        gravity: timer(500_000, 500),
        scoring: Scoring::ByRows(&[0, 10, 20, 30, 40]),
        ..CLASSIC.rules
    },
    ..CLASSIC
};

const COMPACT: Mode = Mode {
    name: "compact",
    rules: Rules {
        field: small_field(10, 18, 0),
        rotation: &Rotation { name: "compact", shapes: &shapes::COMPACT, ..CLASSIC_ROTATION },
        controls: CLASSIC.rules.controls,
        gravity: timer(600_000, 0),
        ..RUSH.rules
    },
    ..CLASSIC
};

const WIDE: Mode = Mode {
    name: "wide",
    rules: Rules {
        field: small_field(20, 30, 2),
        rotation: &Rotation {
            name: "wide",
            shapes: &shapes::WIDE,
            spawn: (-1, 0),
            kicks: Kicks::OffWalls,
            ..CLASSIC_ROTATION
        },
        supply: small_supply(Dealing::AnyPiece, 1),
        gravity: timer(333_000, 0),
        scoring: Scoring::ByRows(&[0, 200, 400, 600, 800]),
        ..CLASSIC.rules
    },
    ..CLASSIC
};

const fn small_field(width: u8, height: u8, fatal_rows: u8) -> FieldRules {
    FieldRules { width, height, top_out: TopOut::Ceiling(fatal_rows), ..STANDARD.field }
}

const fn small_supply(dealing: Dealing, previews: u8) -> Supply {
    Supply { dealing, previews, has_hold: false }
}

/// In microseconds.
const fn timer(first: u32, by: u32) -> Gravity {
    Gravity::of(Curve::Timer { first, by, floor: 4000 }, 1)
}
