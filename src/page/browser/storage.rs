//! `localStorage`, for the app.

use web_sys::Storage;

use super::dom;
use crate::app::storage::{LocalStorage, StorageError};

pub(crate) struct BrowserStorage;

/// Even asking for it fails where the player has blocked it.
fn storage() -> Result<Storage, StorageError> {
    dom::window().local_storage().ok().flatten().ok_or(StorageError::Unavailable)
}

impl LocalStorage for BrowserStorage {
    fn get(&self, key: &str) -> Result<Option<String>, StorageError> {
        storage()?.get_item(key).or(Err(StorageError::Unavailable))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), StorageError> {
        storage()?.set_item(key, value).or(Err(StorageError::Unavailable))
    }

    fn remove(&mut self, key: &str) -> Result<(), StorageError> {
        storage()?.remove_item(key).or(Err(StorageError::Unavailable))
    }

    fn keys(&self) -> Result<Vec<String>, StorageError> {
        let storage = storage()?;
        Ok(js_sys::Object::keys(&storage).iter().filter_map(|key| key.as_string()).collect())
    }
}
