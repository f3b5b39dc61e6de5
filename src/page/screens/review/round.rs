//! What a review says of a whole round: its chart, its key moments, and the game's habits and time.

use crate::app::screens::review::Study;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{self, counted, text, text_with};
use crate::page::ui::{chart, format, locale, names};
use crate::review::report::{self, Judged, Report, Times};
use crate::time::SECOND;

const BEST_RATING: u64 = 100;

pub(super) fn summary(study: &Study) -> String {
    let moves = &study.report.moves[study.round()];
    let accuracy = report::accuracy(moves.iter().map(|it| it.accuracy)).unwrap_or(0);
    let sound = moves.iter().filter(|it| it.severity.is_none()).count();
    let [sound, pieces] = [sound, moves.len()].map(|count| locale::number(count as u64));
    let values = [("accuracy", &*accuracy.to_string()), ("sound", &sound), ("pieces", &pieces)];
    let words = text_with("review.summary", &values);
    if moves.len() == study.report.moves.len() {
        return words;
    }
    let whole = report::accuracy(study.report.moves.iter().map(|it| it.accuracy)).unwrap_or(0);
    format!("{words} · {}", counted("review.ofMatch", whole))
}

pub(super) fn draw(study: &Study) {
    draw_rounds(study);
    draw_chart(study);
    draw_moments(study);
    draw_habits(&study.report);
    dom::by_id("review-times").set_hidden(study.report.times.is_none());
    if let Some(times) = study.report.times {
        draw_times(times, &study.report.moves[times.slowest]);
    }
}

/// Where in the round the move on show is.
pub(super) fn draw_place(study: &Study) {
    let slider = dom::by_id("review-seek");
    slider.update_value(&study.index.to_string());
    slider.set_attr("aria-valuetext", &counted("review.piece", study.judged().piece));
    for card in dom::by_id("review-moments").find_all("button") {
        card.set_state("aria-current", card.attr("value") == study.index.to_string());
    }
}

fn draw_rounds(study: &Study) {
    let (list, rounds) =
        (dom::by_id("review-round"), study.report.moves.chunk_by(|a, b| a.round == b.round));
    list.set_text("");
    for Judged { round, .. } in rounds.map(|moves| &moves[0]) {
        let option = list.add("option");
        option.set_attr("value", &round.to_string());
        option.set_text(&counted("review.round", *round));
    }
    list.set_value(&study.judged().round.to_string());
    list.set_hidden(list.child_element_count() < 2);
    dom::by_id("review-inexact").set_hidden(!study.judged().is_inexact);
}

fn draw_chart(study: &Study) {
    let (figure, round) = (dom::by_id("review-chart"), study.round());
    let (moves, last) = (&study.report.moves[round.clone()], (round.len() as u64 - 1).max(1));
    let points: Vec<_> = (0..).zip(moves.iter().map(|it| u64::from(it.rating))).collect();
    chart::draw(&figure, &[&points, &[(last, BEST_RATING)]]);
    let (slider, marks) = (dom::by_id("review-seek"), figure.find(".marks"));
    slider.set_attr("min", &round.start.to_string());
    slider.set_attr("max", &(round.end - 1).to_string());
    marks.set_text("");
    for (place, judged) in moves.iter().enumerate() {
        let Some(severity) = judged.severity else { continue };
        let mark = marks.add("i");
        mark.set_attr("data-severity", severity.name());
        mark.set_style("left", &format!("calc({}% / {last})", place * 100));
        mark.set_style("bottom", &format!("{}%", judged.rating));
    }
}

fn draw_moments(study: &Study) {
    let (list, round) = (dom::by_id("review-moments"), study.round());
    list.set_text("");
    for mistake in study.report.mistakes.iter().filter(|it| round.contains(&it.index)) {
        let card = list.add_copy("review-moment").find("button");
        card.set_attr("value", &mistake.index.to_string());
        card.set_attr("data-severity", mistake.severity.name());
        card.find("b").set_text(&names::reason(mistake));
        let piece = counted("review.piece", study.report.moves[mistake.index].piece);
        card.find("small").set_text(&format!("{piece} · {}", names::verdict(mistake)));
    }
    dom::by_id("review-clean").set_hidden(list.child_element_count() > 0);
}

fn draw_habits(report: &Report) {
    let list = dom::by_id("review-habits");
    list.set_text("");
    list.parent().set_hidden(report.habits.is_empty());
    for (index, &(habit, count)) in report.habits.iter().enumerate() {
        let row = list.add_copy("review-habit");
        strings::fill(&row);
        row.find("span").set_text(&text(&format!("habit.{}", habit.name())));
        row.find("b").set_text(&format!("×{count}"));
        row.find("button").set_attr("value", &index.to_string());
    }
}

fn draw_times(Times { placing, pausing, spare, slowest }: Times, judged: &Judged) {
    let section = dom::by_id("review-times");
    for (row, time) in section.find_all("dl > div").iter().zip([placing, pausing, spare]) {
        let seconds = format::ratio(time, SECOND, 1);
        row.find("dd").set_text(&text_with("review.seconds", &[("seconds", &seconds)]));
        row.set_style("--share", &format!("{}%", time * 100 / (placing + pausing + spare).max(1)));
    }
    section.find("button").set_attr("value", &slowest.to_string());
    section.find("button").set_text(&counted("review.slowest", judged.piece));
}
