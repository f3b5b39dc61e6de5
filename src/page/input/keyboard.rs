//! Decides whose each key is: the browser's, a dialog's, the page's or the game's.

use web_sys::{Event, KeyboardEvent};

use super::bound;
use crate::blocks::{Input, Seat};
use crate::page::app::{self, App, Command};
use crate::page::browser::{dom, later};
use crate::page::library::viewer;
use crate::page::preferences::binding::Binding;
use crate::page::preferences::{bindings, bindings_form, settings_dialog, trial};
use crate::page::ui::{dialog, key_labels};

/// Within these, every key is the browser's.
const FIELDS: &str = "input, textarea, select, [contenteditable], :popover-open";

pub(crate) fn start() {
    let window = dom::window();
    dom::listen(&window, "keydown", key_down);
    dom::listen(&window, "keyup", key_up);
    // Releases are not reported to a page that is out of sight or focus.
    dom::listen(&window, "blur", leave);
    dom::listen(&dom::document(), "visibilitychange", |event: &Event| {
        if dom::document().hidden() {
            hide(event);
        }
    });
    dom::listen(&window, "pagehide", hide);
    key_labels::ask_for_layout();
}

fn leave(event: &Event) {
    app::with(|app| app.leave(event.time_stamp()));
    later::if_here(trial::stop);
}

/// The page may not run again.
fn hide(event: &Event) {
    leave(event);
    later::if_here(|| viewer::run(viewer::Command::Pause));
    app::with(|app| app.write_at_once());
}

fn has_modifier(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key() || event.alt_key()
}

fn key_down(event: &KeyboardEvent) {
    if dialog::is_open() {
        later::if_here(|| key_down_in_dialog(event));
    } else if dom::target_within(event, FIELDS).is_some() && !leaves_viewer(event) {
        // The field's own.
    } else if has_modifier(event) {
        app::with(|app| undo_or_redo(app, event));
    } else if viewer::is_open() {
        later::if_here(|| key_down_in_viewer(event));
    } else {
        app::with(|app| key_down_on_page(app, event));
    }
}

fn leaves_viewer(event: &KeyboardEvent) -> bool {
    event.code() == "Escape" && dom::target_within(event, "#viewer").is_some()
}

/// By letter, as in every other program, or by position where the layout has no Latin letters.
fn undo_or_redo(app: &mut App, event: &KeyboardEvent) {
    let key = event.key().to_ascii_uppercase();
    let code = if key.is_ascii() { format!("Key{key}") } else { event.code() };
    let input = match code.as_str() {
        "KeyZ" if !event.shift_key() => Input::Undo,
        "KeyZ" | "KeyY" => Input::Redo,
        _ => return,
    };
    if app.choice().pick().is_editable() && !event.alt_key() {
        event.prevent_default();
        app.edit(&input, event.time_stamp());
    }
}

fn key_down_in_viewer(event: &KeyboardEvent) {
    use viewer::Command::*;
    let command = match event.code().as_str() {
        "Space" | "Enter" if dom::target_within(event, "button").is_some() => return,
        "Space" | "Enter" | "KeyP" => PlayOrPause,
        "ArrowLeft" => Back,
        "ArrowRight" => Forward,
        "ArrowDown" => Slower,
        "ArrowUp" => Faster,
        "Home" => ToStart,
        "End" => ToEnd,
        "Escape" => return viewer::close(),
        _ => return,
    };
    event.prevent_default();
    if !(event.repeat() && matches!(command, PlayOrPause)) {
        viewer::run(command);
    }
}

fn key_down_in_dialog(event: &KeyboardEvent) {
    if bindings_form::take_key(event) {
        return settings_dialog::follow();
    }
    let code = event.code();
    if let Some(&Binding::Piece(action)) = bindings::bound_to(&code).first()
        && !has_modifier(event)
        && dom::target_within(event, "#trial").is_some()
    {
        event.prevent_default();
        trial::press(&code, action, event.time_stamp());
    }
}

fn key_down_on_page(app: &mut App, event: &KeyboardEvent) {
    let (code, stamp) = (event.code(), event.time_stamp());
    let is_enter = matches!(code.as_str(), "Enter" | "NumpadEnter");
    if (is_enter || code == "Space" && !app.is_running())
        && dom::target_within(event, "button, a").is_some()
    {
        return;
    }
    // A key of another mode is claimed all the same, or it might scroll.
    if is_enter || !bindings::bound_to(&code).is_empty() {
        event.prevent_default();
    }
    if event.repeat() {
        // The engine makes its own repeats.
    } else if is_enter {
        app.run(Command::Play, stamp);
    } else {
        bound::press(app, &code, &code, Seat::First, stamp);
    }
}

fn key_up(event: &KeyboardEvent) {
    let (code, stamp) = (event.code(), event.time_stamp());
    // macOS swallows the release of any key that goes up while Cmd is down.
    if code.starts_with("Meta") {
        app::with(|app| app.release_all(stamp));
        later::if_here(trial::stop);
    } else {
        app::with(|app| app.release(&code, stamp));
        later::if_here(|| trial::release(&code, stamp));
    }
}
