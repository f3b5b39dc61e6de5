//! The page that says what a player keeps doing: its filters, its progress and what costs most.

mod figures;

use super::controls::{self, Drawing};
use super::diagrams;
use super::history::filters::draw_scopes;
use crate::app::screens::habits::{Cost, Habits, Message, SPANS, Summary};
use crate::board::{Board, Options};
use crate::dom::Shown;
use crate::dom::{self, ElementExt};
use crate::moves::WIDTH;
use crate::page::ui::strings::{self, counted, paragraph, text, text_with};
use crate::page::ui::{format, locale, names};
use crate::review::report::{Habit, Proof};

const PROOFS_SHOWN: usize = 3;

pub(super) fn mount() -> impl FnMut(&Habits, Drawing) {
    controls::on::<Habits>("habits", "change", |list| Some(Message::Filter(list.value())));
    controls::on_command::<Habits>("habits", |command, button| match command {
        "drill" => Habit::named(&button.attr("value")).map(Message::Drill),
        "spar" => Some(Message::Spar),
        _ => None,
    });
    let (mut revision, mut lists) = (Shown::default(), Shown::default());
    move |habits, Drawing { is_stale, .. }| {
        if lists.becomes(habits.lists.as_ref().map(Vec::len)) || is_stale {
            draw_options(habits);
        }
        if revision.becomes(habits.revision) || is_stale {
            draw_summary(habits);
        }
        draw_progress(habits);
    }
}

fn draw_options(habits: &Habits) {
    draw_scopes(&dom::by_id("habits-scope"), habits.lists.as_deref().unwrap_or_default());
    let list = dom::by_id("habits-span");
    list.set_text("");
    for span in [None].into_iter().chain(SPANS.map(Some)) {
        let option = list.add("option");
        option.set_attr("value", &span_text(span));
        option.set_text(
            &span.map_or_else(|| text("habits.allTime"), |it| counted("habits.latest", it as u64)),
        );
    }
}

fn span_text(span: Option<usize>) -> String {
    format!("last.{}", span.unwrap_or(0))
}

fn draw_progress(habits: &Habits) {
    let [counted, all] = [habits.counted, habits.games.len()].map(|it| locale::number(it as u64));
    let percent = habits.percent();
    let working =
        percent.map(|_| text_with("habits.working", &[("count", &counted), ("all", &all)]));
    let (status, words) =
        (dom::by_id("habits-status"), habits.failure.map(|it| text(it.0)).or(working));
    status.parent().set_flag("data-idle", words.is_none());
    status.update_text(&words.unwrap_or_default());
    dom::by_id("habits-progress").set_hidden(percent.is_none());
    dom::by_id("habits-progress").set_attr("value", &percent.unwrap_or(0).to_string());
}

fn draw_summary(habits: &Habits) {
    let (page, summary) = (dom::by_id("habits"), &habits.summary);
    dom::by_id("habits-scope").update_value(&habits.filter.scope.to_text());
    dom::by_id("habits-ending").update_value(habits.filter.ending.name());
    dom::by_id("habits-span").update_value(&span_text(habits.span));
    let has_any = habits.lists.as_ref().is_some_and(|lists| !lists.is_empty());
    page.set_flag("data-any", has_any);
    let is_whole = habits.lists.is_some() && habits.percent().is_none();
    page.set_flag("data-whole", is_whole);
    dom::by_id("habits-empty").set_hidden(!is_whole || summary.tally.moves > 0);
    dom::by_id("habits-empty").find("p").set_text(&text(if has_any {
        "habits.none"
    } else {
        "habits.about"
    }));
    dom::by_id("habits-summary").set_hidden(summary.tally.moves == 0);
    let (list, focused) = (dom::by_id("habits-costs"), dom::focused());
    let place = list.find_all("button").iter().position(|button| *button == focused);
    list.set_text("");
    for cost in &summary.costs {
        draw_cost(cost, summary);
    }
    // A game that comes in has the list drawn afresh.
    if let Some(button) = place.and_then(|place| list.find_all("button").into_iter().nth(place)) {
        let _ = button.focus();
    }
    dom::by_id("habits-clean").set_hidden(!summary.costs.is_empty());
    figures::draw(summary);
}

fn draw_cost(Cost { habit, proofs }: &Cost, Summary { whole: tally, peers, .. }: &Summary) {
    let row = dom::by_id("habits-costs").add_copy("habits-cost");
    strings::fill(&row);
    row.find("h3").set_text(&text(&format!("habit.{}", habit.name())));
    row.find(".note").set_text(&text(&format!("habit.{}.advice", habit.name())));
    row.find(".primary").set_attr("value", habit.name());
    let lapses = tally.habits[*habit as usize];
    let own = format::ratio(1000 * u64::from(lapses.count), tally.moves.into(), 1);
    let rate = match peers.map(|peers| format::rounded(1000.0 * peers.habits[*habit as usize], 1)) {
        Some(usual) => text_with(
            if tally.is_usual(*habit) { "habits.asOften" } else { "habits.moreOften" },
            &[("own", &own), ("usual", &usual)],
        ),
        None => text_with("habits.rate", &[("own", &own)]),
    };
    let all: f32 = Habit::all()
        .filter(|&it| it != Habit::Hold)
        .map(|it| tally.habits[it as usize].points)
        .sum();
    let share = (100.0 * lapses.points / all).round().min(100.0) as u32;
    let key = if *habit == Habit::Hold { "habits.overlap" } else { "habits.share" };
    row.find(".rate").set_text(&paragraph([rate, counted(key, share)]));
    for (id, Proof { round, piece, situation, played, mistake, .. }) in
        proofs.iter().take(PROOFS_SHOWN)
    {
        let button = row.find(".proofs").add_copy("habits-proof");
        let cells = diagrams::of_move(&situation.position.board, Some(*played), &mistake.marks);
        Board::mount(button.find(".well"), Options::default()).draw_cells(WIDTH as u8, &cells);
        button.set_attr(
            "data-open",
            &format!("review=&game={}&round={}&piece={piece}", id.to_text(), round + 1),
        );
        let words = format!(
            "{} · {} · {}",
            names::reason(mistake),
            locale::short_date(id.date),
            counted("review.piece", *piece)
        );
        for attribute in ["aria-label", "title"] {
            button.set_attr(attribute, &words);
        }
    }
}
