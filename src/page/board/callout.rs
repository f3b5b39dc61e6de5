//! Words on a board: special clears and a new level.

use web_sys::HtmlElement;

use crate::blocks::{Clear, Lock, Spin};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{counted, text, text_with};

const FADE: &str = r#"{"opacity":[1,1,1,0]}"#;
const FADE_MS: f64 = 1500.0;

pub(super) fn rows_name(clear: Clear) -> String {
    if clear.rows > 0 { text(&format!("clear.{}", clear.rows)) } else { String::new() }
}

/// Only spins and quads have one.
pub(super) fn name(&Lock { clear, piece, .. }: &Lock) -> Option<String> {
    let letter = piece.kind.letter().to_string();
    let spin = |key| text_with(key, &[("piece", &letter), ("rows", &rows_name(clear))]);
    match clear.spin {
        Spin::Full => Some(spin("clear.spin")),
        Spin::Mini => Some(spin("clear.mini")),
        Spin::None => (clear.rows == 4).then(|| rows_name(clear)),
    }
}

/// What was special about a lock, and the level that it brought, if any.
pub(super) fn lines(lock: &Lock, new_level: Option<u32>) -> Vec<String> {
    let clear = lock.clear;
    let lines = [
        clear.perfect.then(|| text("clear.perfect")),
        (clear.attack.surge > 0).then(|| counted("clear.surge", clear.attack.surge)),
        name(lock),
        clear.is_back_to_back().then(|| text("clear.backToBack")),
        (clear.combo > 0).then(|| counted("clear.combo", clear.combo)),
        new_level.map(|level| counted("clear.level", level)),
    ];
    lines.into_iter().flatten().collect()
}

pub(super) fn show(callout: &HtmlElement, lines: &[String]) {
    if !lines.is_empty() {
        callout.set_text("");
        for line in lines {
            callout.add("p").set_text(line);
        }
        callout.animate(&dom::json(FADE), &FADE_MS.into());
    }
}
