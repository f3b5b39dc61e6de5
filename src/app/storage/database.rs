//! What the app asks of IndexedDB, which it sees as three maps from text keys to values.

use super::{SaveKey, StorageError};
use crate::engine::GameMode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Store {
    /// From a history entry to its replay.
    Games,
    /// Games that are under way.
    Saves,
    /// Saves that could not be read.
    Unreadable,
}

impl Store {
    pub(crate) const ALL: [Self; 3] = [Self::Games, Self::Saves, Self::Unreadable];

    pub(crate) fn name(self) -> &'static str {
        ["games", "saves", "unreadable"][self as usize]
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

/// What the transaction's reads found, one after another, each in the order of its keys.
pub(crate) type Answer = Result<Vec<Value>, StorageError>;

#[derive(Debug)]
pub(crate) enum Purpose {
    WriteSave(SaveKey),
    RetireSave { key: SaveKey, is_for_history: bool },
    ListSaves,
    ReadSave,
    SetSaveAside { key: SaveKey, has_sound_copy: bool },
    History(HistoryPurpose),
}

#[derive(Debug)]
pub(crate) enum HistoryPurpose {
    List,
    Watch,
    Review(GameMode),
    Export,
    /// Finds which of a backup's games are here already.
    CompareBackup(Box<Import>),
    AddGames(Box<Import>),
}

/// A backup on its way in.
#[derive(Debug)]
pub(crate) struct Import {
    /// Entries and their replays.
    pub(crate) games: Vec<(String, String)>,
    pub(crate) values: Vec<(String, String)>,
    pub(crate) counts: ImportCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ImportCounts {
    pub(crate) added: u32,
    pub(crate) known: u32,
    pub(crate) skipped: u32,
}
