//! Which keys and buttons the player has bound to what.

use super::binding::{Binding, Device};
use crate::app::storage::Values;
use crate::blocks::Action;
use crate::engine::GameMode;

const MOST_KEYS: usize = 8;

/// Codes with what they do, in the order of `Binding::all`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bindings(Vec<(String, Binding)>);

impl Bindings {
    pub(crate) fn load(values: &mut Values) -> Self {
        let mut all = Vec::new();
        for binding in Binding::all() {
            for device in [Device::Keyboard, Device::Pad] {
                let defaults = || binding.defaults(device).iter().map(|&key| key.into()).collect();
                let keys = values.read(&storage_key(binding, device), parse);
                all.extend(keys.unwrap_or_else(defaults).into_iter().map(|key| (key, binding)));
            }
        }
        Self(all)
    }

    pub(crate) fn keys(&self, binding: Binding, device: Device) -> Vec<&str> {
        let own =
            self.0.iter().filter(|(key, bound)| *bound == binding && Device::of(key) == device);
        own.map(|(key, _)| key.as_str()).collect()
    }

    /// Those that do it in this mode. A key that is bound twice does only one thing.
    pub(crate) fn working_keys(
        &self,
        binding: Binding,
        device: Device,
        mode: GameMode,
    ) -> Vec<&str> {
        let mut keys = self.keys(binding, device);
        keys.retain(|key| self.in_mode(mode, key) == Some(binding));
        keys
    }

    pub(crate) fn bound_to(&self, code: &str) -> impl Iterator<Item = Binding> {
        self.0.iter().filter(move |(key, _)| key == code).map(|&(_, binding)| binding)
    }

    /// What a key or button does to a piece, if it does anything.
    pub(crate) fn action_of(&self, code: &str) -> Option<Action> {
        if let Binding::Piece(action) = self.bound_to(code).next()? { Some(action) } else { None }
    }

    /// What a key or button does in a mode.
    pub(crate) fn in_mode(&self, mode: GameMode, code: &str) -> Option<Binding> {
        self.bound_to(code).find(|binding| binding.works_in(mode, Device::of(code)))
    }

    /// Another binding that wants this key in the same game.
    pub(crate) fn conflict(&self, binding: Binding, code: &str) -> Option<Binding> {
        let device = Device::of(code);
        let in_one_game = |other: Binding| {
            GameMode::all()
                .any(|mode| binding.works_in(mode, device) && other.works_in(mode, device))
        };
        self.bound_to(code).find(|&other| other != binding && in_one_game(other))
    }

    /// False if the binding has too many keys already.
    pub(crate) fn add(&mut self, binding: Binding, code: &str, values: &mut Values) -> bool {
        let mut keys = self.keys_except(binding, code);
        keys.push(code);
        let has_room = keys.len() <= MOST_KEYS;
        if has_room {
            *self = store(binding, Device::of(code), &keys, values);
        }
        has_room
    }

    pub(crate) fn remove(&mut self, binding: Binding, code: &str, values: &mut Values) {
        *self = store(binding, Device::of(code), &self.keys_except(binding, code), values);
    }

    fn keys_except(&self, binding: Binding, code: &str) -> Vec<&str> {
        let mut keys = self.keys(binding, Device::of(code));
        keys.retain(|&key| key != code);
        keys
    }
}

pub(super) fn storage_key(binding: Binding, device: Device) -> String {
    format!("keys.{}{}", if device == Device::Pad { "pad." } else { "" }, binding.name())
}

fn store(binding: Binding, device: Device, keys: &[&str], values: &mut Values) -> Bindings {
    values.write(&storage_key(binding, device), &format!("[{}]", keys.join(" ")));
    Bindings::load(values)
}

/// `[KeyC ShiftLeft]`: the brackets show that nothing is cut off.
fn parse(text: &str) -> Option<Vec<String>> {
    let keys = text.strip_prefix('[')?.strip_suffix(']')?.split(' ').filter(|key| !key.is_empty());
    keys.map(|key| is_bindable(key).then(|| key.to_owned())).collect()
}

/// The keys that the browser or the menus need cannot be bound.
pub(crate) fn is_bindable(code: &str) -> bool {
    let is_function_key = code.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    let is_reserved = ["Tab", "Enter", "NumpadEnter", "Meta", "Unidentified"]
        .iter()
        .any(|name| code.starts_with(name));
    (1..=32).contains(&code.len())
        && code.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !is_function_key
        && !is_reserved
}

/// With these, a browser keeps some other keys to itself, such as Ctrl+W.
pub(crate) fn is_modifier(code: &str) -> bool {
    code.starts_with("Control") || code.starts_with("Alt")
}
