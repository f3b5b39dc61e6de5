//! The seven pieces.

use std::fmt;

use crate::blocks::Kind;

/// One of the seven pieces. It displays as its letter.
///
/// ```
/// use fourfall::Piece;
///
/// assert_eq!(Piece::from_letter('t'), Some(Piece::T));
/// assert_eq!(String::from_iter(Piece::ALL.map(Piece::letter)), "IJLOSTZ");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is named by the letter that it looks like")]
pub enum Piece {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Piece {
    /// In alphabetical order.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    /// Its name, as a capital.
    pub fn letter(self) -> char {
        self.kind().letter()
    }

    /// Takes either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Kind::from_letter(letter).map(Self::of)
    }

    pub(crate) fn of(kind: Kind) -> Self {
        Self::ALL[kind as usize]
    }

    pub(crate) fn kind(self) -> Kind {
        Kind::ALL[self as usize]
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(f)
    }
}
