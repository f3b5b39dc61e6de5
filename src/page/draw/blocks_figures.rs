//! The figures of a falling-block game, live and at its end.

use super::figures::{self, Readout};
use crate::blocks::{Feel, Game, Lock, Stats};
use crate::formats::pace::Pace;
use crate::page::ui::{format, intl};
use crate::time::{Micros, SECOND};

pub(crate) struct BlocksFigures {
    /// The clock's last digit, as a time.
    resolution: Micros,
    shown_tick: Option<Micros>,
    best_pace: Pace,
    /// The progress at the last comparison with the best.
    compared: u64,
    score: Readout,
    lines: Readout,
    time: Readout,
    level: Readout,
    gap: Readout,
    pps: Readout,
    kpp: Readout,
    faults: Readout,
}

impl BlocksFigures {
    pub(crate) fn new(game: &Game, best_pace: Pace) -> Self {
        let mode = game.mode();
        let (ids, clock): (&[&str], _) = if mode.feel == Feel::Stepped {
            (&["score", "best", "lines", "time"], "figure.seconds")
        } else if mode.is_editable {
            (&["lines", "score", "kpp", "faults"], "figure.time")
        } else if mode.goal.is_race() {
            (&["time", "lines", "gap", "pps", "kpp", "faults", "best"], "figure.time")
        } else if mode.goal.time_limit().is_some() {
            (&["score", "time", "lines", "pps", "kpp", "faults", "best"], "figure.timeLeft")
        } else {
            (&["score", "lines", "level", "time", "pps", "kpp", "faults", "best"], "figure.time")
        };
        figures::arrange(ids);
        let mut figures = Self {
            resolution: if mode.feel == Feel::Stepped || mode.is_editable {
                SECOND
            } else {
                SECOND / 10
            },
            shown_tick: None,
            best_pace,
            compared: game.progress(),
            score: Readout::new("score"),
            lines: Readout::new("lines"),
            time: Readout::new("time"),
            level: Readout::new("level"),
            gap: Readout::new("gap"),
            pps: Readout::new("pps"),
            kpp: Readout::new("kpp"),
            faults: Readout::new("faults"),
        };
        figures.time.name(clock);
        figures.gap.show("–".to_owned());
        figures.gap.set_tone("");
        figures
    }

    /// When the time on show is next out of date.
    pub(crate) fn next_due(&self, now: Micros) -> Micros {
        (now / self.resolution + 1) * self.resolution
    }

    pub(crate) fn compare_with_best(&mut self, lock: &Lock) {
        if let Some(best) = self
            .best_pace
            .time_at(lock.progress)
            .filter(|_| lock.progress > std::mem::replace(&mut self.compared, lock.progress))
        {
            self.gap.show(format::gap(lock.time, best, 2));
            self.gap.set_tone(if lock.time < best { "ahead" } else { "behind" });
        }
    }

    /// Between the clock's ticks nothing is written unless `is_urgent`, so a move costs no layout.
    pub(crate) fn draw(&mut self, game: &Game, is_urgent: bool) {
        let tick = game.now() / self.resolution;
        if self.shown_tick.replace(tick) == Some(tick) && !is_urgent {
            return;
        }
        self.score.show_number(game.score());
        self.lines.show(lines(game));
        if game.mode().feel == Feel::Stepped {
            return self.time.show_number(tick);
        }
        let elapsed = tick * self.resolution;
        self.time.show(format::stopwatch(
            game.mode().goal.time_limit().map_or(elapsed, |limit| limit - elapsed),
            1,
        ));
        self.level.show_number(game.level());
        self.pps.show(pps(game.stats(), game.now()));
        self.kpp.show(kpp(game.stats()));
        self.faults.show_number(game.stats().faults);
    }
}

fn lines(game: &Game) -> String {
    match game.goal().zip(game.lines_left()) {
        Some((goal, left)) => format!("{}/{goal}", goal - left),
        None => game.lines().to_string(),
    }
}

pub(super) fn pps(stats: &Stats, time: Micros) -> String {
    format::ratio(u64::from(stats.pieces) * SECOND, time, 2)
}

pub(super) fn kpp(stats: &Stats) -> String {
    format::ratio(stats.presses.into(), stats.pieces.into(), 2)
}

pub(super) fn apm(stats: &Stats, time: Micros) -> String {
    format::ratio(u64::from(stats.attack) * 60 * SECOND, time, 1)
}

/// For the result card: names of strings, with their values.
pub(crate) fn details(game: &Game) -> Vec<(&'static str, String)> {
    if game.mode().feel == Feel::Stepped {
        return Vec::new();
    }
    let stats = game.stats();
    vec![
        ("figure.time", format::stopwatch(game.now(), 3)),
        ("figure.score", intl::number(game.score())),
        ("figure.lines", lines(game)),
        ("figure.pieces", intl::number(stats.pieces.into())),
        ("figure.pps", pps(game.stats(), game.now())),
        ("figure.kpp", kpp(game.stats())),
        ("figure.apm", apm(stats, game.now())),
        ("figure.faults", stats.faults.to_string()),
    ]
}
