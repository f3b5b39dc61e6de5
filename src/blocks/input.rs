//! What a player can do, and the keys that do it by default.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Clockwise,
}

/// All that reaches a game from outside, apart from time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Press(Action),
    Release(Action),
    ReleaseAll,
}

pub(crate) const DEFAULT_KEYS: [(&str, Action); 6] = [
    ("ArrowLeft", Action::Left),
    ("ArrowRight", Action::Right),
    ("ArrowDown", Action::SoftDrop),
    ("Space", Action::HardDrop),
    ("ArrowUp", Action::Clockwise),
    ("KeyX", Action::Clockwise),
];

pub(crate) fn default_action(code: &str) -> Option<Action> {
    DEFAULT_KEYS.iter().find(|(key, _)| *key == code).map(|&(_, action)| action)
}
