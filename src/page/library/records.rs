//! The best result of each ranking. It is kept apart from the history, so that it is there at once.

use crate::blocks::ENDLESS;
use crate::engine::GameMode;
use crate::formats::history::Ranking;
use crate::formats::pace::Pace;
use crate::page::browser::storage;
use crate::page::ui::strings::{counted, text};
use crate::page::ui::{format, intl};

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
    match ranking.mode {
        pick if pick.is_race() => format::stopwatch(result, 3),
        pick if pick.is_duel() => counted("clear.level", result),
        _ => intl::number(result),
    }
}

pub(crate) fn goal_name(pick: GameMode, goal: u32) -> String {
    match goal {
        ENDLESS => text("goal.endless"),
        _ => counted(if pick.is_duel() { "goal.rounds" } else { "goal.lines" }, goal),
    }
}

/// Such as "Sprint · 40 lines".
pub(crate) fn ranking_name(ranking: Ranking) -> String {
    let mode = text(&format!("mode.{}", ranking.mode.name()));
    match ranking.variant {
        Some(speed) if ranking.mode == GameMode::Tiles => {
            format!("{mode} · {}", counted("goal.speed", speed))
        }
        Some(goal) => format!("{mode} · {}", goal_name(ranking.mode, goal)),
        None => mode,
    }
}
