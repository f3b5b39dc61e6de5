//! The groups that the settings are shown in, one at a time.

use crate::app::context::Context;
use crate::app::preferences::Device;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Group {
    Touch,
    /// And a gamepad's buttons.
    Keys,
    Handling,
    Game,
    Look,
    General,
}

impl Group {
    /// That of the device in use is the first, and that of the other the last.
    pub(crate) fn in_order(cx: &Context) -> [Self; 6] {
        use Group::*;
        let is_finger = cx.is_touching && cx.device == Device::Keyboard;
        let (own, other) = if is_finger { (Touch, Keys) } else { (Keys, Touch) };
        [own, Handling, Game, Look, General, other]
    }

    pub(crate) fn name(self) -> &'static str {
        ["touch", "keys", "handling", "game", "look", "general"][self as usize]
    }
}
