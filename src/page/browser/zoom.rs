//! Tells the style sheets the size of a device pixel, so that they can round cells to it.

use web_sys::Event;

use crate::dom::{self, ElementExt};

pub(crate) fn start() {
    publish();
    // Zooming resizes the window, in CSS pixels.
    dom::listen(&dom::window(), "resize", |_: &Event| publish());
}

fn publish() {
    dom::root().set_style("--pixel-ratio", &dom::number_text(dom::window().device_pixel_ratio()));
}
