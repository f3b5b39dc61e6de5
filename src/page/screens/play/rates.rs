//! The figures that are worked out from a game's counts, for its panel and for its result.

use crate::blocks::rules::gravity::{Curve, MASTER_TOP_LEVEL};
use crate::blocks::{Game, Stats};
use crate::page::ui::format;
use crate::time::{Micros, SECOND};

/// Such as `12/40`, where there is a goal.
pub(super) fn out_of(count: u32, goal: Option<u32>) -> String {
    goal.map_or(count.to_string(), |goal| format!("{count}/{goal}"))
}

pub(super) fn lines(game: &Game) -> String {
    out_of(game.counted_lines(), game.goal())
}

/// Master's is shown with the level that its section ends at.
pub(super) fn level(game: &Game) -> String {
    let section_end = (game.level() / 100 * 100 + 100).min(MASTER_TOP_LEVEL);
    out_of(game.level(), (game.rules().gravity.curve == Curve::Master).then_some(section_end))
}

pub(super) fn quad_share(stats: &Stats) -> String {
    format!("{}%", (100 * u64::from(stats.quad_lines)).checked_div(stats.lines.into()).unwrap_or(0))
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
