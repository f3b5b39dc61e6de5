//! The list of the keys that work in the present mode.

use web_sys::HtmlElement;

use crate::blocks::{Action, Feel, Seat};
use crate::engine::GameMode;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::preferences::binding::{Binding, Device};
use crate::page::preferences::bindings;
use crate::page::ui::{key_labels, strings};
use crate::tiles::LANES;

/// More would not fit beside the name. The settings list them all.
const KEYS_A_ROW: usize = 2;

pub(crate) fn show(pick: GameMode) {
    let list = dom::by_id("key-help");
    list.set_text("");
    let add_row = |name: &str| {
        let row = list.add("div");
        row.add("dt").set_text(&strings::text(&format!("action.{name}")));
        row.add("dd")
    };
    if let Some(mode) = pick.blocks() {
        for &action in mode.actions {
            let name = match (mode.feel, action) {
                (Feel::Stepped, Action::Clockwise) => "turn",
                (Feel::Stepped, Action::SoftDrop) => "down",
                (Feel::Stepped, Action::HardDrop) => "drop",
                _ => action.name(),
            };
            let row = add_row(name);
            if Binding::Piece(action).works_in(pick, bindings::device_in_use()) {
                add_keys(&row, Binding::Piece(action), KEYS_A_ROW);
            } else {
                Seat::BOTH
                    .into_iter()
                    .for_each(|seat| add_keys(&row, Binding::Seated(seat, action), 1));
            }
        }
    } else {
        let (row, lanes) = (add_row("lanes"), dom::by_id("lane-keys"));
        lanes.set_text("");
        for lane in (0..LANES).map(Binding::Lane) {
            add_keys(&row, lane, 1);
            add_keys(&lanes.add("span"), lane, 1);
        }
    }
    for binding in [Binding::Hint, Binding::Pause, Binding::Restart] {
        if binding.works_in(pick, Device::Keyboard) {
            add_keys(&add_row(binding.action_name()), binding, KEYS_A_ROW);
        }
    }
    key_labels::fill();
}

fn add_keys(parent: &HtmlElement, binding: Binding, most: usize) {
    for code in binding.keys(bindings::device_in_use()).iter().take(most) {
        parent.add("kbd").set_attr("data-key", code);
    }
}
