//! `localStorage` and `sessionStorage`, for the app.

use wasm_bindgen::JsValue;
use web_sys::{Storage, Window};

use crate::app::storage::{LocalStorage, StorageError};
use crate::dom;

pub(crate) struct BrowserStorage(pub(crate) fn(&Window) -> Result<Option<Storage>, JsValue>);

impl BrowserStorage {
    /// Even asking for it fails where the player has blocked it.
    fn open(&self) -> Result<Storage, StorageError> {
        (self.0)(&dom::window()).ok().flatten().ok_or(StorageError::Unavailable)
    }
}

impl LocalStorage for BrowserStorage {
    fn get(&self, key: &str) -> Result<Option<String>, StorageError> {
        self.open()?.get_item(key).or(Err(StorageError::Unavailable))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), StorageError> {
        self.open()?.set_item(key, value).or(Err(StorageError::Unavailable))
    }

    fn remove(&mut self, key: &str) -> Result<(), StorageError> {
        self.open()?.remove_item(key).or(Err(StorageError::Unavailable))
    }

    fn keys(&self) -> Result<Vec<String>, StorageError> {
        let storage = self.open()?;
        Ok(js_sys::Object::keys(&storage).iter().filter_map(|key| key.as_string()).collect())
    }
}
