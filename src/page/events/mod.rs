//! The listeners of the page as a whole, which turn events into messages. A screen listens to its
//! own controls.

mod commands;
mod gamepads;
mod keyboard;
mod pointer;
mod transfers;

use web_sys::Event;

use super::browser::inbox::{self, forward};
use super::browser::{dom, zoom};
use super::screens::WANTS_CONTRAST;
use super::ui::locale;
use crate::app::Message;
pub(super) use gamepads::{listen as listen_to_gamepads, poll as poll_gamepads};

pub(super) fn listen() {
    let window = dom::window();
    forward(&window, "blur", |_: &Event| Some(Message::Blurred));
    forward(&window, "pagehide", |_: &Event| Some(Message::Hidden));
    forward(&dom::document(), "visibilitychange", |_: &Event| {
        dom::document().hidden().then_some(Message::Hidden)
    });
    if let Ok(Some(query)) = window.match_media(WANTS_CONTRAST) {
        forward(&query, "change", |_: &Event| Some(Message::SystemChanged));
    }
    locale::load_keycaps(|| inbox::send(Message::SystemChanged));
    zoom::start();
    keyboard::listen();
    commands::listen();
    pointer::listen();
    transfers::listen();
}
