//! All that the player has chosen, as stored text, for replacing it at once and bringing it back.

use super::setting::THEME_BEFORE_TUTORIAL;
use super::{Binding, Device, Setting, bindings};
use crate::app::storage::Values;
use crate::engine::GameMode;

pub(crate) const LANGUAGE: &str = "language";
/// What was there before the last replacement. The key alone says that there was one.
const BEFORE: &str = "before.";
/// What that replacement put there, so that its undo spares what has been chosen since.
const AFTER: &str = "after.";
const LONGEST: usize = 600;

pub(crate) type Preferences = Vec<(String, String)>;

fn keys() -> Vec<String> {
    let mut keys = vec![LANGUAGE.to_owned(), THEME_BEFORE_TUTORIAL.to_owned()];
    keys.extend(Setting::all().into_iter().map(Setting::storage_key));
    for binding in Binding::all() {
        keys.extend([Device::Keyboard, Device::Pad].map(|it| bindings::storage_key(binding, it)));
    }
    for mode in GameMode::all() {
        keys.extend(
            ["goal.", "level.", "speed.", "rules."].map(|kind| [kind, mode.name()].concat()),
        );
    }
    keys
}

/// Those of these keys and values that are preferences.
pub(crate) fn among(pairs: &[(String, String)]) -> Preferences {
    let find =
        |key: String| pairs.iter().find(|(other, value)| *other == key && value.len() <= LONGEST);
    keys().into_iter().filter_map(find).cloned().collect()
}

pub(crate) fn of_setting(setting: Setting, text: &str) -> (String, String) {
    (setting.storage_key(), text.to_owned())
}

pub(crate) fn of_keys(binding: Binding, codes: &[String]) -> (String, String) {
    (bindings::storage_key(binding, Device::Keyboard), format!("[{}]", codes.join(" ")))
}

/// Whether a binding of the keyboard can have it.
pub(crate) fn is_key(code: &str) -> bool {
    bindings::is_bindable(code) && Device::of(code) == Device::Keyboard
}

pub(crate) fn present(values: &mut Values) -> Preferences {
    under("", values)
}

/// The present ones, less the settings and the keys.
pub(crate) fn after_reset(values: &mut Values) -> Preferences {
    let mut kept = present(values);
    kept.retain(|(key, _)| !key.starts_with("setting.") && !key.starts_with("keys."));
    kept
}

/// What is not among the new ones has its default.
pub(crate) fn replace(new: &Preferences, values: &mut Values) {
    let old = present(values);
    if old != *new {
        write_under(BEFORE, &old, values);
        write_under(AFTER, new, values);
        values.write(BEFORE, "1");
        values.write(AFTER, "1");
        write_under("", new, values);
    }
}

pub(crate) fn can_restore(values: &mut Values) -> bool {
    values.read_text(BEFORE).is_some()
}

pub(crate) fn restore(values: &mut Values) {
    if !can_restore(values) {
        return;
    }
    // What a release replaced has no record of what came after.
    let after = if values.read_text(AFTER).is_some() { AFTER } else { "" };
    for key in keys() {
        let [old, new, present] =
            [BEFORE, after, ""].map(|it| values.read_text(&[it, &key].concat()));
        match old {
            _ if present != new => {}
            Some(old) => _ = values.write(&key, &old),
            None => values.remove(&key),
        }
    }
    forget_replaced(values);
}

pub(crate) fn forget_replaced(values: &mut Values) {
    values.remove_all(BEFORE);
    values.remove_all(AFTER);
}

fn under(prefix: &str, values: &mut Values) -> Preferences {
    let read = |key: String| values.read_text(&[prefix, &key].concat()).map(|value| (key, value));
    keys().into_iter().filter_map(read).collect()
}

fn write_under(prefix: &str, preferences: &Preferences, values: &mut Values) {
    for key in keys() {
        let full_key = [prefix, &key].concat();
        match preferences.iter().find(|(other, _)| *other == key) {
            Some((_, value)) => _ = values.write(&full_key, value),
            None => values.remove(&full_key),
        }
    }
}
