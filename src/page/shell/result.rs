//! The card that closes a game, and the record that it may set.

use super::choice::Choice;
use super::panels;
use crate::blocks::{self, Duel, Ending, Feel, Seat};
use crate::engine::Engine;
use crate::formats::history::Ranking;
use crate::formats::pace::Pace;
use crate::page::app::stage::Stage;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::draw::{blocks_figures, duel_view};
use crate::page::library::records;
use crate::page::ui::strings::{counted, text, text_with};
use crate::page::ui::{announcer, chart, format, intl};
use crate::tiles::{self, Cause};

/// How a game compares with the record that stood before it.
pub(crate) struct Verdict {
    pace: Pace,
    old_best: Option<u64>,
    old_pace: Pace,
    is_new_best: bool,
}

impl Verdict {
    /// Also keeps the result, if it is a new best.
    pub(crate) fn record(stage: &Stage, choice: &Choice) -> Self {
        let (engine, ranking) = (stage.engine(), choice.ranking());
        let (old_best, old_pace) = (records::best(ranking), records::best_pace(ranking));
        let mut pace = Pace::default();
        if let Engine::Blocks(game) = engine
            && stage.counts_down()
        {
            pace = stage.pace.clone();
            pace.note(game.now(), game.progress());
        }
        let ranked = engine.result().filter(|_| why_unranked(engine, choice).is_none());
        let is_new_best = ranked.is_some_and(|result| records::submit(ranking, result, &pace));
        Self { pace, old_best, old_pace, is_new_best }
    }
}

/// The parts of the card that a listener needs, in order.
const SUMMARY: [&str; 4] = ["gameover", "result-cause", "result-headline", "result-record"];

pub(crate) fn show(engine: &Engine, choice: &Choice, verdict: &Verdict) {
    let summary = match engine.duel() {
        Some(duel) => duel_summary(duel, verdict),
        None => solo_summary(engine, choice.ranking(), verdict),
    };
    SUMMARY.iter().zip(summary).for_each(|(id, words)| dom::by_id(id).set_text(&words));
    dom::by_id("result")
        .set_style("align-self", engine.tiles().map_or("center", away_from_the_fatal_tile));
    dom::by_id("result-record").set_class_name(if verdict.is_new_best { "new" } else { "" });
    dom::by_id("result-unranked")
        .set_text(&why_unranked(engine, choice).map(text).unwrap_or_default());
    let beaten_bot = engine.duel().and_then(Duel::result);
    dom::by_id("next-level")
        .set_hidden(beaten_bot.is_none_or(|level| level >= choice.pick().top_level().into()));
    show_pace(&verdict.pace, &verdict.old_pace);
    show_details(&match engine {
        Engine::Blocks(game) => blocks_figures::details(game),
        Engine::Duel(duel) => duel_view::details(duel),
        Engine::Tiles(_) => Vec::new(),
    });
    panels::show_records(choice);
}

pub(crate) fn announce() {
    announcer::say(&SUMMARY.map(|id| dom::by_id(id).text_content().unwrap_or_default()));
}

fn solo_summary(engine: &Engine, ranking: Ranking, verdict: &Verdict) -> [String; 4] {
    let (title, cause) = engine
        .blocks()
        .map_or(("result.over", engine.tiles().and_then(tiles_cause)), title_and_cause);
    [
        text(title),
        cause.map(text).unwrap_or_default(),
        engine.result().map(|result| records::result_text(ranking, result)).unwrap_or_default(),
        comparison(ranking, engine.result(), verdict.old_best, verdict.is_new_best),
    ]
}

fn duel_summary(duel: &Duel, verdict: &Verdict) -> [String; 4] {
    let title = match (duel.winner(), duel.bot_level()) {
        (None, _) => text("result.drawn"),
        (Some(Seat::First), Some(_)) => text("result.won"),
        (Some(Seat::Second), Some(_)) => text("result.lost"),
        (Some(seat), None) => counted("result.winner", seat as u32 + 1),
    };
    let [first, second] = Seat::BOTH.map(|seat| duel_view::name(duel, seat));
    [
        title,
        text_with("duel.names", &[("first", &first), ("second", &second)]),
        duel_view::score(Seat::BOTH.map(|seat| duel.wins(seat))),
        if verdict.is_new_best { text("record.bot") } else { String::new() },
    ]
}

pub(crate) fn clear() {
    dom::by_id("gameover").set_text("");
}

fn why_unranked(engine: &Engine, choice: &Choice) -> Option<&'static str> {
    if choice.pick().is_editable() {
        Some("record.practice")
    } else if choice.pick().is_duo() {
        None
    } else if choice.has_chosen_pieces() {
        Some("record.chosen")
    } else {
        engine.was_assisted().then_some(if engine.tiles().is_some() {
            "record.slowed"
        } else {
            "record.trained"
        })
    }
}

fn title_and_cause(game: &blocks::Game) -> (&'static str, Option<&'static str>) {
    let cause = match game.ending() {
        Some(Ending::Finished) => return ("result.finished", None),
        Some(Ending::TimeUp) => return ("result.timeUp", None),
        Some(Ending::BlockOut) if game.mode().feel == Feel::Modern => "ending.blockOut",
        Some(Ending::BlockOut) => "ending.noRoom",
        Some(Ending::LockOut) => "ending.lockOut",
        Some(Ending::TopOut) => "ending.topOut",
        Some(Ending::Overflow) | None => "ending.overflow",
    };
    ("result.over", Some(cause))
}

fn tiles_cause(game: &tiles::Game) -> Option<&'static str> {
    game.ending().map(|ending| {
        if ending.cause == Cause::Missed { "ending.missed" } else { "ending.whiteTile" }
    })
}

fn away_from_the_fatal_tile(game: &tiles::Game) -> &'static str {
    let centre = game
        .ending()
        .map_or(0.0, |ending| f64::from(game.entering() - ending.row) + game.offset() - 0.5);
    if centre < f64::from(tiles::ROWS) / 2.0 { "end" } else { "start" }
}

fn comparison(
    ranking: Ranking,
    result: Option<u64>,
    best: Option<u64>,
    is_new_best: bool,
) -> String {
    let Some(best) = best else {
        return if is_new_best { text("record.first") } else { String::new() };
    };
    let gap = result.map(|result| match ranking.mode.is_race() {
        true => format::gap(result, best, 3),
        false => format!(
            "{}{}",
            if result < best { '−' } else { '+' },
            intl::number(result.abs_diff(best))
        ),
    });
    let key = match gap {
        None => "record.standing",
        Some(_) if is_new_best => "record.new",
        Some(_) => "record.compared",
    };
    text_with(
        key,
        &[("best", &records::result_text(ranking, best)), ("gap", &gap.unwrap_or_default())],
    )
}

fn show_pace(pace: &Pace, best: &Pace) {
    let figure = dom::by_id("result-pace");
    let from_zero = |pace: &Pace| [&[(0, 0)], pace.points()].concat();
    figure.set_hidden(pace.points().last().is_none_or(|&(_, progress)| progress == 0));
    figure.find("span.best").set_hidden(best.points().is_empty());
    let (time, progress) = chart::draw(&figure, &[&from_zero(best), &from_zero(pace)]);
    figure.find(".top").set_text(&intl::number(progress));
    figure.find(".end").set_text(&format::stopwatch(time, 1));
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
