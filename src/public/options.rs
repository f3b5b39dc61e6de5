//! How a game begins.

use std::fmt;

use super::fumen::Page;
use super::piece::Piece;
use super::rules::Rules;
use crate::blocks::{self, SetupError};
use crate::engine::{GameMode, GameSpec};

/// A game for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// The tutorial's game: one way to turn, no hold, and a steady fall.
    #[default]
    Classic,
    /// Like Classic, but ever faster, and with no hard drop or preview.
    Rush,
    /// Like Classic, on 18 rows and with no preview.
    Compact,
    /// Like Classic, on a field of 20 by 30.
    Wide,
    /// 150 lines for score, at a rising speed.
    Marathon,
    /// 40 lines against the clock.
    Sprint,
    /// Two minutes for score.
    Ultra,
    /// 10 rows of garbage against the clock.
    Dig,
    /// No gravity and no goal.
    Practice,
    /// The rules bring their own goal.
    Custom,
    /// The rules of the 8-bit console game.
    Retro,
    /// The rules of the arcade game.
    Master,
}

/// What [`Game::new`](crate::Game::new) begins from, and checks.
///
/// ```
/// use fourfall::{Game, Mode, Options};
///
/// let options = Options::new(Mode::Sprint).seed(7).goal(20).queue("TIL");
/// assert!(Game::new(options.clone().board("###...####/####.#####")).is_ok());
///
/// let error = Game::new(options.board("###")).unwrap_err();
/// assert_eq!(error.option(), "board");
/// assert_eq!(error.to_string(), "board: row 1 has 3 cells, but this mode is 10 wide");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Options {
    mode: Mode,
    chosen: blocks::Options,
}

/// An option is malformed, out of range, or not one that the mode has.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionError(pub(super) SetupError);

impl Mode {
    fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Rush => "rush",
            Self::Compact => "compact",
            Self::Wide => "wide",
            Self::Marathon => "marathon",
            Self::Sprint => "sprint",
            Self::Ultra => "ultra",
            Self::Dig => "dig",
            Self::Practice => "practice",
            Self::Custom => "custom",
            Self::Retro => "retro",
            Self::Master => "master",
        }
    }
}

impl Options {
    /// The mode as it is usually played, with the seed 0.
    pub fn new(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    /// One seed always deals the same pieces and garbage.
    pub fn seed(mut self, seed: u32) -> Self {
        self.chosen.seed = seed;
        self
    }

    /// For Marathon, Sprint, Ultra, Dig, Practice and Custom.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.chosen.rules = Some(rules.0);
        self
    }

    /// The letters of pieces to deal before the seed's: `"TIL"`.
    pub fn queue(mut self, letters: &str) -> Self {
        self.chosen.queue = letters.to_owned();
        self
    }

    /// Settled rows down to the floor, with `/` between them. `.` is empty, and `#` or a piece's
    /// letter is filled.
    pub fn board(mut self, rows: &str) -> Self {
        self.chosen.board = rows.to_owned();
        self
    }

    /// The piece in hold, under rules that have one.
    pub fn hold(mut self, piece: Option<Piece>) -> Self {
        self.chosen.hold = piece.map(Piece::kind);
        self
    }

    /// Sets the board, the hold and the queue to those of a fumen's page.
    pub fn page(self, page: &Page) -> Self {
        self.hold(page.hold).board(&page.board).queue(&page.queue)
    }

    /// Lines to clear in Marathon, Sprint and Dig: 1 to 10,000. In Marathon, `u32::MAX` is endless.
    pub fn goal(mut self, lines: u32) -> Self {
        self.chosen.goal = Some(lines);
        self
    }

    /// The first level: 1 to 20 in Marathon, and 0 to 19 in Retro. In Practice it turns gravity on.
    pub fn level(mut self, level: u32) -> Self {
        self.chosen.level = Some(level);
        self
    }

    pub(super) fn into_spec(self) -> Result<GameSpec, SetupError> {
        let mode = blocks::Mode::named(self.mode.name())?;
        if self.chosen.rules.is_some() && !mode.takes_rules() {
            return Err(SetupError::NotInMode("rules", mode.name));
        }
        Ok(GameSpec { mode: GameMode::Blocks(mode), options: self.chosen })
    }
}

impl OptionError {
    /// The one at fault: `rules`, `queue`, `board`, `goal` or `level`.
    pub fn option(&self) -> &'static str {
        self.0.key()
    }
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for OptionError {}
