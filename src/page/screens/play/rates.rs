//! The figures that are worked out from a game's counts, for its panel and for its result.

use crate::blocks::{Game, Stats};
use crate::page::ui::format;
use crate::time::{Micros, SECOND};

/// Such as `12/40`, where there is a goal.
pub(super) fn lines(game: &Game) -> String {
    match game.goal() {
        Some(goal) => format!("{}/{goal}", game.counted_lines()),
        None => game.lines().to_string(),
    }
}

pub(super) fn pieces_per_second(stats: &Stats, time: Micros) -> String {
    format::ratio(u64::from(stats.pieces) * SECOND, time, 2)
}

pub(super) fn keys_per_piece(stats: &Stats) -> String {
    format::ratio(stats.presses.into(), stats.pieces.into(), 2)
}

pub(super) fn attack_per_minute(stats: &Stats, time: Micros) -> String {
    format::ratio(u64::from(stats.attack) * 60 * SECOND, time, 1)
}
