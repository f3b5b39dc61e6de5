//! How modes, goals, results and players are put into words.

use super::strings::{counted, text};
use super::{format, locale};
use crate::blocks::{Duel, ENDLESS, Seat};
use crate::engine::GameMode;
use crate::formats::history::Ranking;

pub(crate) fn mode(mode: GameMode) -> String {
    text(&format!("mode.{}", mode.name()))
}

pub(crate) fn goal(mode: GameMode, goal: u32) -> String {
    match goal {
        ENDLESS => text("goal.endless"),
        _ => counted(if mode.is_duel() { "goal.rounds" } else { "goal.lines" }, goal),
    }
}

/// Such as "Sprint · 40 lines".
pub(crate) fn ranking(ranking: Ranking) -> String {
    let name = mode(ranking.mode);
    variant(ranking).map_or(name.clone(), |variant| format!("{name} · {variant}"))
}

/// Such as "40 lines".
pub(crate) fn variant(Ranking { mode, variant }: Ranking) -> Option<String> {
    Some(if mode == GameMode::Tiles {
        counted("goal.speed", variant?)
    } else {
        goal(mode, variant?)
    })
}

pub(crate) fn result(mode: GameMode, result: u64) -> String {
    if mode.is_race() {
        format::stopwatch(result, 3)
    } else if mode.is_duel() {
        counted("clear.level", result)
    } else {
        locale::number(result)
    }
}

pub(crate) fn match_score(wins: [u32; 2]) -> String {
    format!("{} : {}", wins[0], wins[1])
}

pub(crate) fn player(duel: &Duel, seat: Seat) -> String {
    match (duel.bot_level(), seat) {
        (Some(_), Seat::First) => text("duel.you"),
        (Some(level), Seat::Second) => counted("duel.bot", level),
        (None, _) => counted("duel.player", seat as u32 + 1),
    }
}
