//! Other games' files, and what is made of them. The page is built without their readers.

#[cfg(any(feature = "cli", feature = "worker"))]
pub(crate) mod tetrio;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::has_no_width;

/// In bytes: some twenty times a long match.
pub(crate) const LONGEST_FILE: usize = 40_000_000;
const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Foreign {
    Game(ForeignGame),
    Settings(ForeignSettings),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ForeignGame {
    /// In milliseconds since 1970.
    pub(crate) date: Option<u64>,
    /// One for each player.
    pub(crate) views: Vec<View>,
    /// Counted from 1.
    pub(crate) inexact_rounds: Vec<u32>,
}

/// The game with one player on the first board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    pub(crate) name: String,
    /// `None` in a solo game.
    pub(crate) wins: Option<u32>,
    pub(crate) replay: String,
}

/// By the names of our settings and bindings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ForeignSettings {
    pub(crate) handling: Vec<(String, String)>,
    pub(crate) keys: Vec<(String, Vec<String>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Refusal {
    /// It is JSON, and none of these files.
    Unknown,
    CutOff,
    /// With what is wrong, and where.
    Damaged(String),
    TooLong,
    OldLayout,
    /// With the option and its value.
    Unsupported(String),
}

/// No format of our own begins like this.
pub(crate) fn is_json(text: &str) -> bool {
    text.trim_start_matches(|it: char| it.is_whitespace() || has_no_width(it)).starts_with('{')
}

impl Refusal {
    fn unsupported(what: &str) -> Self {
        Self::Unsupported(what.chars().take(LONGEST_NAME).collect())
    }

    /// A reader's words may quote much of the file, and end with the place.
    fn damaged(words: &str) -> Self {
        let skipped = words.chars().count().saturating_sub(2 * LONGEST_NAME);
        Self::Damaged(words.chars().skip(skipped).collect())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("TETR.IO file: ")?;
        match self {
            Self::Unknown => f.write_str("this JSON holds no game"),
            Self::CutOff => f.write_str("it is cut off"),
            Self::Damaged(cause) => write!(f, "it is damaged: {}", cause.escape_debug()),
            Self::TooLong => write!(f, "it is too long; the limit is {LONGEST_FILE} bytes"),
            Self::OldLayout => {
                f.write_str("its layout, with endcontext, is from 2022 and not supported")
            }
            Self::Unsupported(what) => {
                write!(f, "not supported: {}", what.replace(char::is_control, " "))
            }
        }
    }
}
