//! Keys.

use web_sys::KeyboardEvent;

use crate::app::Message;
use crate::app::context::{Event, KeyPress};
use crate::page::browser::dom;
use crate::page::browser::inbox::forward;
use crate::page::screens::focus;

pub(super) fn listen() {
    forward(&dom::window(), "keydown", |event| Some(Event::KeyDown(key_press(event)).into()));
    forward(&dom::window(), "keyup", |event: &KeyboardEvent| {
        Some(Message::KeyUp { code: event.code(), has_shift: event.shift_key() })
    });
}

fn key_press(event: &KeyboardEvent) -> KeyPress {
    KeyPress {
        code: event.code(),
        key: event.key(),
        has_control: event.ctrl_key(),
        has_meta: event.meta_key(),
        has_alt: event.alt_key(),
        has_shift: event.shift_key(),
        is_repeat: event.repeat(),
        focus: dom::target_of(event).map(|target| focus::kind_of(&target)).unwrap_or_default(),
    }
}
