//! Rules as a value.

use std::fmt;
use std::str::FromStr;

use crate::blocks::rules::presets::{LEAGUE, STANDARD};
use crate::blocks::{self, rules};

/// The rules of a modern mode: its field, kicks, spins, timing, scoring and attack.
///
/// They parse from, and display as, the text that the page's form of rules puts in a link.
///
/// ```
/// use fourfall::{Game, Mode, Options, Rules};
///
/// let narrow: Rules = "league_width-6_hold-off".parse()?;
/// let game = Game::new(Options::new(Mode::Sprint).rules(narrow))?;
/// assert_eq!(game.width(), 6);
/// assert_eq!(Rules::LEAGUE.to_string(), "league");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Rules(pub(crate) blocks::Rules);

/// The text of some rules names an unknown preset or setting, or values that cannot be played.
#[derive(Clone, Debug, PartialEq)]
pub struct RulesError(rules::RulesError);

impl Rules {
    /// SRS, seven-piece bags, hold, T-spins, and the usual table of attack.
    pub const STANDARD: Self = Self(STANDARD);
    /// Those of ranked play on TETR.IO, with spins of every piece and surges.
    pub const LEAGUE: Self = Self(LEAGUE);
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        blocks::Rules::parse(text).map(Self).map_err(RulesError)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0.to_text())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.0.to_text()).finish()
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "rules: {}", self.0)
    }
}

impl std::error::Error for RulesError {}
