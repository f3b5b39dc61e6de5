//! What a key or a gamepad's button can be bound to, and what is at first.

use crate::blocks::{Action, PlayKind, Seat};
use crate::engine::GameMode;
use crate::tiles::{LANE_KEYS, LANES};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Binding {
    Piece(Action),
    Pause,
    Restart,
    Hint,
    Lane(u8),
    /// For two people at one keyboard.
    Seated(Seat, Action),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Device {
    Keyboard,
    /// Its codes are `Pad0` for a button, and `PadAxis0Plus` or `PadAxis0Minus` for an axis.
    Pad,
}

impl Device {
    pub(crate) fn of(code: &str) -> Self {
        if code.starts_with("Pad") { Self::Pad } else { Self::Keyboard }
    }
}

/// Both in the order of `Action::ALL`. The actions after these start unbound.
const SEATED_KEYS: [[&str; 8]; 2] = [
    ["KeyA", "KeyD", "KeyS", "KeyW", "KeyV", "KeyC", "KeyB", "KeyQ"],
    ["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp", "Period", "Comma", "Slash", "KeyM"],
];
/// By the standard layout: the cross and the left stick move, and the face buttons turn.
const PAD_BUTTONS: [&[&str]; 8] = [
    &["Pad14", "PadAxis0Minus"],
    &["Pad15", "PadAxis0Plus"],
    &["Pad13", "PadAxis1Plus"],
    &["Pad12", "Pad3"],
    &["Pad0"],
    &["Pad1"],
    &["Pad2"],
    &["Pad4", "Pad5"],
];
const PAD_LANES: [&str; 4] = ["Pad14", "Pad15", "Pad2", "Pad1"];

impl Binding {
    /// Where a key is bound twice, the earlier of these has it.
    pub(crate) fn all() -> Vec<Self> {
        let mut all = Action::ALL.map(Self::Piece).to_vec();
        all.extend([Self::Pause, Self::Restart, Self::Hint]);
        all.extend((0..LANES).map(Self::Lane));
        for seat in Seat::BOTH {
            all.extend(Action::ALL.map(|action| Self::Seated(seat, action)));
        }
        all
    }

    /// What it does, whoever it does it for.
    pub(crate) fn action_name(self) -> &'static str {
        match self {
            Self::Piece(action) | Self::Seated(_, action) => action.name(),
            Self::Pause => "pause",
            Self::Restart => "restart",
            Self::Hint => "hint",
            Self::Lane(lane) => ["lane1", "lane2", "lane3", "lane4"][usize::from(lane)],
        }
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Seated(seat, action) => format!("player{}-{}", seat as u8 + 1, action.name()),
            _ => self.action_name().to_owned(),
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|binding| binding.name() == name)
    }

    /// Two people share a keyboard, but each has a whole gamepad.
    pub(crate) fn works_in(self, mode: GameMode, device: Device) -> bool {
        let is_shared = mode.is_duo() && device == Device::Keyboard;
        match self {
            Self::Piece(_) => mode.blocks().is_some() && !is_shared,
            Self::Seated(..) => is_shared,
            Self::Lane(_) => mode.blocks().is_none(),
            Self::Hint => mode.kind() == PlayKind::Practice,
            Self::Pause | Self::Restart => true,
        }
    }

    /// Whether it starts with no key, so that having none is no fault.
    pub(crate) fn is_optional(self) -> bool {
        self.defaults(Device::Keyboard).is_empty()
    }

    pub(super) fn defaults(self, device: Device) -> &'static [&'static str] {
        use std::slice::from_ref;
        match (self, device) {
            (Self::Piece(action), Device::Keyboard) => action.default_keys(),
            (Self::Piece(action), Device::Pad) => {
                PAD_BUTTONS.get(action as usize).unwrap_or(&&[][..])
            }
            (Self::Pause, Device::Keyboard) => &["KeyP", "Escape"],
            (Self::Pause, Device::Pad) => &["Pad9"],
            (Self::Restart, Device::Keyboard) => &["KeyR"],
            (Self::Restart, Device::Pad) => &["Pad8"],
            (Self::Hint, Device::Keyboard) => &["KeyH"],
            (Self::Hint, Device::Pad) => &["Pad7"],
            (Self::Lane(lane), Device::Keyboard) => from_ref(&LANE_KEYS[usize::from(lane)]),
            (Self::Lane(lane), Device::Pad) => from_ref(&PAD_LANES[usize::from(lane)]),
            (Self::Seated(seat, action), Device::Keyboard) => {
                SEATED_KEYS[seat as usize].get(action as usize).map_or(&[], from_ref)
            }
            (Self::Seated(..), Device::Pad) => &[],
        }
    }
}
