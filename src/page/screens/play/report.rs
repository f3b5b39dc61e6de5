//! The part of a result that can wait for the lazy part: medals, the next target, the chart and the
//! figures.

use web_sys::HtmlElement;

use super::rates::{self, attack_per_minute, keys_per_piece, pieces_per_second};
use super::{cards, figures};
use crate::app::context::Context;
use crate::app::game::{Outcome, OwnGame};
use crate::app::medals::{self, Ladder};
use crate::blocks::rules::scoring::Scoring;
use crate::blocks::{self, Contest, Measure, Seat, Stats};
use crate::engine::Engine;
use crate::formats::history::Ranking;
use crate::formats::pace::Pace;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{text, text_with};
use crate::page::ui::{chart, format, locale, names};

/// `best` counts this game.
pub(super) fn draw(ended: &OwnGame, outcome: &Outcome, best: Option<u64>, cx: &Context) {
    let engine = ended.engine();
    if let Some(words) = cards::what_it_counts_as(ended, cx) {
        dom::by_id("result-unranked").set_text(&words);
    }
    draw_medals(ended.chosen.ranking(), outcome, best);
    draw_pace(&outcome.pace, &outcome.old_pace);
    draw_sections(engine.blocks());
    draw_details(&match engine {
        Engine::Blocks(game) => solo_details(game, ended.chosen.mode().is_small()),
        Engine::Contest(duel) => duel_details(duel),
        Engine::Tiles(game) => {
            vec![("time", format::stopwatch(engine.now(), 1)), ("speed", game.speed().to_string())]
        }
    });
}

fn draw_medals(ranking: Ranking, outcome: &Outcome, best: Option<u64>) {
    let (list, measure) = (dom::by_id("medals"), ranking.measure());
    // A game that sets no record earns no medal, and says nothing of the next.
    let (ladder, best) =
        if outcome.why_unranked.is_some() { (None, None) } else { (Ladder::of(ranking), best) };
    let name_of = |medal: &str| text(&format!("medal.{medal}"));
    let [before, earned] =
        [outcome.old_best, best].map(|it| ladder.map_or(0, |ladder| ladder.earned(it)));
    let targets = ladder.iter().flat_map(|ladder| ladder.targets);
    let rungs: Vec<_> = medals::NAMES.into_iter().zip(targets).collect();
    list.set_text("");
    for (index, &(name, target)) in rungs.iter().enumerate() {
        let rung = list.add_copy("medal-rung");
        rung.set_flag("data-earned", index < earned);
        rung.set_flag("data-new", (before..earned).contains(&index));
        rung.find(".medal").set_attr("data-medal", name);
        let label = if index < earned { "medal.earned" } else { "medal.ahead" };
        rung.find(".medal").set_attr("aria-label", &text_with(label, &[("medal", &name_of(name))]));
        rung.find("span").set_text(&target_text(measure, target));
    }
    let next = match (rungs.get(earned), best) {
        (Some(&(name, target)), _) => {
            let key = if measure == Measure::BotLevel { "medal.nextBot" } else { "medal.next" };
            let target = if measure == Measure::BotLevel {
                target.to_string()
            } else {
                target_text(measure, target)
            };
            text_with(key, &[("medal", &name_of(name)), ("target", &target)])
        }
        (None, Some(best)) if measure != Measure::BotLevel => {
            text_with("medal.nextBest", &[("best", &names::result(measure, best))])
        }
        _ => String::new(),
    };
    dom::by_id("result-target").set_text(&next);
}

fn target_text(measure: Measure, target: u64) -> String {
    match measure {
        Measure::TimeTaken | Measure::TimeSurvived => format::clock(target),
        _ => names::result(measure, target),
    }
}

/// The ids of figures, with their values.
fn solo_details(game: &blocks::Game, is_small: bool) -> Vec<(&'static str, String)> {
    let (stats, time) = (game.stats(), game.now());
    let count = |count: u32| locale::number(count.into());
    let mut details = vec![
        ("time", format::stopwatch(time, 3)),
        ("score", locale::number(game.score())),
        ("lines", rates::lines(game)),
        ("pieces", count(stats.pieces)),
    ];
    let pace = ("pps", pieces_per_second(stats, time));
    let level = ("level", game.level().to_string());
    let quads = ("quads", rates::quad_share(stats));
    match game.rules().scoring {
        _ if is_small => {}
        Scoring::Retro => {
            details.extend([level, quads, ("drought", count(stats.longest_drought)), pace])
        }
        Scoring::Master => details.extend([level, quads, pace]),
        _ => details.extend([
            pace,
            ("kpp", keys_per_piece(stats)),
            ("apm", attack_per_minute(stats, time)),
            match game.rules().field.residue {
                0 => ("faults", count(stats.faults)),
                _ => ("combo", count(stats.best_combo)),
            },
        ]),
    }
    details
}

fn duel_details(duel: &Contest) -> Vec<(&'static str, String)> {
    let time = duel.time_in_play();
    let both = |figure: &dyn Fn(&Stats) -> String| {
        format!("{} · {}", figure(&duel.stats(Seat::First)), figure(&duel.stats(Seat::Second)))
    };
    vec![
        ("time", format::stopwatch(time, 1)),
        ("attack", both(&|stats| locale::number(stats.attack.into()))),
        ("apm", both(&|stats| attack_per_minute(stats, time))),
        ("pps", both(&|stats| pieces_per_second(stats, time))),
    ]
}

fn draw_pace(pace: &Pace, best: &Pace) {
    let figure = dom::by_id("result-pace");
    let from_zero = |pace: &Pace| [&[(0, 0)], pace.points()].concat();
    figure.set_hidden(pace.points().last().is_none_or(|&(_, progress)| progress == 0));
    figure.find("span.best").set_hidden(best.points().is_empty());
    let (time, progress) = chart::draw(&figure, &[&from_zero(best), &from_zero(pace)]);
    figure.find(".top").set_text(&locale::number(progress));
    figure.find(".end").set_text(&format::stopwatch(time, 1));
}

fn draw_sections(game: Option<&blocks::Game>) {
    let list = dom::by_id("result-sections");
    list.set_text("");
    for (hundred, time) in game.iter().flat_map(|game| game.sections().times()).enumerate() {
        add_entry(&list, &(hundred * 100).to_string(), &format::stopwatch(time, 1));
    }
}

fn draw_details(details: &[(&str, String)]) {
    let list = dom::by_id("result-details");
    list.set_text("");
    for (id, value) in details {
        let entry = add_entry(&list, &text(&format!("figure.{id}")), value);
        if let Some(meaning) = figures::meaning_of(id) {
            entry.add("dd").set_text(&meaning);
        }
    }
}

fn add_entry(list: &HtmlElement, name: &str, value: &str) -> HtmlElement {
    let entry = list.add("div");
    entry.add("dt").set_text(name);
    entry.add("dd").set_text(value);
    entry
}
