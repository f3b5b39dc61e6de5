//! Keys as the player's keyboard labels them.

use std::cell::RefCell;

use js_sys::{JsString, Map, Promise};
use wasm_bindgen::prelude::*;

use super::strings;
use crate::page::browser::dom::{self, ElementExt};

/// What a US keyboard shows on the keys whose codes do not say.
const SYMBOLS: [(&str, &str); 11] = [
    ("Backquote", "`"),
    ("Backslash", "\\"),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Comma", ","),
    ("Equal", "="),
    ("Minus", "-"),
    ("Period", "."),
    ("Quote", "'"),
    ("Semicolon", ";"),
    ("Slash", "/"),
];

thread_local! {
    static LAYOUT: RefCell<Option<Map>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    /// Only some browsers have it, and they may refuse.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "keyboard"], js_name = getLayoutMap)]
    fn layout_map() -> Result<Promise, JsValue>;
}

pub(crate) fn ask_for_layout() {
    let Ok(asked) = layout_map() else { return };
    dom::when_settled(&asked, |layout| {
        LAYOUT.set(layout.ok().map(JsCast::unchecked_into));
        fill();
    });
}

/// Labels every element that has a `data-key`.
pub(crate) fn fill() {
    for key in dom::root().find_all("[data-key]") {
        key.set_text(&label(&key.get_attribute("data-key").unwrap_or_default()));
    }
}

pub(crate) fn label(code: &str) -> String {
    // Upper-cased by JavaScript, because Rust's Unicode tables are large.
    let by_layout = || {
        let symbol = LAYOUT
            .with_borrow(|layout| layout.as_ref()?.get(&code.into()).dyn_into::<JsString>().ok())?;
        Some(symbol.to_upper_case().into())
    };
    // Buttons and axes beyond the standard layout go by their numbers.
    let by_number = || {
        let part = code.strip_prefix("Pad")?;
        let signed = |word, sign| Some([part.strip_suffix(word)?, sign].concat());
        let part = signed("Plus", "+").or(signed("Minus", "−")).unwrap_or(part.to_owned());
        let (key, number) =
            part.strip_prefix("Axis").map_or(("key.button", &*part), |axis| ("key.axis", axis));
        Some(strings::text_with(key, &[("number", number)]))
    };
    strings::lookup(&format!("key.{code}")).or_else(by_number).or_else(by_layout).unwrap_or_else(
        || {
            let symbol = SYMBOLS.iter().find(|(name, _)| *name == code).map(|&(_, symbol)| symbol);
            symbol
                .or(code.strip_prefix("Key"))
                .or(code.strip_prefix("Digit"))
                .unwrap_or(code)
                .to_owned()
        },
    )
}
