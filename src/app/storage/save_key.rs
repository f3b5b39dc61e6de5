//! The name that a game under way is stored and locked by.

use super::values::Values;
use crate::engine::GameMode;
use crate::formats::history::GameId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SaveKey {
    pub(crate) mode: GameMode,
    pub(crate) id: GameId,
    pub(crate) is_seed_chosen: bool,
}

impl SaveKey {
    /// What the keys of the copies in `localStorage` begin with.
    pub(crate) const LOCAL: &str = "save.";

    /// What the key of the save that became this entry begins with.
    pub(crate) fn prefix_of(entry: &str) -> Option<String> {
        let (id, rest) = entry.split_once(' ')?;
        let (ranking, _) = rest.split_once(' ')?;
        Some(format!("{} {id} ", ranking.split(['.', '~']).next()?))
    }

    /// `<mode> <id> <seeded or random>`
    pub(crate) fn to_text(self) -> String {
        let seed = if self.is_seed_chosen { "seeded" } else { "random" };
        format!("{} {} {seed}", self.mode.name(), self.id.to_text())
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let (mode, rest) = text.split_once(' ')?;
        let (id, seed @ ("seeded" | "random")) = rest.split_once(' ')? else { return None };
        let (mode, id) = (GameMode::named(mode)?, GameId::from_text(id)?);
        Some(Self { mode, id, is_seed_chosen: seed == "seeded" })
    }

    /// The value that holds its copy in `localStorage`.
    pub(crate) fn local_copy(self) -> String {
        [Self::LOCAL, &self.to_text()].concat()
    }

    /// The value that is there while it is being opened. One that stays shows that it broke the page.
    pub(crate) fn opening_mark(self) -> String {
        format!("opening.{}", self.to_text())
    }

    /// The value that names the tab that has it, where there are no Web Locks.
    pub(crate) fn tab_mark(self) -> String {
        format!("held.{}", self.to_text())
    }

    /// The save that this tab last played in a mode.
    pub(crate) fn own(mode: GameMode, tab_values: &mut Values) -> Option<Self> {
        Self::from_text(&tab_values.read_text(&own_key(mode))?)
    }

    pub(crate) fn make_own(self, tab_values: &mut Values) {
        tab_values.write(&own_key(self.mode), &self.to_text());
        // Nothing is lost without it.
        tab_values.take_warnings();
    }
}

fn own_key(mode: GameMode) -> String {
    ["own.", mode.name()].concat()
}
