//! The puzzles, and the choice of the next. `making.rs` writes `puzzles.txt`.
//!
//! A line there is a puzzle: its rating, goal, count, limit, pieces and board. Its number, which
//! stored progress has, is that of its line, so new ones go at the end.

use super::dealing::{Order, RatedPuzzle};
use super::standard::standard;
use crate::blocks::Kind;
use crate::formats::exercise::{Exercise, Goal};
use crate::random::Random;

/// The names of their goals.
pub(crate) const THEMES: [&str; 5] = ["spin", "clear", "dig", "combo", "attack"];
/// The next puzzle's rating aims at the player's, give or take up to this.
const SPREAD: u32 = 100;
/// The daily puzzle is one of those rated within this. It steps through them by a prime, so that none
/// comes twice before all have come.
const DAILY_RATINGS: std::ops::Range<u32> = 950..1800;
const DAILY_STEP: usize = 7919;

pub(super) fn all() -> impl Iterator<Item = (Exercise, RatedPuzzle)> {
    (0..).zip(include_str!("puzzles.txt").lines()).filter_map(|(number, line)| {
        let [rating, goal, count, limit, pieces, board] = line.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let (goal, pieces) =
            (Goal::named(goal, count.parse().ok()?)?, pieces.chars().filter_map(Kind::from_letter));
        let exercise = standard(board, None, pieces.collect(), goal, limit.parse().ok()?)?;
        Some((exercise, RatedPuzzle { number, rating: rating.parse().ok()? }))
    })
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn to_line(Exercise { goal, limit, position, .. }: &Exercise, rating: u32) -> String {
    let (pieces, board) = (position.queue_text(), position.board_option());
    format!("{rating} {} {} {limit} {pieces} {board}", goal.name(), goal.count().unwrap_or(0))
}

/// One that has been seen comes again only when all of its theme have been.
pub(super) fn next(
    theme: &str,
    order: &Order,
    random: &mut Random,
) -> Option<(Exercise, RatedPuzzle)> {
    let distance = |(_, RatedPuzzle { number, rating }): &(Exercise, RatedPuzzle)| {
        let off = rating.abs_diff(order.rating) as usize + random.below(SPREAD as usize);
        (order.puzzles_seen.contains(number), off)
    };
    all()
        .filter(|(exercise, _)| theme.is_empty() || exercise.goal.name() == theme)
        .min_by_key(distance)
}

pub(super) fn daily(day: u32) -> Option<(Exercise, RatedPuzzle)> {
    let mut suitable: Vec<_> = all().filter(|(_, it)| DAILY_RATINGS.contains(&it.rating)).collect();
    let count = suitable.len();
    Some(suitable.swap_remove((day as usize).checked_rem(count)? * DAILY_STEP % count))
}
