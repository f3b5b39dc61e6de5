//! What the app asks of IndexedDB, which it sees as four maps from text keys to values.

use super::{SaveKey, StorageError};
use crate::formats::history::Entry;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Store {
    /// From a history entry to its replay.
    Games,
    /// Games that are under way.
    Saves,
    /// Saves that could not be read.
    Unreadable,
    /// What has been worked out from the games.
    Figures,
}

impl Store {
    pub(crate) const ALL: [Self; 4] = [Self::Games, Self::Saves, Self::Unreadable, Self::Figures];

    pub(crate) fn name(self) -> &'static str {
        ["games", "saves", "unreadable", "figures"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Text(String),
    Bytes(Vec<u8>),
    List(Vec<Value>),
}

impl Value {
    /// Empty if it is not text, which every reader of text then refuses.
    pub(crate) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

/// All but `Put` concern every key that begins with their text.
#[derive(Debug, PartialEq)]
pub(crate) enum Operation {
    Put(Store, String, Value),
    Delete(Store, String),
    ReadKeys(Store, String),
    ReadValues(Store, String),
}

/// Operations that happen together or not at all.
#[derive(Debug)]
pub(crate) struct Transaction {
    /// It comes back with the answer.
    pub(crate) purpose: Purpose,
    pub(crate) operations: Vec<Operation>,
}

/// What each of the transaction's reads found, in the order of its keys.
pub(crate) type Answer = Result<Vec<Vec<Value>>, StorageError>;

#[derive(Debug)]
pub(crate) enum Purpose {
    /// With the copy in `localStorage`, if there was one.
    WriteSave {
        key: SaveKey,
        outdates: Option<String>,
    },
    ReleaseSave(SaveKey),
    /// With their entries.
    FileGames(Vec<String>),
    ListSaves,
    ReadSave,
    SetSaveAside {
        key: SaveKey,
        has_sound_copy: bool,
    },
    History(HistoryPurpose),
}

#[derive(Debug)]
pub(crate) enum HistoryPurpose {
    List,
    /// The saves alone.
    Unfinished,
    Game(Box<Entry>, GamePurpose),
    Export,
    /// With its number, since an import that was cancelled may still be answered.
    Import(u32),
    /// Likewise.
    Measure(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GamePurpose {
    Watch,
    Review,
    Resume,
    Delete,
}
