//! Fumen, the text in which players share positions.

mod comment;
mod field;
mod page;
mod read;
mod write;

use std::fmt;

pub(crate) use comment::QUIZ;
pub(crate) use page::DrawnPage;
pub(crate) use read::{Fumen, find};
pub(crate) use write::{
    PageWriter, has_width_of, write_game, write_picture, write_position, write_rows,
};

pub(crate) const MAX_TEXT: usize = 1_000_000;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A comment holds printable ASCII, four characters to five digits.
const COMMENT_BASE: u32 = 96;

const RISES: u32 = 1;
const MIRRORS: u32 = 2;
const GUIDELINE_COLOURS: u32 = 4;
const HAS_COMMENT: u32 = 8;
const DOES_NOT_LOCK: u32 = 16;

/// Why a fumen cannot be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FumenError {
    /// The text has nothing like `v115@` in it.
    NotAFumen,
    /// Its version is neither v115 nor v110.
    OtherVersion,
    /// It ends in the middle of a page.
    CutOff,
    /// It has what no fumen can.
    Malformed,
    /// It has over a million characters.
    TooLong,
    /// The game's field is not 10 wide.
    NotTenWide,
    /// The game's stack is over 23 rows high.
    TooTall,
}

impl std::error::Error for FumenError {}

impl fmt::Display for FumenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fumen: ")?;
        f.write_str(match self {
            Self::NotAFumen => "this is not a fumen, which starts with \"v115@\"",
            Self::OtherVersion => "this is of another version than v115 and v110",
            Self::CutOff => "it is cut off",
            Self::Malformed => "it is malformed",
            Self::TooLong => "it is too long; the limit is 1000000 characters",
            Self::NotTenWide => "it holds only boards that are 10 wide",
            Self::TooTall => "it holds only 23 rows, and this game goes higher",
        })
    }
}
