//! The dialog that sets the queue, the hold and gravity in Practice.

use super::controls::{self, Drawing};
use crate::app::screens::position::{Form, PositionEditor};
use crate::blocks::Kind;
use crate::dom::{self, ElementExt};
use crate::page::ui::strings::text;

const FIELDS: [&str; 3] = ["position-queue", "position-hold", "position-level"];

pub(super) fn mount() -> impl FnMut(&PositionEditor, Drawing) {
    controls::on::<PositionEditor>("position", "submit", |_| {
        let [queue, hold, level] = FIELDS.map(|id| dom::by_id(id).value());
        let hold = hold.chars().next().and_then(Kind::from_letter);
        // The browser has checked the range.
        let level = js_sys::parse_float(&level) as u32;
        Some(Form { queue, hold, level })
    });
    draw
}

fn draw(editor: &PositionEditor, drawing: Drawing) {
    if drawing.is_new {
        let Form { queue, hold, level } = &editor.present;
        let hold = hold.map(|kind| kind.letter().to_string()).unwrap_or_default();
        for (id, value) in FIELDS.into_iter().zip([queue, &hold, &level.to_string()]) {
            dom::by_id(id).set_value(value);
        }
    }
    let problem = editor.is_queue_refused.then(|| text("practice.badQueue"));
    dom::by_id("position-status").set_text(&problem.unwrap_or_default());
}
