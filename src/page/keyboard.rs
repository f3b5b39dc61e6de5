//! Decides whose each key is: the browser's, the page's or the game's.

use web_sys::{Event, KeyboardEvent};

use super::app::{self, Command, Phase};
use super::{dom, key_help};

pub(super) const SHORTCUTS: [(&str, Command); 5] = [
    ("Enter", Command::Play),
    ("NumpadEnter", Command::Play),
    ("KeyP", Command::Pause),
    ("Escape", Command::Pause),
    ("KeyR", Command::Restart),
];

/// Within these, every key is the browser's.
const FIELDS: &str = "input, textarea, select, [contenteditable], :popover-open";

pub(super) fn start() {
    let window = dom::window();
    dom::listen(&window, "keydown", key_down);
    dom::listen(&window, "keyup", key_up);
    // Releases are not reported to a page that is out of sight or focus.
    dom::listen(&window, "blur", |event: &Event| app::with(|app| app.pause(event.time_stamp())));
    dom::listen(&dom::document(), "visibilitychange", |event: &Event| {
        if dom::document().hidden() {
            app::with(|app| app.pause(event.time_stamp()));
        }
    });
    key_help::ask_for_layout();
}

fn key_down(event: &KeyboardEvent) {
    if event.ctrl_key()
        || event.meta_key()
        || event.alt_key()
        || dom::target_within(event, FIELDS).is_some()
    {
        return;
    }
    let code = event.code();
    app::with(|app| {
        let presses_buttons = match code.as_str() {
            "Enter" | "NumpadEnter" => true,
            "Space" => app.phase() != Phase::Playing,
            _ => false,
        };
        if presses_buttons && dom::target_within(event, "button, a").is_some() {
            return;
        }
        if let Some(control) = app.pick().control_for(&code) {
            event.prevent_default();
            if !event.repeat() {
                app.press(&code, control, event.time_stamp());
            }
        } else if let Some(&(_, command)) = SHORTCUTS.iter().find(|(key, _)| *key == code) {
            event.prevent_default();
            if !event.repeat() {
                app.run(command, event.time_stamp());
            }
        }
    });
}

fn key_up(event: &KeyboardEvent) {
    let code = event.code();
    app::with(|app| match code.as_str() {
        // macOS swallows the release of any key that goes up while Cmd is down.
        "MetaLeft" | "MetaRight" => app.release_all(event.time_stamp()),
        _ => app.release(&code, event.time_stamp()),
    });
}
