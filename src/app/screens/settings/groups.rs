//! The groups that the settings are shown in, one at a time.

use crate::app::context::Context;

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
        let (own, other) = if cx.is_using_finger() { (Touch, Keys) } else { (Keys, Touch) };
        [own, Handling, Game, Look, General, other]
    }

    pub(crate) fn name(self) -> &'static str {
        ["touch", "keys", "handling", "game", "look", "general"][self as usize]
    }
}
