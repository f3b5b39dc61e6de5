//! Keys as the player's keyboard labels them.

use super::{locale, strings};
use crate::dom::{self, ElementExt};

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

pub(crate) fn label(code: &str) -> String {
    strings::lookup(&format!("key.{code}"))
        .or_else(|| by_number(code))
        .or_else(|| on_number_pad(code))
        .or_else(|| locale::keycap(code))
        .unwrap_or_else(|| on_us_keyboard(code).to_owned())
}

/// For a gamepad's buttons and axes beyond the standard layout.
fn by_number(code: &str) -> Option<String> {
    let part = code.strip_prefix("Pad")?;
    let signed = |word, sign| Some([part.strip_suffix(word)?, sign].concat());
    let part = signed("Plus", "+").or(signed("Minus", "−")).unwrap_or(part.to_owned());
    let (key, number) =
        part.strip_prefix("Axis").map_or(("key.button", &*part), |axis| ("key.axis", axis));
    Some(strings::text_with(key, &[("number", number)]))
}

fn on_number_pad(code: &str) -> Option<String> {
    let key = match code.strip_prefix("Numpad")? {
        "Add" => "+",
        "Decimal" => ".",
        "Divide" => "/",
        "Multiply" => "*",
        "Subtract" => "-",
        other => on_us_keyboard(other),
    };
    Some(strings::text_with("key.numberPad", &[("key", key)]))
}

fn on_us_keyboard(code: &str) -> &str {
    let symbol = SYMBOLS.iter().find(|(name, _)| *name == code).map(|&(_, symbol)| symbol);
    symbol.or(code.strip_prefix("Key")).or(code.strip_prefix("Digit")).unwrap_or(code)
}

/// Into the elements around the board that name a key in `data-key`.
pub(crate) fn fill() {
    for key in dom::by_id("app").find_all("[data-key]") {
        key.update_text(&label(&key.attr("data-key")));
    }
}
