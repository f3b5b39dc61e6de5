//! Clicks on the page's buttons, and presses on the game's own buttons and tiles.

use web_sys::{Event, MouseEvent, PointerEvent};

use super::app::{self, Command};
use super::stage::Control;
use super::{bindings_form, choice, dialog, dom, picker, settings, settings_dialog, trial};
use crate::blocks::Action;

pub(super) fn start() {
    let window = dom::window();
    dom::listen(&window, "click", click);
    dom::listen(&window, "pointerup", pointer_up);
    dom::listen(&window, "pointercancel", pointer_up);
    for (id, pointer_down) in
        [("pad", pad_down as fn(&PointerEvent)), ("trial-pad", pad_down), ("tiles", tiles_down)]
    {
        dom::listen(&dom::by_id(id), "pointerdown", pointer_down);
        dom::listen(&dom::by_id(id), "contextmenu", Event::prevent_default);
    }
}

fn click(event: &MouseEvent) {
    let Some(button) = dom::target_within(event, "button") else { return };
    let (stamp, by_pointer) = (event.time_stamp(), event.detail() > 0);
    let value = button.get_attribute("value").unwrap_or_default();
    let run = |command| app::with(|app| app.run(command, stamp));
    match button.get_attribute("data-command").unwrap_or_default().as_str() {
        "play" => run(Command::Play),
        "pause" => run(Command::Pause),
        "restart" => run(Command::Restart),
        "options" => run(Command::Options),
        "slower" => run(Command::ChangeSpeed(-1)),
        "faster" => run(Command::ChangeSpeed(1)),
        "goal" => choice::parse_goal(&value).map(Command::SetGoal).into_iter().for_each(run),
        "pick" => picker::pick(&button.get_attribute("data-mode").unwrap_or_default()),
        "mute" => settings::toggle("muted", "true", "false"),
        "tutorial" => settings::toggle("theme", "tutorial", "system"),
        "settings" => settings_dialog::open(stamp),
        "defaults" => settings_dialog::reset(),
        "bind" => bindings_form::listen_for_key(&button),
        "unbind" => {
            bindings_form::unbind(&button);
            settings_dialog::follow();
        }
        "close" => dialog::close(),
        "dismiss" => button.parent_element().iter().for_each(|notice| notice.remove()),
        _ => {}
    }
    if by_pointer && !dialog::is_open() {
        // Otherwise the next Space or Enter would press this button again.
        app::focus_board();
    } else if !by_pointer {
        // A pointer presses a game button on its way down, but assistive tools only click.
        press(event, "click");
        release(event, "click");
    }
}

/// Presses the game button that the event is on, if it is on one.
fn press(event: &Event, presser: &str) {
    let button = dom::target_within(event, "[data-action]");
    let Some(action) =
        button.and_then(|button| Action::named(&button.get_attribute("data-action")?))
    else {
        return;
    };
    if dialog::is_open() {
        trial::press(presser, action, event.time_stamp());
    } else {
        app::with(|app| app.press(presser, Control::Piece(action), event.time_stamp()));
    }
}

fn release(event: &Event, presser: &str) {
    app::with(|app| app.release(presser, event.time_stamp()));
    trial::release(presser, event.time_stamp());
}

fn pad_down(event: &PointerEvent) {
    if event.button() == 0 {
        press(event, &pointer_name(event));
    }
}

fn tiles_down(event: &PointerEvent) {
    if event.button() == 0 {
        let field = dom::by_id("tiles").get_bounding_client_rect();
        let (x, y) = dom::position_of(event);
        let point = Control::Point {
            x: (x - field.x()) / field.width(),
            y: (y - field.y()) / field.height(),
        };
        app::with(|app| app.tap(point, event.time_stamp()));
    }
}

fn pointer_up(event: &PointerEvent) {
    release(event, &pointer_name(event));
}

fn pointer_name(event: &PointerEvent) -> String {
    format!("pointer {}", event.pointer_id())
}
