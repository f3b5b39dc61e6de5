//! The Tetris Bot Protocol: JSON messages between a game and a bot, one to a line.

mod briefing;
mod forfeit;
mod lines;
mod parts;
mod player;
mod process;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::blocks::Kind;
use crate::text::Excerpt;
pub(crate) use briefing::news_of_move;
pub(crate) use forfeit::Forfeit;
pub(crate) use lines::messages;
pub(crate) use parts::{Grid, Move, Randomizer, Rules};
pub(crate) use player::{BotCommand, Player};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ToBot {
    Rules(Rules),
    Start(Start),
    Suggest,
    Play {
        #[serde(rename = "move")]
        played: Move,
    },
    NewPiece {
        piece: Kind,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Start {
    pub(crate) hold: Option<Kind>,
    /// The piece in play first.
    pub(crate) queue: Vec<Kind>,
    /// How many pieces in a row have cleared.
    pub(crate) combo: u32,
    pub(crate) back_to_back: bool,
    /// Our own addition: the length of that chain, under rules where it matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) chain: Option<u32>,
    pub(crate) board: Grid,
    pub(crate) randomizer: Option<Randomizer>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum FromBot {
    Info(Info),
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        /// Best first.
        moves: Vec<Move>,
        #[serde(skip_deserializing)]
        move_info: MoveInfo,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Info {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) author: String,
    pub(crate) features: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct MoveInfo {
    pub(crate) nodes: u64,
    pub(crate) depth: usize,
}

/// Why a line could not be read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LineError {
    TooLong,
    NotUtf8,
    /// Not a JSON object with a `type`. It holds the line.
    NotAMessage(String),
    /// A message of a known type with a field that is missing or wrong.
    Malformed {
        kind: String,
        problem: String,
    },
}

/// The message as a line, with its line end.
pub(crate) fn to_line(message: &impl Serialize) -> String {
    // Only a map whose keys are not strings can fail, and no message has one.
    serde_json::to_string(message).unwrap_or_default() + "\n"
}

fn from_line<Message: DeserializeOwned>(line: &str) -> Result<Message, LineError> {
    let value: Value = serde_json::from_str(line).unwrap_or_default();
    let kind = value["type"].as_str().ok_or_else(|| LineError::NotAMessage(line.to_owned()))?;
    Message::deserialize(&value)
        .map_err(|error| LineError::Malformed { kind: kind.to_owned(), problem: error.to_string() })
}

impl fmt::Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        /// A problem may quote a value of any length.
        const MOST_SHOWN: usize = 200;
        match self {
            Self::TooLong => write!(f, "a line of more than {} bytes", lines::MAX_LINE),
            Self::NotUtf8 => f.write_str("a line that is not UTF-8"),
            Self::NotAMessage(line) => {
                let line = line.replace(char::is_control, " ");
                write!(f, "a line that is not a JSON object with a type: {}", Excerpt(&line))
            }
            Self::Malformed { kind, problem } => {
                write!(f, "a malformed {kind} message: {problem:.MOST_SHOWN$}")
            }
        }
    }
}
