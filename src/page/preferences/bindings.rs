//! Which keys do what.

use std::cell::RefCell;

use crate::blocks::Action;
use crate::page::browser::storage;
use crate::tiles::{LANE_KEYS, LANES};

const MOST_KEYS: usize = 8;

/// What a key can be bound to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Binding {
    Piece(Action),
    Pause,
    Restart,
    Lane(u8),
}

impl Binding {
    /// Where a key is bound twice, the earlier of these has it.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let pieces = Action::ALL.into_iter().map(Self::Piece);
        pieces.chain([Self::Pause, Self::Restart]).chain((0..LANES).map(Self::Lane))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Piece(action) => action.name(),
            Self::Pause => "pause",
            Self::Restart => "restart",
            Self::Lane(lane) => ["lane1", "lane2", "lane3", "lane4"][usize::from(lane)],
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|binding| binding.name() == name)
    }

    pub(crate) fn keys(self) -> Vec<String> {
        KEYS.with_borrow(|keys| {
            keys.iter().filter(|(_, bound)| *bound == self).map(|(key, _)| key.clone()).collect()
        })
    }

    /// False if it has too many keys already.
    pub(crate) fn add(self, code: &str) -> bool {
        let mut keys = self.keys();
        keys.retain(|key| key != code);
        keys.push(code.to_owned());
        (keys.len() <= MOST_KEYS).then(|| self.store(&keys)).is_some()
    }

    pub(crate) fn remove(self, code: &str) {
        let mut keys = self.keys();
        keys.retain(|key| key != code);
        self.store(&keys);
    }

    /// Another binding that wants this key in the same game.
    pub(crate) fn rival_for(self, code: &str) -> Option<Self> {
        let in_one_game = |other: &Self| {
            !matches!(
                (self, other),
                (Self::Piece(_), Self::Lane(_)) | (Self::Lane(_), Self::Piece(_))
            )
        };
        bound_to(code).into_iter().filter(in_one_game).find(|other| *other != self)
    }

    fn default_keys(self) -> &'static [&'static str] {
        match self {
            Self::Piece(action) => action.default_keys(),
            Self::Pause => &["KeyP", "Escape"],
            Self::Restart => &["KeyR"],
            Self::Lane(lane) => std::slice::from_ref(&LANE_KEYS[usize::from(lane)]),
        }
    }

    fn storage_key(self) -> String {
        format!("keys.{}", self.name())
    }

    fn store(self, keys: &[String]) {
        storage::write(&self.storage_key(), &format!("[{}]", keys.join(" ")));
        load();
    }
}

thread_local! {
    static KEYS: RefCell<Vec<(String, Binding)>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn load() {
    let mut keys = Vec::new();
    for binding in Binding::all() {
        let defaults = || binding.default_keys().iter().map(|&key| key.to_owned()).collect();
        let stored = storage::read(&binding.storage_key(), parse).unwrap_or_else(defaults);
        keys.extend(stored.into_iter().map(|key| (key, binding)));
    }
    KEYS.set(keys);
}

/// `[KeyC ShiftLeft]`: the brackets show that nothing is cut off.
fn parse(text: &str) -> Option<Vec<String>> {
    let keys = text.strip_prefix('[')?.strip_suffix(']')?.split(' ').filter(|key| !key.is_empty());
    keys.map(|key| is_bindable(key).then(|| key.to_owned())).collect()
}

pub(crate) fn reset() {
    Binding::all().for_each(|binding| storage::remove(&binding.storage_key()));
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
