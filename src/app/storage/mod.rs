//! What the browser keeps for us. `docs/formats.md` lists the keys and the stores.

pub(crate) mod database;
pub(crate) mod records;
mod save_key;
mod values;

pub(crate) use save_key::SaveKey;
pub(crate) use values::{LocalStorage, Values};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StorageError {
    /// Blocked, full or closed.
    Unavailable,
    /// A newer version of the game has changed the database.
    Newer,
}

impl StorageError {
    /// The key of the string that explains it.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Unavailable => "storage.unavailable",
            Self::Newer => "storage.newer",
        }
    }
}
