//! The list of the keys that work in the present mode.

use web_sys::HtmlElement;

use crate::app::context::Context;
use crate::app::preferences::{Binding, Device};
use crate::blocks::{Action, Feel, Seat};
use crate::engine::GameMode;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::key_labels::label;
use crate::page::ui::strings::text;
use crate::tiles::LANES;

/// More would not fit beside the name. The settings list them all.
const KEYS_A_ROW: usize = 2;

pub(super) fn draw(mode: GameMode, cx: &Context) {
    let list = dom::by_id("key-help");
    list.set_text("");
    let add_row = |name: &str| {
        let row = list.add("div");
        row.add("dt").set_text(&text(&format!("action.{name}")));
        row.add("dd")
    };
    let add_keys = |parent: &HtmlElement, binding, most| {
        for code in cx.bindings.working_keys(binding, cx.device, mode).into_iter().take(most) {
            parent.add("kbd").set_attr("data-key", code);
        }
    };
    if let Some(blocks) = mode.blocks() {
        for &action in blocks.actions {
            let row = add_row(name_of(action, blocks.feel));
            if Binding::Piece(action).works_in(mode, cx.device) {
                add_keys(&row, Binding::Piece(action), KEYS_A_ROW);
            } else {
                for seat in Seat::BOTH {
                    add_keys(&row, Binding::Seated(seat, action), 1);
                }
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
        if binding.works_in(mode, Device::Keyboard) {
            add_keys(&add_row(binding.action_name()), binding, KEYS_A_ROW);
        }
    }
    // The markup has such keys of its own.
    for key in dom::by_id("app").find_all("[data-key]") {
        key.set_text(&label(&key.attr("data-key")));
    }
}

fn name_of(action: Action, feel: Feel) -> &'static str {
    match (feel, action) {
        (Feel::Stepped, Action::Clockwise) => "turn",
        (Feel::Stepped, Action::SoftDrop) => "down",
        (Feel::Stepped, Action::HardDrop) => "drop",
        _ => action.name(),
    }
}
