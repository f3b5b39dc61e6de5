//! The text in which players share positions.

use std::fmt;
use std::str::FromStr;

use super::piece::Piece;
use crate::formats::fumen::{self, FumenError};

/// Pages of a field that is 10 wide, in the text that players' editors and wikis use.
///
/// It parses from that text, alone, in a link or among words.
///
/// ```
/// use fourfall::{Fumen, Game, Mode, Options};
///
/// let fumen: Fumen = "https://fumen.zui.jp/?v115@vhFRQJUGJKJJvMJTNJGBJ".parse()?;
/// assert_eq!(fumen.page_count(), 6);
///
/// let page = fumen.page(1).unwrap();
/// assert_eq!((&*page.board, &*page.queue), ("...IIII...", "ZLSOJ"));
///
/// let game = Game::new(Options::new(Mode::Practice).page(&page))?;
/// assert_eq!(game.fumen()?.page(0).unwrap().board, page.board);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Fumen(fumen::Fumen);

/// One page of a [`Fumen`], before its own piece is placed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// Rows as [`Options::board`](crate::Options::board) takes them, with any that are full.
    pub board: String,
    /// The held piece, if its comment names one.
    pub hold: Option<Piece>,
    /// The letters of the pieces that its comment deals, or else of those that the fumen places from here on.
    pub queue: String,
    /// Without the pieces that it deals.
    pub comment: String,
}

impl Fumen {
    /// It is 1 at the least.
    pub fn page_count(&self) -> usize {
        self.0.pages as usize
    }

    /// They count from 0. This reads all the pages before it.
    pub fn page(&self, index: usize) -> Option<Page> {
        let page = (index < self.page_count()).then(|| self.0.page(index as u32))?;
        Some(Page {
            board: page.picture(),
            hold: page.hold.map(Piece::of),
            queue: page.queue,
            comment: page.words,
        })
    }
}

impl Eq for Fumen {}

impl FromStr for Fumen {
    type Err = FumenError;

    fn from_str(text: &str) -> Result<Self, FumenError> {
        fumen::Fumen::read(text).map(Self)
    }
}

impl fmt::Display for Fumen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.to_text())
    }
}

impl fmt::Debug for Fumen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Fumen").field(&self.0.to_text()).finish()
    }
}
