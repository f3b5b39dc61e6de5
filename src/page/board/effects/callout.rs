//! The words beside a board: special clears and a new level.

use web_sys::HtmlElement;

use crate::blocks::{Clear, Lock, Spin};
use crate::page::board::matrix::colour_class;
use crate::page::browser::dom::ElementExt;
use crate::page::ui::announcer;
use crate::page::ui::strings::{counted, text, text_with};

/// Without `is_shown`, or for a plain clear, there are words for a listener alone.
pub(super) fn show(
    well: &HtmlElement,
    lock: &Lock,
    new_level: Option<u32>,
    is_shown: bool,
    is_said: bool,
) {
    let lines = if is_shown { lines(lock, new_level) } else { Vec::new() };
    if !lines.is_empty() {
        let callout = well.find(".callout");
        callout.set_text("");
        for (class, words) in &lines {
            let line = callout.add("p");
            line.set_class_name(class);
            line.set_text(words);
        }
    }
    let plain =
        (lock.clear.rows > 0 && (!is_shown || name(lock).is_none())).then(|| rows_name(lock.clear));
    let words: Vec<_> =
        plain.into_iter().chain(lines.into_iter().map(|(_, words)| words)).collect();
    if is_said && !words.is_empty() {
        announcer::say(&words);
    }
}

fn rows_name(clear: Clear) -> String {
    if clear.rows > 0 { text(&format!("clear.{}", clear.rows)) } else { String::new() }
}

/// Only spins and quads have one.
fn name(&Lock { clear, piece, .. }: &Lock) -> Option<String> {
    let letter = piece.kind.letter().to_string();
    let spin = |key| text_with(key, &[("piece", &letter), ("rows", &rows_name(clear))]);
    match clear.spin {
        Spin::Full => Some(spin("clear.spin")),
        Spin::Mini => Some(spin("clear.mini")),
        Spin::None => (clear.rows == 4).then(|| rows_name(clear)),
    }
}

/// What was special about a lock, the greatest first, each with its class.
fn lines(lock: &Lock, new_level: Option<u32>) -> Vec<(String, String)> {
    let clear = lock.clear;
    let lines = [
        ("golden", clear.perfect.then(|| text("clear.perfect"))),
        ("golden", (clear.attack.surge > 0).then(|| counted("clear.surge", clear.attack.surge))),
        (&colour_class(lock.piece.kind), name(lock)),
        ("golden", clear.is_back_to_back().then(|| text("clear.backToBack"))),
        ("", (clear.combo > 0).then(|| counted("clear.combo", clear.combo))),
        ("", new_level.map(|level| counted("clear.level", level))),
    ];
    lines.into_iter().filter_map(|(class, words)| Some((class.to_owned(), words?))).collect()
}
