//! The dialog that makes an exercise of the position in Practice.

use super::controls::{self, Drawing};
use crate::app::screens::compose::{Check, Composer, Form, Message};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::inbox;
use crate::page::ui::strings::text;

pub(super) fn mount() -> impl FnMut(&Composer, Drawing) {
    controls::on::<Composer>("compose", "input", |_| Some(change()));
    controls::on_command::<Composer>("compose", |command, _| match command {
        "try" => Some(Message::Try),
        "copy-link" => Some(Message::CopyLink),
        _ => None,
    });
    draw
}

fn change() -> Message {
    let [title, words, goal, count, limit] = ["name", "words", "goal", "count", "limit"]
        .map(|field| dom::by_id(&format!("compose-{field}")).value());
    Message::Change(Form { title, words, goal, count, limit })
}

fn draw(composer: &Composer, drawing: Drawing) {
    if drawing.is_new {
        inbox::send(crate::app::Message::to::<Composer>(change()));
    }
    dom::by_id("compose-count").parent().set_hidden(dom::by_id("compose-goal").value() == "clear");
    let check = dom::by_id("compose-check");
    check.update_text(&text(match (&composer.exercise, composer.check) {
        (Err(problem), _) => problem,
        (_, Check::Asking) => "compose.checking",
        (_, Check::Solvable) => "compose.solvable",
        (_, Check::Unsolvable) => "compose.unsolvable",
        (_, Check::Unknown) => "compose.unknown",
    }));
    check.set_class_name(if composer.ready().is_some() { "" } else { "problem" });
    for button in dom::by_id("compose").find_all(".buttons button") {
        button.set_flag("disabled", composer.ready().is_none());
    }
    controls::draw_feedback(["compose-status", "compose-link"], &composer.feedback);
}
