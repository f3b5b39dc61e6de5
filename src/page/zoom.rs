//! Tells the style sheets the size of a device pixel, so that they can round cells to it.

use web_sys::Event;

use super::dom::{self, ElementExt};

pub(super) fn start() {
    publish();
    // Zooming resizes the window, in CSS pixels.
    dom::listen(&dom::window(), "resize", |_: &Event| publish());
}

fn publish() {
    let ratio = js_sys::Number::from(dom::window().device_pixel_ratio()).to_string_with_radix(10);
    dom::root().set_style("--pixel-ratio", &ratio.map(String::from).unwrap_or_default());
}
