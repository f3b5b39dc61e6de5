//! The notices, in a corner of the page.

use web_sys::HtmlElement;

use crate::app::context::{Changes, Notice};
use crate::engine::Totals;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::format;
use crate::page::ui::strings::{self, text, text_with};

/// Each with its number. One that stays is left alone, or a screen reader would say it again.
#[derive(Default)]
pub(super) struct NoticesView(Vec<(u32, HtmlElement)>);

impl NoticesView {
    pub(super) fn draw(&mut self, open: &[(u32, Notice)], changes: &Changes) {
        let is_gone = |number| changes.language || open.iter().all(|&(other, _)| other != number);
        for (_, element) in self.0.extract_if(.., |&mut (number, _)| is_gone(number)) {
            element.remove();
        }
        for (number, notice) in open.iter().skip(self.0.len()) {
            let element = dom::by_id("notices").add_copy("notice");
            strings::fill(&element);
            element.find("p").set_text(&words(notice));
            element.find("button").set_attr("value", &number.to_string());
            self.0.push((*number, element));
        }
    }
}

fn words(notice: &Notice) -> String {
    match notice {
        Notice::Text(key) => text(key),
        Notice::BadLink { parameter, value } => {
            text_with(&format!("link.{parameter}"), &[("value", value)])
        }
        Notice::ReplayMismatch { recorded, played } => text_with(
            "problem.replay.mismatch",
            &[("recorded", &figures(recorded)), ("played", &figures(played))],
        ),
    }
}

fn figures(Totals { score, lines, pieces, time, is_over }: &Totals) -> String {
    let end = if *is_over { format!(" ({})", text("result.over")) } else { String::new() };
    format!("{score} · {lines} · {pieces} · {}{end}", format::stopwatch(*time, 3))
}
