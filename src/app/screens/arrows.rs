//! The arrow keys, on a screen that is a grid of buttons.

use crate::app::context::{Context, Effect, Event, Focus};

pub(super) fn move_focus(event: &Event, cx: &mut Context) {
    let Event::KeyDown(key) = event else { return };
    let step = match key.code.as_str() {
        _ if key.is_shortcut() || key.focus == Focus::Field && key.code != "ArrowUp" => return,
        "ArrowLeft" => Effect::AdjustFocused(-1),
        "ArrowRight" => Effect::AdjustFocused(1),
        "ArrowUp" => Effect::MoveFocus(-1),
        "ArrowDown" => Effect::MoveFocus(1),
        _ => return,
    };
    cx.claim_event();
    cx.emit(step);
}
