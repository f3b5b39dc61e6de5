//! Clicks on the page's buttons, and presses on the game's own buttons and tiles.

use web_sys::{Event, PointerEvent};

use super::commands;
use crate::blocks::{Action, Seat};
use crate::page::app;
use crate::page::app::stage::Control;
use crate::page::browser::{dom, later};
use crate::page::preferences::trial;
use crate::page::ui::dialog;

pub(crate) fn start() {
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

fn click(event: &PointerEvent) {
    let Some(button) = dom::target_within(event, "button, #brushes input") else { return };
    if is_stray_tap(event) {
        return;
    }
    commands::run(&button, event.time_stamp());
    if event.detail() == 0 {
        // A pointer presses a game button on its way down, but assistive tools only click.
        press(event, "click");
        release(event, "click");
    } else if !dialog::is_open() {
        // Otherwise the next Space or Enter would press this button again.
        app::focus_board();
    }
}

/// A tap to turn the last piece can land on the card that has just come up.
fn is_stray_tap(event: &PointerEvent) -> bool {
    let mut is_guarded = false;
    app::with(|app| is_guarded = app.guards_result());
    // In older browsers a click has no such property.
    let pointer = js_sys::Reflect::get(event, &"pointerType".into()).unwrap_or_default();
    is_guarded && pointer == "touch" && dom::target_within(event, "#result").is_some()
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
        later::if_here(|| trial::press(presser, action, event.time_stamp()));
    } else {
        app::with(|app| {
            app.press(presser, Control::Piece(Seat::First, action), event.time_stamp())
        });
    }
}

fn release(event: &Event, presser: &str) {
    app::with(|app| app.release(presser, event.time_stamp()));
    later::if_here(|| trial::release(presser, event.time_stamp()));
}

fn pad_down(event: &PointerEvent) {
    if event.button() == 0 {
        press(event, &pointer_name(event));
    }
}

fn tiles_down(event: &PointerEvent) {
    if event.button() == 0 {
        let (x, y) = dom::position_within(event, &dom::by_id("tiles"));
        app::with(|app| app.tap(Control::Point { x, y }, event.time_stamp()));
    }
}

fn pointer_up(event: &PointerEvent) {
    release(event, &pointer_name(event));
}

fn pointer_name(event: &PointerEvent) -> String {
    format!("pointer {}", event.pointer_id())
}
