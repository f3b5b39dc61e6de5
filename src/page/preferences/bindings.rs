//! Which keys and buttons the player has bound to what.

use std::cell::{Cell, RefCell};

use super::binding::{Binding, Device};
use crate::engine::GameMode;
use crate::page::browser::storage;

const MOST_KEYS: usize = 8;
const DEVICES: [Device; 2] = [Device::Keyboard, Device::Pad];

thread_local! {
    static KEYS: RefCell<Vec<(String, Binding)>> = const { RefCell::new(Vec::new()) };
    static IN_USE: Cell<Device> = const { Cell::new(Device::Keyboard) };
}

/// Notes the device that the player last used, and says whether it is another than before.
pub(crate) fn switch_to(device: Device) -> bool {
    IN_USE.replace(device) != device
}

pub(crate) fn device_in_use() -> Device {
    IN_USE.get()
}

impl Binding {
    pub(crate) fn keys(self, device: Device) -> Vec<String> {
        KEYS.with_borrow(|keys| {
            let own =
                keys.iter().filter(|(key, bound)| *bound == self && Device::of(key) == device);
            own.map(|(key, _)| key.clone()).collect()
        })
    }

    /// False if it has too many keys already.
    pub(crate) fn add(self, code: &str) -> bool {
        let mut keys = self.keys(Device::of(code));
        keys.retain(|key| key != code);
        keys.push(code.to_owned());
        (keys.len() <= MOST_KEYS).then(|| self.store(Device::of(code), &keys)).is_some()
    }

    pub(crate) fn remove(self, code: &str) {
        let mut keys = self.keys(Device::of(code));
        keys.retain(|key| key != code);
        self.store(Device::of(code), &keys);
    }

    /// Another binding that wants this key in the same game.
    pub(crate) fn rival_for(self, code: &str) -> Option<Self> {
        let device = Device::of(code);
        let in_one_game = |other: &Self| {
            GameMode::all().any(|pick| self.works_in(pick, device) && other.works_in(pick, device))
        };
        bound_to(code).into_iter().filter(in_one_game).find(|other| *other != self)
    }

    fn storage_key(self, device: Device) -> String {
        format!("keys.{}{}", if device == Device::Pad { "pad." } else { "" }, self.name())
    }

    fn store(self, device: Device, keys: &[String]) {
        storage::write(&self.storage_key(device), &format!("[{}]", keys.join(" ")));
        load();
    }
}

pub(crate) fn load() {
    let mut keys = Vec::new();
    for binding in Binding::all() {
        for device in DEVICES {
            let defaults = || binding.defaults(device).iter().map(|&key| key.to_owned()).collect();
            let stored =
                storage::read(&binding.storage_key(device), parse).unwrap_or_else(defaults);
            keys.extend(stored.into_iter().map(|key| (key, binding)));
        }
    }
    KEYS.set(keys);
}

/// `[KeyC ShiftLeft]`: the brackets show that nothing is cut off.
fn parse(text: &str) -> Option<Vec<String>> {
    let keys = text.strip_prefix('[')?.strip_suffix(']')?.split(' ').filter(|key| !key.is_empty());
    keys.map(|key| is_bindable(key).then(|| key.to_owned())).collect()
}

pub(crate) fn reset() {
    storage::remove_all("keys.");
    load();
}

pub(crate) fn bound_to(code: &str) -> Vec<Binding> {
    KEYS.with_borrow(|keys| {
        keys.iter().filter(|(key, _)| key == code).map(|&(_, binding)| binding).collect()
    })
}

/// The keys that the browser or the menus need cannot be bound.
pub(crate) fn is_bindable(code: &str) -> bool {
    let is_function_key = code.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    let is_reserved = ["Tab", "Enter", "NumpadEnter", "Control", "Alt", "Meta", "Unidentified"]
        .iter()
        .any(|name| code.starts_with(name));
    (1..=32).contains(&code.len())
        && code.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !is_function_key
        && !is_reserved
}
