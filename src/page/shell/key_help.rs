//! The list of the keys that work in the present mode.

use web_sys::HtmlElement;

use crate::blocks::{Action, Feel};
use crate::engine::Pick;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::preferences::bindings::Binding;
use crate::page::ui::{key_labels, strings};
use crate::tiles::LANES;

/// More would not fit beside the name. The settings list them all.
const KEYS_A_ROW: usize = 2;

pub(crate) fn show(pick: Pick) {
    let list = dom::by_id("key-help");
    list.set_text("");
    let add_row = |name: &str| {
        let row = list.add("div");
        row.add("dt").set_text(&strings::text(&format!("action.{name}")));
        row.add("dd")
    };
    if let Some(mode) = pick.mode() {
        for &action in mode.actions {
            let name = match (mode.feel, action) {
                (Feel::Stepped, Action::Clockwise) => "turn",
                (Feel::Stepped, Action::SoftDrop) => "down",
                (Feel::Stepped, Action::HardDrop) => "drop",
                _ => action.name(),
            };
            add_keys(&add_row(name), Binding::Piece(action), KEYS_A_ROW);
        }
    } else {
        let (row, lanes) = (add_row("lanes"), dom::by_id("lane-keys"));
        lanes.set_text("");
        for lane in (0..LANES).map(Binding::Lane) {
            add_keys(&row, lane, 1);
            add_keys(&lanes.add("span"), lane, 1);
        }
    }
    for binding in [Binding::Pause, Binding::Restart] {
        add_keys(&add_row(binding.name()), binding, KEYS_A_ROW);
    }
    key_labels::fill();
}

fn add_keys(parent: &HtmlElement, binding: Binding, most: usize) {
    for code in binding.keys().iter().take(most) {
        parent.add("kbd").set_attr("data-key", code);
    }
}
