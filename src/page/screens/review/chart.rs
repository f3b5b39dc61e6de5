//! A round over time: the chance to win with the attacks, or in a solo game what the mistakes add up
//! to. The chart is also the slider that chooses a move.

use web_sys::HtmlElement;

use super::one_move;
use crate::app::screens::review::{Message, OnShow};
use crate::dom::{self, ElementExt};
use crate::page::ui::strings::{counted, text, text_with};
use crate::review::report::{RoundOutline, RoundReport, Unit};
use crate::time::{MS, Micros, SECOND};

/// Of the slider.
const STEP: Micros = 10 * MS;
const BOX: f32 = 1000.0;
/// In the points that verdicts go by, so that one slip does not fill a solo game's chart.
const LEAST_SCALE: f32 = 60.0;
/// An attack of so many lines reaches the middle.
const TALLEST_ATTACK: u32 = 12;

/// `has_won` is `None` unless the round was decided.
pub(super) fn draw(report: &RoundReport, round: &RoundOutline, has_won: Option<bool>) {
    let (figure, length) = (dom::by_id("review-chart"), round.length.max(1));
    let across = |time: Micros| (BOX * time.min(length) as f32 / length as f32) as u32;
    let (points, heights) = series(report, length, has_won);
    let point = |&(time, height): &(Micros, f32)| {
        format!("{},{} ", across(time), (BOX * (1.0 - height)) as u32)
    };
    let outline = String::from_iter(points.iter().map(point));
    figure.find("polyline").set_attr("points", &outline);
    figure.find("polygon").set_attr("points", &format!("0,1000 {outline}1000,1000"));
    figure.set_flag("data-battle", report.unit == Unit::Chance);
    figure.find(".line").set_text(&match report.unit {
        Unit::Chance => text("review.chance"),
        unit => {
            let total = one_move::amount(report.moves.iter().map(|it| it.cost).sum(), unit);
            text_with("review.givenUp", &[("amount", &total)])
        }
    });
    let marks = figure.find(".marks");
    marks.set_text("");
    let add = |time| {
        let mark = marks.add("i");
        mark.set_style("left", &format!("calc({}% / 10)", across(time)));
        mark
    };
    for (class, attacks) in [("taken", &report.taken), ("sent", &report.sent)] {
        for at_once in attacks.chunk_by(|a, b| b.0 - a.0 < length / 200) {
            let (mark, lines) = (add(at_once[0].0), at_once.iter().map(|it| it.1).sum::<u32>());
            mark.set_class_name(class);
            mark.set_style(
                "height",
                &format!("{}%", 50 * lines.min(TALLEST_ATTACK) / TALLEST_ATTACK),
            );
        }
    }
    for (judged, height) in report.moves.iter().zip(heights) {
        let Some(fault) = &judged.fault else { continue };
        let mark = add(judged.began);
        mark.set_attr("data-severity", fault.severity.name());
        mark.set_style("bottom", &format!("{}%", (100.0 * height) as u32));
    }
    dom::by_id("review-seek").set_attr("max", &(length / STEP).to_string());
}

/// The line's points, and its height at each move. Heights are from 0 to 1.
fn series(
    report: &RoundReport,
    length: Micros,
    has_won: Option<bool>,
) -> (Vec<(Micros, f32)>, Vec<f32>) {
    if report.unit == Unit::Chance {
        let mut points =
            Vec::from_iter((0..).map(|second| second * SECOND).zip(report.chance.iter().copied()));
        let marked = report.moves.iter().filter(|it| it.fault.is_some());
        points.extend(marked.filter_map(|it| Some((it.began, it.chance?))));
        points.sort_by_key(|&(time, _)| time);
        let last = has_won.map(f32::from).or(points.last().map(|&(_, chance)| chance));
        points.extend(last.map(|chance| (length, chance)));
        return (points, report.moves.iter().map(|it| it.chance.unwrap_or(0.0)).collect());
    }
    let total = report.moves.iter().map(|it| it.points).sum::<f32>().max(LEAST_SCALE);
    let (mut points, mut heights, mut height) = (vec![(0, 0.0)], Vec::new(), 0.0);
    for judged in &report.moves {
        points.push((judged.began, height));
        height += 0.9 * judged.points / total;
        heights.push(height);
        points.push((judged.began, height));
    }
    points.push((length, height));
    (points, heights)
}

/// Where in the round the move on show is.
pub(super) fn draw_place(OnShow { judged, .. }: &OnShow) {
    let (slider, place) = (dom::by_id("review-seek"), (judged.began / STEP).to_string());
    slider.update_value(&place);
    slider.set_attr("data-place", &place);
    slider.set_attr("aria-valuetext", &counted("review.piece", judged.piece));
}

/// An arrow key moves the slider by one of its steps, and the review by one move.
pub(super) fn message_of(slider: &HtmlElement) -> Option<Message> {
    let [before, now] =
        [slider.attr("data-place"), slider.value()].map(|it| js_sys::parse_float(&it) as i64);
    Some(match now - before {
        by @ (-1 | 1) => Message::StepBy(by as isize),
        _ => Message::Seek(now as Micros * STEP),
    })
}
