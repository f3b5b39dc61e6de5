//! Replays: a game as its start and its timed inputs.

mod coder;
mod feed;
mod model;
mod playback;
mod start;
mod start_texts;
mod stored_input;
mod stream;
mod text;

use std::fmt;

use crate::engine::{Engine, Totals};
use crate::time::Micros;
pub(crate) use feed::Feed;
pub(crate) use playback::Playback;
use start_texts::Stream;
pub(crate) use stream::{Reader, Writer};
pub(crate) use text::ENVELOPE;

/// The layout of the bytes.
const FORMAT_VERSION: u8 = 3;
/// Only a room's match differs in the later one, and a page that is not yet updated can open this.
const FORMAT_OUTSIDE_ROOMS: u8 = 2;
/// How inputs play out. Any change to that raises this, and keeps the old rules for old replays.
const RULES_VERSION: u8 = 4;
/// Only a solo game that has taken garbage needs the later one.
const USUAL_RULES: u8 = 3;

/// Some 300,000 pieces of human play.
pub(crate) const MAX_INPUTS: u32 = 2_000_000;
/// Room for that many inputs, however irregular their times.
pub(crate) const MAX_TEXT: usize = 16_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Replay {
    /// How the game stood when it was recorded.
    pub(crate) result: Totals,
    /// Those of the format and of the rules.
    versions: [u8; 2],
    inputs: u32,
    stream: Stream,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReplayError {
    NotAReplay,
    CutOff,
    Damaged,
    Newer,
    TooLong,
    /// It does far more than any play that fits in its length.
    TooMuchWork,
    /// It plays to another result than the one it carries.
    Mismatch {
        recorded: Totals,
        played: Totals,
    },
}

impl Replay {
    /// Greater for the later of two replays of one game.
    pub(crate) fn progress(&self) -> (Micros, u32) {
        (self.result.time, self.inputs)
    }

    /// Reads on in the texts of its start, which playing it would else do in one go. True once
    /// they are read.
    pub(crate) fn read_start(&self, most_letters: usize) -> bool {
        self.stream.with_texts(|texts| texts.read(most_letters))
    }

    /// Whether it is `earlier`, or was played on from where that ends.
    pub(crate) fn goes_on_from(&self, earlier: &Self) -> bool {
        let (Ok((own_spec, mut own)), Ok((spec, mut other))) =
            (Reader::new(self), Reader::new(earlier))
        else {
            return false;
        };
        let mut is_alike = own_spec == spec && self.result.time >= earlier.result.time;
        while is_alike {
            match (own.read(), other.read()) {
                (Ok(next), Ok(None)) => {
                    return next.is_none_or(|(time, _)| time >= earlier.result.time);
                }
                (own, other) => is_alike = own.is_ok() && own == other,
            }
        }
        false
    }

    pub(crate) fn inputs(&self) -> u32 {
        self.inputs
    }

    pub(crate) fn stream_length(&self) -> usize {
        self.stream.len()
    }

    /// Whether a game played from this replay came to the recorded result.
    pub(crate) fn check(&self, engine: &Engine) -> Result<(), ReplayError> {
        let (recorded, played) = (self.result, engine.totals());
        if recorded == played { Ok(()) } else { Err(ReplayError::Mismatch { recorded, played }) }
    }

    /// The replay whose stream is `prefix` and then this one's. See `Writer::replay_after`.
    pub(crate) fn with_prefix(self, prefix: &[u8]) -> Self {
        Self { stream: [prefix, &self.stream].concat()[..].into(), ..self }
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("replay: ")?;
        match self {
            Self::NotAReplay => {
                f.write_str("this is not a Fourfall replay, which starts with \"FF\"")
            }
            Self::CutOff => f.write_str("it is cut off"),
            Self::Damaged => f.write_str("it is damaged"),
            Self::Newer => f.write_str("it is from a newer version of Fourfall"),
            Self::TooLong => write!(
                f,
                "it is too long; the limits are {MAX_INPUTS} inputs and {MAX_TEXT} characters"
            ),
            Self::TooMuchWork => f.write_str("it does far more than any play of its length"),
            Self::Mismatch { recorded, played } => {
                write!(f, "mismatch: it records {recorded}, but plays to {played}")
            }
        }
    }
}
