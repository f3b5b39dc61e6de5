//! A run of hard drops, which a player's hand goes on with after the board has stopped.

use super::context::Context;
use super::preferences::Binding;
use crate::blocks::Action;

/// After a longer gap, the player has seen what is on the screen.
const LONGEST_GAP_MS: f64 = 1000.0;

#[derive(Default)]
pub(super) struct DropRun {
    /// When its last drop was pressed.
    last: Option<f64>,
}

impl DropRun {
    /// Whether this key or button is its next drop. `is_played` says that a running game gets it.
    pub(super) fn goes_on_with(&mut self, code: &str, is_played: bool, cx: &Context) -> bool {
        let action = cx.bindings.bound_to(code).find_map(|binding| match binding {
            Binding::Piece(action) | Binding::Seated(_, action) => Some(action),
            _ => None,
        });
        let is_recent = self.last.is_some_and(|last| cx.now.stamp - last < LONGEST_GAP_MS);
        let is_drop = action == Some(Action::HardDrop) && (is_played || is_recent);
        if is_drop {
            self.last = Some(cx.now.stamp);
        } else if action.is_none() {
            self.last = None;
        }
        is_drop
    }
}
