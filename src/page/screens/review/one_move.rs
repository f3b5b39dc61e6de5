//! What is said of the move on show, and the buttons for its lines.

use crate::aim::{Aim, POINTS_A_UNIT};
use crate::app::screens::review::{OnShow, Shown};
use crate::blocks::Spin;
use crate::openers::OPENERS;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{counted, text, text_with};
use crate::page::ui::{format, locale, names};
use crate::review::report::{Judged, Move, Plan, Unit, garbage_after, position_after};
use crate::time::SECOND;

pub(super) fn draw(on_show: &OnShow, is_asking: bool) {
    let OnShow { report, judged, study } = *on_show;
    let took = text_with("review.seconds", &[("seconds", &format::ratio(judged.took, SECOND, 1))]);
    dom::by_id("review-piece")
        .update_text(&format!("{} · {took}", counted("review.piece", judged.piece)));
    let (verdict, fault) = (dom::by_id("review-verdict"), judged.fault.as_ref());
    verdict.set_attr("data-severity", fault.map_or("", |it| it.severity.name()));
    verdict.update_text(&words_for(judged, report.turning_point == Some(study.index)));
    let reason = fault.map(|it| names::reason(&it.mistake)).or(judged.plan.map(plan));
    dom::by_id("review-reason").update_text(&reason.unwrap_or_default());
    let taken = report.taken_during(judged);
    let facts = [
        cost(judged, report.unit),
        (taken > 0).then(|| counted("review.meanwhile", taken)),
        Some(names::facts(&judged.situation)).filter(|facts| !facts.is_empty()),
    ];
    dom::by_id("review-facts")
        .update_text(&Vec::from_iter(facts.into_iter().flatten()).join(" · "));
    mark_moment(study.index);
    draw_lines(on_show, is_asking);
}

/// Beside the boards, their list scrolls by itself.
fn mark_moment(index: usize) {
    let list = dom::by_id("review-report");
    for card in dom::by_id("review-moments").find_all("button") {
        let is_current = card.attr("value") == index.to_string();
        if is_current && card.attr("aria-current") != "true" {
            let [own, all] = [&card, &list].map(|it| it.get_bounding_client_rect());
            let beyond = (own.bottom() - all.bottom()).max(0.0) + (own.top() - all.top()).min(0.0);
            list.set_scroll_top(list.scroll_top() + beyond as i32);
        }
        card.set_state("aria-current", is_current);
    }
}

pub(super) fn words_for(judged: &Judged, is_turning_point: bool) -> String {
    let verdict = judged.fault.as_ref().map_or_else(|| names::severity(None), names::verdict);
    if is_turning_point { format!("{} · {verdict}", text("review.turningPoint")) } else { verdict }
}

fn plan(plan: Plan) -> String {
    match plan {
        Plan::Opener(index) => {
            let name = OPENERS.get(usize::from(index)).map(|name| text(&format!("opener.{name}")));
            text_with("review.plan.opener", &[("name", &name.unwrap_or_default())])
        }
        Plan::Opening => text("review.plan.opening"),
        Plan::SetUp => text("review.plan.setUp"),
        Plan::PutOff => text("review.plan.putOff"),
    }
}

fn cost(judged: &Judged, unit: Unit) -> Option<String> {
    let Some(chance) = judged.chance else {
        return judged
            .fault
            .as_ref()
            .map(|_| text_with("review.cost", &[("amount", &amount(judged.cost, unit))]));
    };
    // So that the two differ by the cost as it is listed.
    let before = (100.0 * chance).round();
    let [before, after] = [before, before - judged.cost.floor()].map(|it| format::rounded(it, 0));
    let change = if judged.fault.is_some() {
        format!("{before}% → {after}%")
    } else {
        format!("{before}%")
    };
    Some(format!("{} {change}", text("review.chance")))
}

