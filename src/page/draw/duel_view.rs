//! Draws a duel: both boards with their garbage meters, the rounds and the figures.

use super::blocks_figures::{apm, kpp, pps};
use super::figures::{self, Readout};
use super::player_view::PlayerView;
use crate::blocks::{Duel, Event, Seat, Stats};
use crate::page::browser::clock::Timing;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{counted, text};
use crate::page::ui::{announcer, format, intl};
use crate::time::{Micros, SECOND};

const FIGURES: [&str; 6] = ["rounds", "time", "attack", "apm", "pps", "kpp"];

pub(crate) struct DuelView {
    players: [PlayerView; 2],
    /// The lines that wait for each board, and how many of them are ready to rise.
    meters: [Option<[u32; 2]>; 2],
    figures: [Readout; 6],
    /// The round, and whether it was still being played.
    shown_round: Option<(u32, bool)>,
    shown_second: Micros,
}

impl DuelView {
    pub(crate) fn new(duel: &Duel) -> Self {
        figures::arrange(&FIGURES);
        let figures = FIGURES.map(Readout::new);
        figures[1].name("figure.time");
        dom::by_id("rival-caption").set_text(&name(duel, Seat::Second));
        Self {
            players: Seat::BOTH.map(|seat| PlayerView::new(duel.game(seat), seat)),
            meters: [None; 2],
            figures,
            shown_round: None,
            shown_second: 0,
        }
    }

    pub(crate) fn next_due(now: Micros) -> Micros {
        (now / SECOND + 1) * SECOND
    }

    pub(crate) fn draw(&mut self, duel: &Duel, events: &[Vec<Event>; 2], timing: Option<Timing>) {
        let round = (duel.round(), duel.is_in_round());
        if self.shown_round.replace(round) != Some(round) {
            self.show_round(duel);
        }
        let second = duel.time_in_play() / SECOND;
        let mut has_changed = std::mem::replace(&mut self.shown_second, second) != second;
        for seat in Seat::BOTH {
            let (game, player) = (duel.game(seat), &mut self.players[seat as usize]);
            has_changed |= player.draw(game, &events[seat as usize], timing) && seat == Seat::First;
            let lines = [game.incoming().lines(), game.incoming().ripe_lines(game.now())];
            if self.meters[seat as usize].replace(lines) != Some(lines) {
                let meter = player.well.find(".meter");
                meter.set_style("--lines", &lines[0].to_string());
                meter.set_style("--ripe", &lines[1].to_string());
            }
        }
        if has_changed {
            let (stats, time) = (duel.stats(Seat::First), duel.time_in_play());
            let values = [
                score(Seat::BOTH.map(|seat| duel.wins(seat))),
                format::clock(time),
                stats.attack.to_string(),
                apm(&stats, time),
                pps(&stats, time),
                kpp(&stats),
            ];
            self.figures.iter_mut().zip(values).for_each(|(figure, value)| figure.show(value));
        }
    }

    fn show_round(&mut self, duel: &Duel) {
        let verdict = |seat| match duel.survivor() {
            _ if duel.is_in_round() => "",
            Some(survivor) if survivor == seat => "won",
            Some(_) => "lost",
            None => "drawn",
        };
        let words = |seat| match verdict(seat) {
            "" => String::new(),
            verdict => text(&format!("round.{verdict}")),
        };
        for (seat, player) in Seat::BOTH.into_iter().zip(&mut self.players) {
            player.forget();
            player.well.find(".verdict").set_attr("data-verdict", verdict(seat));
            player.well.find(".verdict").set_text(&words(seat));
        }
        if !duel.is_in_round() {
            announcer::say(&[words(Seat::First), score(Seat::BOTH.map(|seat| duel.wins(seat)))]);
        }
    }
}

pub(crate) fn score(wins: [u32; 2]) -> String {
    format!("{} : {}", wins[0], wins[1])
}

pub(crate) fn name(duel: &Duel, seat: Seat) -> String {
    match (duel.bot_level(), seat) {
        (Some(_), Seat::First) => text("duel.you"),
        (Some(level), Seat::Second) => counted("duel.bot", level),
        (None, _) => counted("duel.player", seat as u32 + 1),
    }
}

/// For the result card: names of strings, with both players' values.
pub(crate) fn details(duel: &Duel) -> Vec<(&'static str, String)> {
    let time = duel.time_in_play();
    let both = |figure: &dyn Fn(&Stats) -> String| {
        format!("{} · {}", figure(&duel.stats(Seat::First)), figure(&duel.stats(Seat::Second)))
    };
    vec![
        ("figure.time", format::stopwatch(time, 1)),
        ("figure.attack", both(&|stats| intl::number(stats.attack.into()))),
        ("figure.apm", both(&|stats| apm(stats, time))),
        ("figure.pps", both(&|stats| pps(stats, time))),
    ]
}
