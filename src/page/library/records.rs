//! The best result of each ranking. It is kept apart from the history, so that it is there at once.

use super::pace::Pace;
use crate::blocks::ENDLESS;
use crate::engine::Pick;
use crate::formats::history::Ranking;
use crate::page::browser::storage;
use crate::page::ui::format;
use crate::page::ui::strings::{text, text_with};

/// Always read afresh, because another tab may have bettered it.
pub(crate) fn best(ranking: Ranking) -> Option<u64> {
    storage::read(&format!("best.{}", ranking.to_text()), |text| text.parse().ok())
}

pub(crate) fn best_pace(ranking: Ranking) -> Pace {
    storage::read(&format!("pace.{}", ranking.to_text()), Pace::from_text).unwrap_or_default()
}

/// Keeps `result` if it is a new best, and says whether it was.
pub(crate) fn submit(ranking: Ranking, result: u64, pace: &Pace) -> bool {
    let is_new = ranking.is_better(result, best(ranking));
    if is_new {
        let pace_key = format!("pace.{}", ranking.to_text());
        storage::write(&format!("best.{}", ranking.to_text()), &result.to_string());
        if pace.points().is_empty() {
            storage::remove(&pace_key)
        } else {
            storage::write(&pace_key, &pace.to_text())
        }
    }
    is_new
}

pub(crate) fn result_text(ranking: Ranking, result: u64) -> String {
    if ranking.pick.is_race() { format::stopwatch(result, 3) } else { result.to_string() }
}

pub(crate) fn goal_name(goal: u32) -> String {
    text_with(
        if goal == ENDLESS { "goal.endless" } else { "goal.lines" },
        &[("count", &goal.to_string())],
    )
}

/// Such as "Sprint · 40 lines".
pub(crate) fn ranking_name(ranking: Ranking) -> String {
    let mode = text(&format!("mode.{}", ranking.pick.name()));
    match ranking.variant {
        Some(speed) if ranking.pick == Pick::Tiles => {
            format!("{mode} · {}", text_with("goal.speed", &[("count", &speed.to_string())]))
        }
        Some(goal) => format!("{mode} · {}", goal_name(goal)),
        None => mode,
    }
}
