//! The card that closes a game, and the record that it may set.

use super::choice::Choice;
use super::dom::{self, ElementExt};
use super::pace::Pace;
use super::records::Ranking;
use super::stage::Outcome;
use super::strings::{text, text_with};
use super::{chart, format, panels};

pub(super) fn show(outcome: &Outcome, choice: &Choice) {
    let ranking = choice.ranking();
    let (old_best, old_pace) = (ranking.best(), ranking.best_pace());
    let unranked = if choice.sets_records() { outcome.unranked } else { Some("record.chosen") };
    let ranked = outcome.result.filter(|_| unranked.is_none());
    let is_new_best = ranked.is_some_and(|result| ranking.submit(result, &outcome.pace));

    dom::by_id("gameover").set_text(&text(outcome.title));
    dom::by_id("result").set_style("align-self", outcome.alignment);
    dom::by_id("result-cause").set_text(&outcome.cause.map(text).unwrap_or_default());
    dom::by_id("result-headline")
        .set_text(&outcome.result.map(|result| ranking.format(result)).unwrap_or_default());
    dom::by_id("result-record").set_text(&comparison(
        &ranking,
        outcome.result,
        old_best,
        is_new_best,
    ));
    dom::by_id("result-record").set_class_name(if is_new_best { "new" } else { "" });
    dom::by_id("result-unranked").set_text(&unranked.map(text).unwrap_or_default());
    show_pace(&outcome.pace, &old_pace);
    show_details(&outcome.details);
    panels::show_records(choice);
}

pub(super) fn clear() {
    dom::by_id("gameover").set_text("");
}

fn comparison(
    ranking: &Ranking,
    result: Option<u64>,
    best: Option<u64>,
    is_new_best: bool,
) -> String {
    let Some(best) = best else {
        return if is_new_best { text("record.first") } else { String::new() };
    };
    let gap = result.map(|result| match ranking.is_race {
        true => format::gap(result, best, 3),
        false => format!("{}{}", if result < best { '−' } else { '+' }, result.abs_diff(best)),
    });
    let key = match gap {
        None => "record.standing",
        Some(_) if is_new_best => "record.new",
        Some(_) => "record.compared",
    };
    text_with(key, &[("best", &ranking.format(best)), ("gap", &gap.unwrap_or_default())])
}

fn show_pace(pace: &Pace, best: &Pace) {
    let figure = dom::by_id("result-pace");
    let from_zero = |pace: &Pace| [&[(0, 0)], pace.points()].concat();
    figure.set_hidden(pace.points().last().is_none_or(|&(_, progress)| progress == 0));
    figure.find("span.best").set_hidden(best.points().is_empty());
    chart::draw(&figure, &[&from_zero(best), &from_zero(pace)]);
}

fn show_details(details: &[(&str, String)]) {
    let list = dom::by_id("result-details");
    list.set_text("");
    for (name, value) in details {
        let entry = list.add("div");
        entry.add("dt").set_text(&text(name));
        entry.add("dd").set_text(value);
    }
}
