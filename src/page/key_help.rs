//! The list of keys, each labelled as the player's keyboard labels it.

use std::cell::RefCell;

use js_sys::{Map, Promise};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::app::Command;
use super::choice::Pick;
use super::dom::{self, ElementExt};
use super::keyboard::SHORTCUTS;
use super::strings;
use crate::blocks::DEFAULT_KEYS;
use crate::tiles::LANE_KEYS;

thread_local! {
    static LAYOUT: RefCell<Option<Map>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    /// Only some browsers have it, and they may refuse.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "keyboard"], js_name = getLayoutMap)]
    fn layout_map() -> Result<Promise, JsValue>;
}

pub(super) fn ask_for_layout() {
    let Ok(answer) = layout_map() else { return };
    let told = Closure::<dyn FnMut(JsValue)>::new(|layout: JsValue| {
        LAYOUT.set(Some(layout.unchecked_into()));
        label_keys(&dom::root());
    });
    let refused = Closure::<dyn FnMut(JsValue)>::new(|_| {});
    let _ = answer.then2(&told, &refused);
    told.forget();
    refused.forget();
}

pub(super) fn show(pick: Pick) {
    let list = dom::by_id("key-help");
    list.set_text("");
    match pick {
        Pick::Blocks(mode) => {
            for &action in mode.actions {
                add_row(
                    &list,
                    &format!("action.{}", action.name()),
                    &keys_for(&DEFAULT_KEYS, action),
                );
            }
        }
        Pick::Tiles => add_row(&list, "action.lanes", &LANE_KEYS),
    }
    for (command, name) in
        [(Command::Pause, "command.pause"), (Command::Restart, "command.restart")]
    {
        add_row(&list, name, &keys_for(&SHORTCUTS, command));
    }
    label_keys(&dom::root());
}

fn keys_for<T: PartialEq>(bindings: &[(&'static str, T)], wanted: T) -> Vec<&'static str> {
    bindings.iter().filter(|(_, bound)| *bound == wanted).map(|&(code, _)| code).collect()
}

fn add_row(list: &HtmlElement, name: &str, codes: &[&str]) {
    let row = list.add("div");
    row.add("dt").set_text(&strings::text(name));
    let keys = row.add("dd");
    for code in codes {
        keys.add("kbd").set_attr("data-key", code);
    }
}

fn label_keys(root: &HtmlElement) {
    for key in root.find_all("[data-key]") {
        key.set_text(&label(&key.get_attribute("data-key").unwrap_or_default()));
    }
}

fn label(code: &str) -> String {
    // Upper-cased by JavaScript, because Rust's Unicode tables are large.
    let by_layout = LAYOUT.with_borrow(|layout| {
        let symbol = layout.as_ref()?.get(&code.into()).dyn_into::<js_sys::JsString>().ok()?;
        Some(symbol.to_upper_case().into())
    });
    strings::lookup(&format!("key.{code}"))
        .or(by_layout)
        .unwrap_or_else(|| code.strip_prefix("Key").unwrap_or(code).to_owned())
}
