//! The rules that have names. A link names one and lists what differs, so these never change.

use super::controls::{self, Controls, Ghost};
use super::goal::{Goal, GoalKind};
use super::gravity::{Curve, Gravity};
use super::scoring::Scoring;
use super::spins::Spins;
use super::timing::{Delays, LockReset, Locking, master_frames, retro_frames};
use super::{FieldRules, Garbage, Rules, TopOut, attack, rotation};
use crate::blocks::dealer::{Dealing, Supply};
use crate::time::{MS, SECOND};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Preset {
    pub(crate) name: &'static str,
    pub(crate) rules: &'static Rules,
}

pub(crate) static PRESETS: [Preset; 7] = [
    Preset { name: "standard", rules: &STANDARD },
    Preset { name: "league", rules: &LEAGUE },
    Preset { name: "survival", rules: &SURVIVAL },
    Preset { name: "fourwide", rules: &FOUR_WIDE },
    Preset { name: "endlessdig", rules: &ENDLESS_DIG },
    Preset { name: "retro", rules: &RETRO },
    Preset { name: "master", rules: &MASTER },
];

/// A setting that other rules have no use for keeps its value from here.
pub(crate) const STANDARD: Rules = Rules {
    field: FieldRules {
        width: 10,
        height: 20,
        top_out: TopOut::Strict,
        residue: 0,
        is_invisible: false,
    },
    rotation: &rotation::SRS,
    spins: Spins::T,
    supply: Supply { dealing: Dealing::Bag, previews: 5, has_hold: true },
    controls: Controls { style: &controls::MODERN, has_hard_drop: true, ghost: Ghost::On },
    gravity: Gravity::of(Curve::Steady, 1),
    locking: Locking { reset: LockReset::Moving, delay: 500 * MS },
    delays: Delays::NONE,
    scoring: Scoring::Modern,
    attack: &attack::STANDARD,
    garbage: Garbage { messiness: 0, wait: 500 * MS, timer: 0, quickening: 0, backfire: 0 },
    escalates: false,
    goal: without_target(GoalKind::Score),
};

pub(crate) const LEAGUE: Rules = Rules {
    field: FieldRules { top_out: TopOut::Lenient, ..STANDARD.field },
    rotation: &rotation::LEAGUE,
    spins: Spins::All,
    gravity: Gravity { speed: 1200, ..STANDARD.gravity },
    attack: &attack::LEAGUE,
    garbage: Garbage { wait: 333 * MS, ..STANDARD.garbage },
    escalates: true,
    ..STANDARD
};

const SURVIVAL: Rules = Rules {
    garbage: Garbage { messiness: 40, timer: 6 * SECOND, quickening: 2, ..STANDARD.garbage },
    goal: without_target(GoalKind::Survive),
    ..STANDARD
};

const FOUR_WIDE: Rules = Rules {
    field: FieldRules { width: 4, residue: 3, ..STANDARD.field },
    goal: Goal::of(GoalKind::ScoreInTime, 120),
    ..STANDARD
};

const ENDLESS_DIG: Rules = Rules {
    gravity: Gravity::of(Curve::Marathon, 1),
    garbage: Garbage { messiness: 100, ..STANDARD.garbage },
    goal: without_target(GoalKind::Dig),
    ..STANDARD
};

pub(crate) const RETRO: Rules = Rules {
    rotation: &rotation::RETRO,
    spins: Spins::None,
    supply: Supply { dealing: Dealing::Retro, previews: 1, has_hold: false },
    controls: Controls { style: &controls::RETRO, has_hard_drop: false, ghost: Ghost::Off },
    gravity: Gravity::of(Curve::Retro, 0),
    locking: Locking { reset: LockReset::NoDelay, ..STANDARD.locking },
    delays: Delays { entry: retro_frames(10), by_height: retro_frames(2), clear: retro_frames(18) },
    scoring: Scoring::Retro,
    ..STANDARD
};

pub(crate) const MASTER: Rules = Rules {
    rotation: &rotation::MASTER,
    supply: Supply { dealing: Dealing::Master, ..RETRO.supply },
    controls: Controls { style: &controls::MASTER, has_hard_drop: false, ghost: Ghost::Early },
    gravity: Gravity::of(Curve::Master, 0),
    locking: Locking { reset: LockReset::Falling, delay: master_frames(30) },
    delays: Delays { entry: master_frames(30), by_height: 0, clear: master_frames(41) },
    scoring: Scoring::Master,
    goal: without_target(GoalKind::ScoreToTopLevel),
    ..RETRO
};

/// The target is what a form offers once the goal is changed to one that has one.
const fn without_target(kind: GoalKind) -> Goal {
    Goal::of(kind, 40)
}

impl Rules {
    pub(crate) fn preset(&self) -> Option<Preset> {
        PRESETS.iter().find(|preset| preset.rules == self).copied()
    }
}
