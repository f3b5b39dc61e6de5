//! Clicks on the page's buttons, and presses on the game's own buttons and tiles.

use web_sys::{Event, MouseEvent, PointerEvent};

use super::app::{self, Command};
use super::stage::Control;
use super::{dom, picker, sound, theme};
use crate::blocks::Action;

pub(super) fn start() {
    let window = dom::window();
    dom::listen(&window, "click", click);
    dom::listen(&window, "pointerup", pointer_up);
    dom::listen(&window, "pointercancel", pointer_up);
    for (id, pointer_down) in [("pad", pad_down as fn(&PointerEvent)), ("tiles", tiles_down)] {
        dom::listen(&dom::by_id(id), "pointerdown", pointer_down);
        dom::listen(&dom::by_id(id), "contextmenu", Event::prevent_default);
    }
}

fn click(event: &MouseEvent) {
    let Some(button) = dom::target_within(event, "button") else { return };
    let by_pointer = event.detail() > 0;
    let run = |command| app::with(|app| app.run(command, event.time_stamp()));
    match button.get_attribute("data-command").unwrap_or_default().as_str() {
        "play" => run(Command::Play),
        "pause" => run(Command::Pause),
        "restart" => run(Command::Restart),
        "options" => run(Command::Options),
        "slower" => run(Command::ChangeSpeed(-1)),
        "faster" => run(Command::ChangeSpeed(1)),
        "pick" => picker::pick(&button.get_attribute("data-mode").unwrap_or_default()),
        "mute" => sound::toggle_mute(),
        "tutorial" => theme::toggle_tutorial(),
        "dismiss" => button.parent_element().iter().for_each(|notice| notice.remove()),
        _ => {}
    }
    if by_pointer {
        // Otherwise the next Space or Enter would press this button again.
        app::focus_board();
    } else if let Some(control) = pad_control(event) {
        // A pointer presses a game button on its way down, but assistive tools only click.
        app::with(|app| app.tap(control, event.time_stamp()));
    }
}

fn pad_control(event: &Event) -> Option<Control> {
    let name = dom::target_within(event, "[data-action]")?.get_attribute("data-action")?;
    Action::named(&name).map(Control::Piece)
}

fn pad_down(event: &PointerEvent) {
    if let Some(control) = pad_control(event).filter(|_| event.button() == 0) {
        app::with(|app| app.press(&pointer_name(event), control, event.time_stamp()));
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
    app::with(|app| app.release(&pointer_name(event), event.time_stamp()));
}

fn pointer_name(event: &PointerEvent) -> String {
    format!("pointer {}", event.pointer_id())
}
