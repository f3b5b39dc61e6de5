//! What ends a game well, and what its result is.

use crate::time::{Micros, SECOND};

/// The target of a game that has no end but losing.
pub(crate) const ENDLESS: u32 = u32::MAX;
pub(crate) const MAX_GOAL: u32 = 10_000;
pub(crate) const MAX_ROUNDS: u32 = 99;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Goal {
    pub(crate) kind: GoalKind,
    /// Lines, rows, seconds, pieces or rounds, where the kind counts any.
    pub(crate) target: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GoalKind {
    /// To score until the game is lost.
    Score,
    ScoreInLines,
    ScoreInTime,
    ScoreInPieces,
    ScoreToTopLevel,
    RaceLines,
    RaceGarbage,
    /// To clear garbage that never runs out.
    Dig,
    Survive,
    /// To win rounds against a second board.
    Outlast,
}

/// What a result is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Score,
    /// The only one where less is better.
    TimeTaken,
    TimeSurvived,
    RowsDug,
    BotLevel,
}

impl Goal {
    pub(crate) const fn of(kind: GoalKind, target: u32) -> Self {
        Self { kind, target }
    }

    pub(crate) fn measure(self) -> Measure {
        match self.kind {
            GoalKind::RaceLines | GoalKind::RaceGarbage => Measure::TimeTaken,
            GoalKind::Survive => Measure::TimeSurvived,
            GoalKind::Dig => Measure::RowsDug,
            GoalKind::Outlast => Measure::BotLevel,
            _ => Measure::Score,
        }
    }

    pub(crate) fn is_race(self) -> bool {
        self.measure() == Measure::TimeTaken
    }

    /// Whether the field is kept full of garbage, and only that counts.
    pub(crate) fn is_dig(self) -> bool {
        matches!(self.kind, GoalKind::RaceGarbage | GoalKind::Dig)
    }

    pub(crate) fn is_duel(self) -> bool {
        self.kind == GoalKind::Outlast
    }

    pub(crate) fn has_target(self) -> bool {
        self.lines().is_some() || self.time_limit().is_some() || self.pieces().is_some()
    }

    /// `None` where no number of lines ends the game.
    pub(crate) fn lines(self) -> Option<u32> {
        let counts_lines = self.is_race() || self.kind == GoalKind::ScoreInLines;
        (counts_lines && self.target != ENDLESS).then_some(self.target)
    }

    pub(crate) fn pieces(self) -> Option<u32> {
        (self.kind == GoalKind::ScoreInPieces).then_some(self.target)
    }

    pub(crate) fn time_limit(self) -> Option<Micros> {
        (self.kind == GoalKind::ScoreInTime).then(|| Micros::from(self.target) * SECOND)
    }
}
