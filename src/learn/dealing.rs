//! How the page asks the worker for an exercise, and what it gets. Nothing here is stored.

use serde::{Deserialize, Serialize};

use crate::aim::Aim;
use crate::formats::exercise::Exercise;
use crate::formats::situation::Situation;
use crate::moves::Placement;
use crate::review::report::Habit;

/// Numbers count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Source {
    Lesson {
        lesson: u8,
        step: u8,
    },
    Opener {
        opener: u8,
        bag: u8,
        is_mirrored: bool,
    },
    Puzzle {
        /// The name of its goal, or empty for any.
        theme: String,
        /// With `None`, one that suits the player.
        number: Option<u32>,
    },
    /// A puzzle that was made from a seed, with its rating. `theme` is as it was asked for.
    Made {
        theme: String,
        puzzle: Box<(Exercise, u32)>,
    },
    /// The next puzzle of a three-minute run.
    Run(Run),
    /// With the days since 1970.
    Daily(u32),
    ClearDrill,
    /// A picture to build, such as a fumen's.
    Picture(String),
    Given(Box<Exercise>),
    /// A position in which the player went wrong. One that is due has come back on a later day.
    Mistake {
        situation: Box<Situation>,
        is_due: bool,
    },
    /// A position in the drill of a habit: one of the player's own, or else one that was made.
    Habit {
        habit: Habit,
        situation: Box<Situation>,
        is_own: bool,
    },
    /// Is dealt as `Habit`.
    Trap(Habit, Aim),
}

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) solved: u32,
    pub(crate) missed: u32,
    pub(crate) ms_left: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Order {
    pub(crate) source: Source,
    pub(crate) seed: u32,
    /// The player's, which a puzzle is chosen to suit.
    pub(crate) rating: u32,
    /// By number. Any other puzzle comes before them.
    pub(crate) puzzles_seen: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dealt {
    /// What would deal it again: an opener's mirror, if only that suits the bag, or what has been made.
    pub(crate) source: Source,
    pub(crate) exercise: Exercise,
    /// From a short search. `Unknown` is worth a full one.
    pub(crate) solution: Solution,
    /// Whether its lesson or its opener goes on after it.
    pub(crate) has_sequel: bool,
    pub(crate) puzzle: Option<RatedPuzzle>,
}

impl Dealt {
    pub(super) fn new(source: Source, exercise: Exercise, solution: Solution) -> Self {
        Self { source, exercise, solution, has_sequel: false, puzzle: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RatedPuzzle {
    /// Its line among the released ones. For one that was made, it is far higher, and follows from the puzzle.
    pub(crate) number: u32,
    pub(crate) rating: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Solution {
    /// From the start of the exercise, with as many of the player's moves as can be kept.
    Line(Vec<Placement>),
    None,
    /// The search does not know the rules, or has run out of nodes.
    Unknown,
}
