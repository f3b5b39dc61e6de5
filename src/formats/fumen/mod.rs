//! Fumen v115, the text in which players share positions.

mod field;
mod read;
mod write;

use std::fmt;

use crate::blocks::{Kind, Options};
pub(crate) use read::{is_fumen, read};
pub(crate) use write::{write_game, write_position};

pub(crate) const MAX_TEXT: usize = 1_000_000;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A comment holds printable ASCII, four characters to five digits.
const COMMENT_BASE: u32 = 96;

const RISES: u32 = 1;
const MIRRORS: u32 = 2;
const GUIDELINE_COLOURS: u32 = 4;
const HAS_COMMENT: u32 = 8;
const DOES_NOT_LOCK: u32 = 16;

/// One page, as a position to play from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Page {
    /// As the `board` option writes it.
    pub(crate) board: String,
    pub(crate) hold: Option<Kind>,
    /// The current piece first.
    pub(crate) queue: String,
    /// How many pages the fumen has.
    pub(crate) count: u32,
}

impl Page {
    pub(crate) fn options(self) -> Options {
        Options { board: self.board, hold: self.hold, queue: self.queue, ..Options::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FumenError {
    NotAFumen,
    Version110,
    OtherVersion,
    CutOff,
    Malformed,
    TooLong,
    NotTenWide,
    TooTall,
}

impl fmt::Display for FumenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fumen: ")?;
        f.write_str(match self {
            Self::NotAFumen => "this is not a fumen, which starts with \"v115@\"",
            Self::Version110 => {
                "this is the older v110; open it in a fumen editor and copy it as v115"
            }
            Self::OtherVersion => "this is an older or newer version than v115",
            Self::CutOff => "it is cut off",
            Self::Malformed => "it is malformed",
            Self::TooLong => "it is too long; the limit is 1000000 characters",
            Self::NotTenWide => "it holds only boards that are 10 wide",
            Self::TooTall => "it holds only 23 rows, and this game goes higher",
        })
    }
}
