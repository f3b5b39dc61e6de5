//! What the style sheets need to know: the theme, and the size of a device pixel.

use web_sys::Event;

use super::dom::{self, ElementExt};
use super::storage;

const THEMES: [&str; 2] = ["system", "tutorial"];

pub(super) fn start() {
    let stored = storage::read("theme", |text| THEMES.into_iter().find(|theme| *theme == text));
    apply(stored.unwrap_or(THEMES[0]));
    publish_pixel_ratio();
    // Zooming resizes the window, in CSS pixels.
    dom::listen(&dom::window(), "resize", |_: &Event| publish_pixel_ratio());
}

pub(super) fn toggle_tutorial() {
    let is_on = dom::root().get_attribute("data-theme").is_some_and(|theme| theme == "tutorial");
    let theme = if is_on { "system" } else { "tutorial" };
    apply(theme);
    storage::write("theme", theme);
}

fn apply(theme: &str) {
    dom::root().set_attr("data-theme", theme);
    dom::by_id("tutorial-theme").set_state("aria-pressed", theme == "tutorial");
}

fn publish_pixel_ratio() {
    let ratio = js_sys::Number::from(dom::window().device_pixel_ratio()).to_string_with_radix(10);
    dom::root().set_style("--pixel-ratio", &ratio.map(String::from).unwrap_or_default());
}
