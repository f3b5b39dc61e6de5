//! Small values in `localStorage`, one to a key, so that a damaged one costs no other.

use std::cell::RefCell;

use web_sys::Storage;

use super::dom;
use crate::page::ui::notice;

thread_local! {
    /// What the browser refused to keep, which then lasts as long as the page.
    static UNSAVED: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
}

fn browser_storage() -> Option<Storage> {
    let storage = dom::window().local_storage().ok().flatten();
    if storage.is_none() {
        notice::show_once("storage.unavailable");
    }
    storage
}

/// A value that `parse` refuses is moved to `fourfall.unreadable.<key>`.
pub(crate) fn read<T>(key: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
    let stored = read_text(key)?;
    let value = parse(&stored);
    if value.is_none() {
        set_aside(key, &stored);
    }
    value
}

pub(crate) fn read_text(key: &str) -> Option<String> {
    let unsaved =
        UNSAVED.with_borrow(|unsaved| unsaved.iter().find(|(held, _)| held == key).cloned());
    match unsaved {
        Some((_, value)) => Some(value),
        None => browser_storage()?.get_item(&full_key(key)).ok()?,
    }
}

fn set_aside(key: &str, stored: &str) {
    notice::show_once("storage.unreadable");
    if let Some(storage) = browser_storage()
        && storage.set_item(&full_key(&format!("unreadable.{key}")), stored).is_ok()
    {
        let _ = storage.remove_item(&full_key(key));
    }
}

pub(crate) fn write(key: &str, value: &str) {
    let saved =
        browser_storage().is_some_and(|storage| storage.set_item(&full_key(key), value).is_ok());
    UNSAVED.with_borrow_mut(|unsaved| {
        unsaved.retain(|(held, _)| held != key);
        unsaved.extend((!saved).then(|| (key.to_owned(), value.to_owned())));
    });
    if !saved {
        notice::show_once("storage.unavailable");
    }
}

pub(crate) fn remove(key: &str) {
    UNSAVED.with_borrow_mut(|unsaved| unsaved.retain(|(held, _)| held != key));
    let _ = browser_storage().map(|storage| storage.remove_item(&full_key(key)));
}

pub(crate) fn remove_all(prefix: &str) {
    keys().iter().filter(|key| key.starts_with(prefix)).for_each(|key| remove(key));
}

/// Every key of ours that has a value.
pub(crate) fn keys() -> Vec<String> {
    let mut keys: Vec<_> =
        UNSAVED.with_borrow(|unsaved| unsaved.iter().map(|(key, _)| key.clone()).collect());
    for key in browser_storage().iter().flat_map(|storage| js_sys::Object::keys(storage)) {
        let own = key.as_string().and_then(|key| Some(key.strip_prefix(&full_key(""))?.to_owned()));
        keys.extend(own.filter(|key| !keys.contains(key)));
    }
    keys
}

/// The origin may be shared with other sites.
fn full_key(key: &str) -> String {
    format!("fourfall.{key}")
}
