//! The parts around the board that follow the mode: its name, keys, buttons and figures.

use super::choice::{Choice, Pick};
use super::dom::{self, ElementExt};
use super::strings::text;
use super::{key_help, picker, records};
use crate::blocks::Action;

/// Tiles has no cells, but its field is measured in them like any other.
const TILES_FIELD: (u8, u8) = (12, 20);

pub(super) fn arrange(choice: &Choice) {
    let (app, name) = (dom::by_id("app"), choice.pick.name());
    let mode = match choice.pick {
        Pick::Blocks(mode) => Some(mode),
        Pick::Tiles => None,
    };
    let (columns, rows) = mode.map_or(TILES_FIELD, |mode| (mode.width, mode.height));
    app.set_style("--columns", &columns.to_string());
    app.set_style("--rows", &rows.to_string());
    app.set_attr("data-engine", if mode.is_some() { "blocks" } else { "tiles" });
    app.set_flag("data-buttons", mode.is_none_or(|mode| mode.always_has_buttons));
    dom::by_id("previews").set_hidden(mode.is_none_or(|mode| mode.previews == 0));
    dom::by_id("mode-name").set_text(&text(&format!("mode.{name}")));
    dom::by_id("mode-about").set_text(&text(&format!("mode.{name}.about")));
    dom::by_id("change-options").set_hidden(mode.is_some());
    for button in app.find_all("[data-action]") {
        let action = button.get_attribute("data-action").and_then(|name| Action::named(&name));
        button.set_hidden(!mode.zip(action).is_some_and(|(mode, action)| mode.allows(action)));
    }
    key_help::show(choice.pick);
    show_records(choice);
}

pub(super) fn show_records(choice: &Choice) {
    dom::by_id("best").set_text(&records::best(&choice.record_key()).unwrap_or(0).to_string());
    picker::refresh(choice);
}

/// Shows the figures with these ids, in this order, and hides the rest.
pub(super) fn show_figures(ids: &[&str]) {
    for value in dom::by_id("figures").find_all("dd") {
        let place = ids.iter().position(|id| *id == value.id());
        let figure = value.parent();
        figure.set_hidden(place.is_none());
        figure.set_class_name(if place == Some(0) { "lead" } else { "" });
        figure.set_style("order", &place.unwrap_or(0).to_string());
    }
}