pub(super) fn amount(cost: f32, unit: Unit) -> String {
    match unit {
        Unit::Chance => format!("{}%", format::rounded(cost.floor(), 0)),
        Unit::Seconds => text_with("review.seconds", &[("seconds", &format::rounded(cost, 1))]),
        Unit::Pieces => counted("history.pieces", cost.round() as u64),
        Unit::Points => {
            text_with("review.points", &[("points", &locale::number(10 * (cost / 10.0) as u64))])
        }
    }
}

fn draw_lines(&OnShow { judged, study, .. }: &OnShow, is_asking: bool) {
    let (panel, line) = (dom::by_id("review-move"), study.line(judged));
    let button = |command| panel.find(&format!("[data-command={command}]"));
    button("show-played").set_state("aria-pressed", study.shown == Shown::Played);
    button("show-better").set_state("aria-pressed", study.shown == Shown::Better);
    button("show-better").set_hidden(judged.fault.is_none());
    button("what-if").set_state("aria-busy", is_asking);
    let unit = match judged.situation.aim {
        Aim::Attack | Aim::League => "review.lessAttack",
        Aim::Score => "review.lessScore",
        Aim::Sprint | Aim::Dig => "review.morePieces",
    };
    for (index, button) in panel.find_all("[data-command=show-other]").iter().enumerate() {
        button.set_hidden(index >= study.alternatives.len());
        button.set_state("aria-pressed", study.shown == Shown::Alternative(index));
        if let Some(other) = study.alternatives.get(index) {
            let Move { kind, cells, .. } = other.line[0];
            let column = cells.iter().fold(i8::MAX, |first, at| at.x.min(first)) + 1;
            let place = [("piece", kind.letter().to_string()), ("column", column.to_string())];
            let place = place.each_ref().map(|(name, value)| (*name, value.as_str()));
            // Numbered, because two may differ only in how the piece is turned.
            let name = format!("{}. {}", index + 1, text_with("review.alternative", &place));
            button.find("b").update_text(&name);
            let loss = match judged.situation.aim {
                Aim::Score => locale::number(u64::from(other.loss) * u64::from(POINTS_A_UNIT) / 10),
                _ => format::ratio(other.loss.into(), 10, 1),
            };
            let loss = text_with(unit, &[("loss", &loss)]);
            let worth = match other.loss {
                _ if other.tops_out => text("review.topsOut"),
                0 => text("review.best"),
                _ => loss,
            };
            let own =
                (cells == judged.played.cells).then(|| format!(" · {}", text("review.played")));
            button.find("small").update_text(&(worth + &own.unwrap_or_default()));
        }
    }
    let (shown, count) = (
        line[study.step],
        (line.len() > 1).then(|| format!("{}/{} · ", study.step + 1, line.len())),
    );
    // The picture says all of a piece that is only put down.
    let is_plain = count.is_none() && !shown.holds && shown.rows == 0;
    let mut words =
        if is_plain { String::new() } else { count.unwrap_or_default() + &caption(shown) };
    let (situation, made) = (&judged.situation, &line[..=study.step]);
    let (_, risen) = garbage_after(situation, made);
    if risen == 0 && position_after(situation, made).board.stack_height() == 0 {
        words += &format!(" · {}", text("clear.perfect"));
    }
    dom::by_id("review-caption").update_text(&words);
}

fn caption(Move { kind, holds, rows, spin, .. }: Move) -> String {
    let letter = kind.letter().to_string();
    let piece =
        if holds { text_with("review.held", &[("piece", &letter)]) } else { letter.clone() };
    if rows == 0 {
        return piece;
    }
    let rows = text(&format!("clear.{rows}"));
    let spun = |key| text_with(key, &[("piece", &letter), ("rows", &rows)]);
    let clear = match spin {
        Spin::None => rows.clone(),
        Spin::Mini => spun("clear.mini"),
        Spin::Full => spun("clear.spin"),
    };
    format!("{piece}: {clear}")
}
