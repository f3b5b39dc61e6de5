//! Clicks on the page's buttons, and presses on the on-screen game buttons.

use web_sys::{Event, MouseEvent, PointerEvent};

use super::app::{self, Command};
use super::{dom, theme};
use crate::blocks::Action;

pub(super) fn start() {
    let (window, pad) = (dom::window(), dom::by_id("pad"));
    dom::listen(&window, "click", click);
    dom::listen(&pad, "pointerdown", pad_down);
    dom::listen(&pad, "contextmenu", Event::prevent_default);
    dom::listen(&window, "pointerup", pointer_up);
    dom::listen(&window, "pointercancel", pointer_up);
}

fn click(event: &MouseEvent) {
    let Some(button) = dom::target_within(event, "button") else { return };
    let (stamp, by_pointer) = (event.time_stamp(), event.detail() > 0);
    match button.get_attribute("data-command").unwrap_or_default().as_str() {
        "play" => app::with(|app| app.run(Command::Play, stamp)),
        "pause" => app::with(|app| app.run(Command::Pause, stamp)),
        "restart" => app::with(|app| app.run(Command::Restart, stamp)),
        "tutorial" => theme::toggle_tutorial(),
        "dismiss" => button.parent_element().iter().for_each(|notice| notice.remove()),
        _ => {}
    }
    // A pointer has already pressed a game button on its way down.
    if let Some(action) = pad_action(event).filter(|_| !by_pointer) {
        app::with(|app| {
            app.press("click", action, stamp);
            app.release("click", stamp);
        });
    }
    // Otherwise the next Space or Enter would press this button again.
    if by_pointer {
        app::focus_board();
    }
}

fn pad_action(event: &Event) -> Option<Action> {
    Action::named(&dom::target_within(event, "[data-action]")?.get_attribute("data-action")?)
}

fn pad_down(event: &PointerEvent) {
    if let Some(action) = pad_action(event).filter(|_| event.button() == 0) {
        app::with(|app| app.press(&pointer_name(event), action, event.time_stamp()));
    }
}

fn pointer_up(event: &PointerEvent) {
    app::with(|app| app.release(&pointer_name(event), event.time_stamp()));
}

fn pointer_name(event: &PointerEvent) -> String {
    format!("pointer {}", event.pointer_id())
}
