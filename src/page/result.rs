//! The card that closes a game, and the record that it may set.

use super::choice::Choice;
use super::dom::{self, ElementExt};
use super::stage::Outcome;
use super::strings::{text, text_with};
use super::{panels, records};

pub(super) fn show(outcome: &Outcome, choice: &Choice) {
    let key = choice.record_key();
    let unranked = if choice.sets_records() { outcome.unranked } else { Some("record.chosen") };
    let is_new_best = unranked.is_none() && records::submit(&key, outcome.score);
    let record = match (unranked, records::best(&key)) {
        (Some(reason), _) => text(reason),
        _ if is_new_best => text("record.new"),
        (None, Some(best)) => text_with("record.standing", &[("best", &best.to_string())]),
        (None, None) => String::new(),
    };
    dom::by_id("gameover").set_text(&text("result.over"));
    dom::by_id("result").set_style("align-self", outcome.alignment);
    dom::by_id("result-cause").set_text(&text(outcome.cause));
    dom::by_id("result-headline").set_text(&outcome.score.to_string());
    dom::by_id("result-record").set_text(&record);
    dom::by_id("result-record").set_class_name(if is_new_best { "new" } else { "" });
    panels::show_records(choice);
}

pub(super) fn clear() {
    dom::by_id("gameover").set_text("");
}
