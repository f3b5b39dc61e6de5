//! What a player can do, and the keys that do it by default.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Clockwise,
}

impl Action {
    pub(crate) const ALL: [Self; 5] =
        [Self::Left, Self::Right, Self::SoftDrop, Self::HardDrop, Self::Clockwise];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::SoftDrop => "softDrop",
            Self::HardDrop => "hardDrop",
            Self::Clockwise => "clockwise",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.name() == name)
    }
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
