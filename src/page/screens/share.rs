//! The dialog that hands a game out.

use super::controls::{self, Drawing};
use crate::app::screens::share::{Form, Share};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::text;

pub(super) fn mount() -> impl FnMut(&Share, Drawing) {
    controls::on_command::<Share>("share", |_, button| {
        Some(match button.attr("value").as_str() {
            "link" => Form::Link,
            "text" => Form::Text,
            "file" => Form::File,
            "position" => Form::PositionFumen,
            "game" => Form::GameFumen,
            _ => return None,
        })
    });
    draw
}

fn draw(share: &Share, _: Drawing) {
    dom::by_id("share-link").set_hidden(share.best_form != Form::Link);
    dom::by_id("share-text").set_hidden(share.best_form != Form::Text);
    dom::by_id("share-fumen").set_hidden(!share.has_fumen());
    dom::by_id("share-advice").set_text(&text(share.advice));
    controls::draw_feedback(["share-status", "share-output"], &share.feedback);
}
