//! The gentle way on the game's card and on its result: the offer of it, and its own games.

use crate::app::Overview;
use crate::app::game::OwnGame;
use crate::app::gentle::{self, Attempt, Experience, GentleWay, Step};
use crate::engine::GameMode;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::step_words;
use crate::page::ui::strings::{counted, text, text_with};

/// After the card has been drawn as for any game.
pub(super) fn draw_card(game: Option<&OwnGame>, overview: &Overview) {
    let Some(way) = &overview.way else { return };
    let step = game.and_then(|game| game.attempt().map(|it| it.step).or(way.step_of(&game.chosen)));
    dom::by_id("app").set_flag("data-gentle", step.is_some());
    let Some(game) = game else { return };
    if let Some(step) = step {
        dom::by_id("mode-name").set_text(&step_words::title(step, way));
        dom::by_id("mode-about").set_text(&step_words::advice(step));
        dom::by_id("ready-best").set_text(&step_words::position(step));
    }
    // Whoever has come straight to another mode is left alone, until they lose at it.
    let is_wanted = match game.chosen.mode() {
        GameMode::Tiles => false,
        mode => {
            mode == GameMode::DEFAULT || way.experience != Experience::Unknown && !mode.is_duo()
        }
    };
    draw_offer("welcome", way, is_wanted && step.is_none());
}

/// After the rest of the result.
pub(super) fn draw_result(game: &OwnGame, way: &GentleWay) {
    let (engine, attempt) = (game.engine(), game.attempt());
    let is_lost =
        gentle::telling_lines(engine, game.chosen.mode()).is_some() && !gentle::is_won(engine);
    let is_offered = draw_offer("result-offer", way, is_lost && attempt.is_none());
    dom::by_id("app").set_flag("data-offer", is_offered);
    let [words, button] =
        attempt.map_or([String::new(), text("command.again")], |it| sequel(it, way));
    dom::by_id("result-step").set_text(&words);
    dom::by_id("result-actions").find("[data-command=play]").set_text(&button);
    if let Some(Attempt { step: Step::Lines(_), lines, .. }) = attempt {
        dom::by_id("result-headline").set_text(&counted("goal.lines", lines));
    }
}

/// Says whether there is one.
fn draw_offer(id: &str, way: &GentleWay, is_wanted: bool) -> bool {
    let (offer, step) = (dom::by_id(id), way.offer().filter(|_| is_wanted));
    offer.set_hidden(step.is_none());
    let is_on_way = way.experience == Experience::OnTheWay;
    for part in offer.find_all("p, .plain") {
        part.set_hidden(is_on_way);
    }
    let words =
        step.filter(|_| is_on_way).map_or_else(|| text("welcome.gentle"), |it| next(it, way));
    offer.find(".gentle").set_text(&words);
    step.is_some()
}

fn next(step: Step, way: &GentleWay) -> String {
    text_with("gentle.next", &[("step", &step_words::task(step, way))])
}

/// What the attempt comes to, and the words of the button that goes on.
fn sequel(Attempt { step, is_won, .. }: Attempt, way: &GentleWay) -> [String; 2] {
    let words = match (step, is_won) {
        (Step::Bot, true) => text("gentle.finished"),
        (Step::Bot, false) => text("gentle.outlasted"),
        (_, true) => text_with("gentle.passed", &[("position", &step_words::position(step))]),
        (_, false) => counted("gentle.missed", way.goal),
    };
    let button = match way.offer() {
        Some(again) if again == step => text("coach.again"),
        Some(step) => next(step, way),
        None => text("gentle.onward"),
    };
    [words, button]
}
