//! The panel of live figures.

use web_sys::HtmlElement;

use super::rates::{self, attack_per_minute, keys_per_piece, pieces_per_second};
use crate::app::OnBoard;
use crate::app::play::clock_resolution;
use crate::blocks::{Duel, Feel, Game, Seat};
use crate::engine::{Engine, GameMode};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::text;
use crate::page::ui::{Shown, format, names};
use crate::time::{Micros, SECOND};

pub(super) struct Figures {
    all: Vec<Figure>,
    /// The time on the clock, cut off at its last digit.
    time: Shown<Micros>,
    is_ahead: Shown<Option<bool>>,
}

struct Figure {
    id: String,
    element: HtmlElement,
    shown: String,
}

impl Figures {
    pub(super) fn mount() -> Self {
        let figure =
            |element: HtmlElement| Figure { id: element.id(), element, shown: String::new() };
        let all = dom::by_id("figures").find_all("dd").into_iter().map(figure).collect();
        Self { all, time: Shown::default(), is_ahead: Shown::default() }
    }

    /// Shows the figures that matter in this game, the most important first.
    pub(super) fn set_up(&mut self, engine: &Engine) {
        let (ids, clock_name) = arrangement(engine);
        for Figure { id, element, .. } in &self.all {
            let (row, place) = (element.parent(), ids.iter().position(|shown| shown == id));
            row.set_hidden(place.is_none());
            // The style sheet drops later places where there is no room.
            let place = place.unwrap_or(0).to_string();
            row.set_attr("data-place", &place);
            row.set_style("order", &place);
        }
        dom::by_id("time").parent().find("dt").set_text(&text(clock_name));
        self.time.forget();
    }

    pub(super) fn draw_best(&mut self, mode: GameMode, best: Option<u64>) {
        let none = if mode.is_race() { "–" } else { "0" };
        self.show("best", best.map_or(none.to_owned(), |best| names::result(mode, best)));
    }

    /// Between the clock's ticks nothing is written unless `is_urgent`, so a move costs no layout.
    pub(super) fn draw(&mut self, on_board: &OnBoard, is_urgent: bool) {
        let engine = on_board.engine;
        let time = engine.duel().map_or(engine.now(), Duel::time_in_play);
        let time = clock_resolution(engine).map_or(0, |resolution| time - time % resolution);
        if !self.time.becomes(time) && !is_urgent {
            return;
        }
        match engine {
            Engine::Blocks(game) => {
                self.draw_solo(game, time);
                self.draw_gap(on_board.commentary.pace_gap);
            }
            Engine::Duel(duel) => self.draw_duel(duel),
            Engine::Tiles(game) => {
                self.show("score", game.score().to_string());
                self.show("speed", game.speed().to_string());
            }
        }
    }

    fn draw_solo(&mut self, game: &Game, time: Micros) {
        self.show("score", game.score().to_string());
        self.show("lines", rates::lines(game));
        if game.mode().feel == Feel::Stepped {
            return self.show("time", (time / SECOND).to_string());
        }
        let time = game.mode().goal.time_limit().map_or(time, |limit| limit - time);
        self.show("time", format::stopwatch(time, 1));
        self.show("level", game.level().to_string());
        self.show("pps", pieces_per_second(game.stats(), game.now()));
        self.show("kpp", keys_per_piece(game.stats()));
        self.show("faults", game.stats().faults.to_string());
    }

    fn draw_gap(&mut self, gap: Option<(Micros, Micros)>) {
        self.show("gap", gap.map_or("–".to_owned(), |(time, best)| format::gap(time, best, 2)));
        let is_ahead = gap.map(|(time, best)| time < best);
        if self.is_ahead.becomes(is_ahead) {
            let tone = is_ahead.map(|is_ahead| if is_ahead { "ahead" } else { "behind" });
            dom::by_id("gap").set_class_name(tone.unwrap_or_default());
        }
    }

    fn draw_duel(&mut self, duel: &Duel) {
        let (stats, time) = (duel.stats(Seat::First), duel.time_in_play());
        self.show("rounds", names::match_score(Seat::BOTH.map(|seat| duel.wins(seat))));
        self.show("time", format::clock(time));
        self.show("attack", stats.attack.to_string());
        self.show("apm", attack_per_minute(&stats, time));
        self.show("pps", pieces_per_second(&stats, time));
        self.show("kpp", keys_per_piece(&stats));
    }

    fn show(&mut self, id: &str, value: String) {
        let figure = self.all.iter_mut().find(|figure| figure.id == id);
        let Some(Figure { element, shown, .. }) = figure.filter(|it| it.shown != value) else {
            return;
        };
        // The style sheet shrinks a long figure to fit, which spares measuring it.
        if shown.len() != value.len() {
            element.set_style("--length", &value.chars().count().to_string());
        }
        element.set_text(&value);
        *shown = value;
    }
}

/// The ids of the figures, and the key of the clock's name.
fn arrangement(engine: &Engine) -> (&'static [&'static str], &'static str) {
    let mode = match engine {
        Engine::Blocks(game) => game.mode(),
        Engine::Duel(_) => {
            return (&["rounds", "time", "attack", "apm", "pps", "kpp"], "figure.time");
        }
        Engine::Tiles(_) => return (&["score", "best", "speed"], "figure.time"),
    };
    if mode.feel == Feel::Stepped {
        (&["score", "best", "lines", "time"], "figure.seconds")
    } else if mode.is_editable {
        (&["lines", "score", "kpp", "faults"], "figure.time")
    } else if mode.goal.is_race() {
        (&["time", "lines", "gap", "pps", "kpp", "faults", "best"], "figure.time")
    } else if mode.goal.time_limit().is_some() {
        (&["score", "time", "lines", "pps", "kpp", "faults", "best"], "figure.timeLeft")
    } else {
        (&["score", "lines", "level", "time", "pps", "kpp", "faults", "best"], "figure.time")
    }
}
