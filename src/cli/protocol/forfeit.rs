//! The ways to lose a game without playing it out.

use std::fmt;
use std::process::ExitStatus;

use super::{LineError, Move};
use crate::text::Excerpt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Forfeit {
    /// It holds the type of the message that did not come, and the last line that made no sense.
    Hung {
        wanted: &'static str,
        unreadable: Option<LineError>,
    },
    /// `None` if it closed its output and ran on.
    Died(Option<ExitStatus>),
    Refused(String),
    Garbled(LineError),
    NoMove,
    /// None of its moves can be played. It holds the first.
    Illegal(Move),
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hung { wanted, unreadable } => {
                write!(f, "it hung: no {wanted} message came within the timeout")?;
                unreadable.iter().try_for_each(|error| write!(f, ", only {error}"))
            }
            Self::Died(Some(status)) => write!(f, "it died ({status})"),
            Self::Died(None) => f.write_str("it died or closed its output"),
            Self::Refused(reason) => write!(f, "it sent the error {}", Excerpt(reason)),
            Self::Garbled(error) => write!(f, "it sent {error}"),
            Self::NoMove => f.write_str("it suggested no move"),
            Self::Illegal(first) => write!(f, "it suggested only illegal moves, first {first}"),
        }
    }
}
