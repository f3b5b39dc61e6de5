//! The parts that a mode is made of. The engine reads these, never a mode's name.

use super::input::Action;
use super::kicks::Kicks;
use super::piece::Point;
use super::scoring::Scoring;
use super::shapes::ShapeSet;
use crate::time::Micros;

/// The goal of a game that has no end but losing.
pub(crate) const ENDLESS: u32 = u32::MAX;
pub(crate) const MAX_GOAL: u32 = 10_000;
pub(super) const MAX_ROUNDS: u32 = 99;
pub(crate) const MAX_STARTING_LEVEL: u32 = 20;

/// Microseconds a row at levels 1 to 18. After them the fall is instant.
const LEVEL_INTERVALS: [u32; 18] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457,
];

#[derive(Debug, PartialEq)]
pub(crate) struct Mode {
    pub(crate) name: &'static str,
    pub(crate) width: u8,
    /// The rows of the field proper.
    pub(crate) height: u8,
    /// Further rows above those, where pieces appear.
    pub(crate) headroom: u8,
    /// What the player can do, in the order that the key help lists it.
    pub(crate) actions: &'static [Action],
    pub(crate) previews: u8,
    /// The piece is drawn sliding into its row, not jumping there.
    pub(crate) glides: bool,
    /// On-screen buttons are offered even to a mouse.
    pub(crate) always_has_buttons: bool,
    /// The position can be changed, and turns taken back.
    pub(crate) is_editable: bool,
    /// How many strengths of bot there are to play against.
    pub(crate) bot_levels: u32,
    pub(crate) feel: Feel,
    pub(crate) goal: Goal,
    pub(crate) shapes: &'static ShapeSet,
    pub(crate) kicks: Kicks,
    pub(super) dealing: Dealing,
    /// Where the top left of a new piece's box goes.
    pub(crate) spawn: Point,
    pub(super) gravity: Gravity,
    pub(super) scoring: Scoring,
    /// A lock that leaves a cell in this many top rows, after clearing, ends the game.
    pub(super) fatal_rows: u8,
}

impl Mode {
    /// Whether finesse faults are shown, and so a drag must be told from taps.
    pub(crate) fn counts_faults(&self) -> bool {
        self.feel == Feel::Modern && !self.goal.is_duel()
    }

    pub(crate) fn allows(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }

    /// The highest level, of gravity or else of the bot, that can be chosen. 0 is no choice.
    pub(crate) fn top_level(&self) -> u32 {
        match self.gravity {
            Gravity::Rising | Gravity::OnRequest => MAX_STARTING_LEVEL,
            Gravity::Steady(_) | Gravity::Quickening { .. } => self.bot_levels,
        }
    }

    /// 0 is no gravity.
    pub(crate) fn default_level(&self) -> u32 {
        (self.gravity != Gravity::OnRequest).into()
    }
}

/// How a piece answers to the keys and comes to rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feel {
    /// One timer runs through the game, a step that fails locks, and key repeat is fixed.
    Stepped,
    /// Lock delay, soft drop and the player's own handling, with a ghost and finesse.
    Modern,
}

/// What ends a game well. Lists are the usual choices, the default first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    None,
    ScoreInLines(&'static [u32]),
    ScoreInTime(Micros),
    RaceLines(&'static [u32]),
    RaceGarbage(&'static [u32]),
    /// Rounds to win against a second board.
    Outlast(&'static [u32]),
}

impl Goal {
    pub(crate) fn choices(self) -> &'static [u32] {
        match self {
            Self::ScoreInLines(choices)
            | Self::RaceLines(choices)
            | Self::RaceGarbage(choices)
            | Self::Outlast(choices) => choices,
            Self::None | Self::ScoreInTime(_) => &[],
        }
    }

    /// Whether the result is a time, where less is better, and not a score.
    pub(crate) fn is_race(self) -> bool {
        matches!(self, Self::RaceLines(_) | Self::RaceGarbage(_))
    }

    pub(crate) fn is_dig(self) -> bool {
        matches!(self, Self::RaceGarbage(_))
    }

    pub(crate) fn is_duel(self) -> bool {
        matches!(self, Self::Outlast(_))
    }

    pub(crate) fn time_limit(self) -> Option<Micros> {
        if let Self::ScoreInTime(limit) = self { Some(limit) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dealing {
    /// Any piece in any of its orientations, all equally likely.
    AnyOrientation,
    /// Any piece, in its first orientation.
    AnyPiece,
    /// All seven, shuffled, again and again.
    Bag,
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
    /// By level, which rises every 10 lines.
    Rising,
    /// None, unless a level is asked for.
    OnRequest,
}

impl Gravity {
    pub(super) const LEVEL_ONE: Micros = LEVEL_INTERVALS[0] as Micros;

    /// The time to the next step, after the timer has made `steps` of them. 0 is an instant fall.
    pub(super) fn interval(self, steps: u64, level: u32) -> Option<Micros> {
        Some(match self {
            Self::Steady(interval) => interval,
            Self::Quickening { first, by, floor } => first.saturating_sub(by * steps).max(floor),
            Self::Rising | Self::OnRequest => LEVEL_INTERVALS
                .get(level.checked_sub(1)? as usize)
                .map_or(0, |&interval| interval.into()),
        })
    }
}
