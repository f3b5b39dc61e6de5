//! The copies of one game.
//!
//! A game keeps the date of its id wherever it goes, and gets a higher salt whenever it is stored
//! anew. Of two copies with one date, one is outdated if the other goes on from it. Two that have
//! both been played on are two games.
//!
//! A match from another game's file is one game too, and is kept as that of one of its players.

use super::{Operation, SaveKey, Store, Value, Values, reviews, saves, waiting};
use crate::blocks::{PlayKind, Seat};
use crate::engine::GameMode;
use crate::formats::history::{Entry, GameId};
use crate::formats::replay::Replay;

/// Every pair is compared. More games than this with one date are taken to be different ones.
pub(crate) const MOST_COPIES: usize = 24;

/// A replay with more inputs than these allow is no person's, and is not compared either.
const FREE_INPUTS: usize = 1000;
const INPUTS_A_BYTE: usize = 20;

/// Where a copy of a game is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StoredGame {
    InHistory(Box<Entry>),
    Saved(SaveKey),
}

pub(crate) struct GameCopy {
    pub(crate) game: StoredGame,
    pub(crate) replay: Replay,
}

impl From<Entry> for StoredGame {
    fn from(entry: Entry) -> Self {
        Self::InHistory(Box::new(entry))
    }
}

impl StoredGame {
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        SaveKey::from_text(text).map(Self::Saved).or_else(|| Entry::from_text(text).map(Self::from))
    }

    /// Its key in its store.
    pub(crate) fn to_text(&self) -> String {
        match self {
            Self::InHistory(entry) => entry.to_text(),
            Self::Saved(key) => key.to_text(),
        }
    }

    pub(crate) fn id(&self) -> GameId {
        match self {
            Self::InHistory(entry) => entry.id,
            Self::Saved(key) => key.id,
        }
    }

    pub(crate) fn mode(&self) -> GameMode {
        match self {
            Self::InHistory(entry) => entry.ranking.mode,
            Self::Saved(key) => key.mode,
        }
    }

    pub(crate) fn with_id(mut self, id: GameId) -> Self {
        match &mut self {
            Self::InHistory(entry) => entry.id = id,
            Self::Saved(key) => key.id = id,
        }
        self
    }

    pub(crate) fn reading(&self) -> Operation {
        Operation::ReadValues(self.store(), self.to_text())
    }

    /// `records` is what `reading` has found. `None` if it is gone.
    pub(crate) fn replay(&self, records: &[Value], values: &mut Values) -> Option<String> {
        match self {
            Self::InHistory(entry) => {
                let stored = records.first().map(|it| it.text().to_owned());
                stored.or_else(|| waiting::replay(entry, values))
            }
            Self::Saved(key) => {
                saves::latest(&saves::copies(*key, records, values))?.to_text().ok()
            }
        }
    }

    /// Whether they are one brought match, as two players had it. Its date and length are the file's.
    pub(crate) fn is_other_side_of(&self, other: &Self) -> bool {
        let (Self::InHistory(own), Self::InHistory(other)) = (self, other) else { return false };
        let is_brought = |it: &Entry| it.ranking.mode.kind() == PlayKind::Imported;
        [own, other].iter().all(|it| is_brought(it) && it.duel.is_some())
            && (own.id.date, own.time) == (other.id.date, other.time)
            && own != other
    }

    /// `None` for a save.
    pub(crate) fn entry(&self) -> Option<&Entry> {
        if let Self::InHistory(entry) = self { Some(entry) } else { None }
    }

    pub(crate) fn is_in_history(&self) -> bool {
        matches!(self, Self::InHistory(_))
    }

    pub(crate) fn storing(&self, replay: &str) -> Operation {
        Operation::Put(self.store(), self.to_text(), Value::Text(replay.to_owned()))
    }

    /// Takes it out of `localStorage`, and gives what takes it out of the database.
    pub(crate) fn remove(&self, values: &mut Values) -> Vec<Operation> {
        match self {
            Self::InHistory(entry) => waiting::remove(&entry.to_text(), values),
            Self::Saved(key) => values.remove(&key.local_copy()),
        }
        let own = [Operation::Delete(self.store(), self.to_text()), forget_figures(self.id())];
        own.into_iter().chain(reviews::forget(self.id())).collect()
    }

    fn store(&self) -> Store {
        if self.is_in_history() { Store::Games } else { Store::Saves }
    }

    pub(crate) fn seat(&self) -> Seat {
        if let Self::InHistory(entry) = self { entry.seat() } else { Seat::First }
    }
}

impl GameCopy {
    /// Whether all of `other` is in this one. Two seats of one match are two games.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        let most_inputs = FREE_INPUTS + INPUTS_A_BYTE * other.replay.stream_length();
        other.replay.inputs() as usize <= most_inputs
            && self.game.seat() == other.game.seat()
            && self.replay.goes_on_from(&other.replay)
    }

    /// Of two that are the same, every tab keeps the one that was stored later.
    pub(crate) fn outdates(&self, other: &Self) -> bool {
        let rank = |it: &Self| (it.replay.progress(), it.game.id(), it.game.is_in_history());
        rank(self) > rank(other) && self.holds(other)
    }
}

pub(crate) fn forget_figures(id: GameId) -> Operation {
    Operation::Delete(Store::Figures, id.to_text() + " ")
}

/// Those of the games that share their date with another, by that date.
pub(crate) fn families(mut games: Vec<StoredGame>) -> Vec<Vec<StoredGame>> {
    games.sort_by_key(StoredGame::id);
    let by_date = games.chunk_by(|a, b| a.id().date == b.id().date);
    by_date.filter(|it| (2..=MOST_COPIES).contains(&it.len())).map(<[_]>::to_vec).collect()
}
