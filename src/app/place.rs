//! Where the player can be, as a value with an address.

use std::fmt::Display;

/// The name of a page, and perhaps `=` and what it shows: `home`, `history=sprint.40`, `lesson=7.2`.
/// That text is the fragment of its address. Only a game and a room are named by the query instead.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place(String);

/// Its subject is a query, such as `mode=sprint&goal=20`. With none, it is the last mode played.
/// A `#` and the key of a save may follow, which no address shows.
pub(crate) const GAME: &str = "game";
pub(crate) const ROOM: &str = "room";
/// Those of a game. Apart from a room's, any others in a query are someone else's.
pub(crate) const PARAMETERS: [&str; 7] =
    ["mode", "rules", "seed", "queue", "goal", "level", "speed"];

/// A longer replay or fumen is not put in an address.
pub(crate) const LONGEST_SUBJECT: usize = 200_000;

impl Place {
    pub(crate) fn new(page: &str, subject: impl Display) -> Self {
        Self(format!("{page}={subject}"))
    }

    pub(crate) fn page(&self) -> &str {
        self.0.split_once('=').map_or(&self.0, |(page, _)| page)
    }

    pub(crate) fn subject(&self) -> &str {
        self.0.split_once('=').map_or("", |(_, subject)| subject)
    }

    pub(crate) fn as_text(&self) -> &str {
        &self.0
    }

    /// What follows the `?` of its address. `None` if it is named by the fragment.
    pub(crate) fn query(&self) -> Option<&str> {
        match self.page() {
            GAME => self.subject().split('#').next(),
            ROOM => Some(self.as_text()),
            _ => None,
        }
    }
}

impl From<&str> for Place {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}
