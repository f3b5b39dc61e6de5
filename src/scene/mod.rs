//! A fumen, a study, an exercise or a replay as numbered steps, each with a scene to draw. Pictures
//! and the embedded board both begin here.

mod line;
mod recorded;
mod still;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod tests;

use std::ops::RangeInclusive;

use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{Position, Seat, SetupError};
use crate::formats::exercise::Exercise;
use crate::formats::fumen::{Fumen, FumenError};
use crate::formats::replay::ReplayError;
use crate::formats::sealed::SealError;
use crate::formats::study::StudyError;
use crate::reader::{Found, Kind};
use crate::study::{StepId, Study, TITLE, chapter};
use crate::time::Micros;
pub(crate) use line::Line;
pub(crate) use recorded::{Pace, Recorded};
pub(crate) use still::{Crop, MOST_IN_DIAGRAM, Scene, Still, preview_of};

pub(crate) enum Steps {
    /// A fumen's steps are its pages, from 1. A study's are those of one line, from 0.
    Line(Box<Line>),
    /// Its steps are the pieces that one player has placed, from 0.
    Recorded(Box<Recorded>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ReadError {
    /// It is of a kind that has no board to show.
    OtherKind(Kind),
    Fumen(FumenError),
    Replay(ReplayError),
    Study(StudyError),
    Exercise(SealError),
    Board(SetupError),
}

impl Steps {
    /// At the step that a study's link names, and otherwise at the first.
    pub(crate) fn read(Found { kind, text }: Found) -> Result<Self, ReadError> {
        let after = |name| text.split_once(name).map(|(_, it)| it);
        let code = text.split('&').next().unwrap_or_default();
        let line = match kind {
            Kind::Replay | Kind::Review => {
                let seat = after("&seat=").and_then(Seat::numbered).unwrap_or_default();
                let recorded = Recorded::read(code, seat).map_err(ReadError::Replay)?;
                return Ok(Self::Recorded(Box::new(recorded)));
            }
            Kind::Fumen => Line::of_fumen(&Fumen::read(&text).map_err(ReadError::Fumen)?),
            Kind::Study => {
                let step = after("&step=").and_then(|it| it.parse().ok()).map_or(TITLE, StepId);
                Line::new(Study::from_text(code).map_err(ReadError::Study)?, step)
            }
            Kind::Exercise => {
                Line::of_exercise(Exercise::from_link(&text).map_err(ReadError::Exercise)?)
            }
            Kind::Board => {
                Position::with_board(STANDARD, &text).map_err(ReadError::Board)?;
                Line::new(Study::of_line([chapter(STANDARD, text)]), TITLE)
            }
            _ => return Err(ReadError::OtherKind(kind)),
        };
        Ok(Self::Line(Box::new(line)))
    }

    pub(crate) fn all(&self) -> RangeInclusive<usize> {
        match self {
            Self::Line(line) => line.steps(),
            Self::Recorded(recorded) => 0..=recorded.last_step(),
        }
    }

    pub(crate) fn step(&self) -> usize {
        match self {
            Self::Line(line) => line.step(),
            Self::Recorded(recorded) => recorded.step(),
        }
    }

    /// To the nearest that there is.
    pub(crate) fn seek(&mut self, step: usize) {
        let step = step.clamp(*self.all().start(), *self.all().end());
        match self {
            Self::Line(line) => line.seek(step),
            Self::Recorded(recorded) => recorded.seek(step),
        }
    }

    pub(crate) fn scene(&self) -> Scene {
        match self {
            Self::Line(line) => line.scene(),
            Self::Recorded(recorded) => recorded.scene(),
        }
    }

    /// How long this scene lasts when they play by themselves. `None` once they have come to that step.
    pub(crate) fn wait(&self, pace: Pace) -> Option<Micros> {
        match self {
            Self::Line(line) => (line.step() < pace.until).then_some(line::STEP_TIME),
            Self::Recorded(recorded) => recorded.wait(pace),
        }
    }

    /// To the scene that comes after that wait.
    pub(crate) fn advance(&mut self, pace: Pace) {
        match self {
            Self::Line(_) => self.seek(self.step() + 1),
            Self::Recorded(recorded) => recorded.advance(pace),
        }
    }
}
