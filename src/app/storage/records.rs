//! The best result of each ranking. It is kept apart from the history, so that it is there at once.

use super::Values;
use crate::formats::history::Ranking;
use crate::formats::pace::Pace;

fn best_key(ranking: Ranking) -> String {
    format!("best.{}", ranking.to_text())
}

fn pace_key(ranking: Ranking) -> String {
    format!("pace.{}", ranking.to_text())
}

pub(crate) fn best(ranking: Ranking, values: &mut Values) -> Option<u64> {
    values.read(&best_key(ranking), |text| text.parse().ok())
}

pub(crate) fn best_pace(ranking: Ranking, values: &mut Values) -> Pace {
    values.read(&pace_key(ranking), Pace::from_text).unwrap_or_default()
}

/// Keeps `result` if it is a new best, and says whether it was.
pub(crate) fn submit(ranking: Ranking, result: u64, pace: &Pace, values: &mut Values) -> bool {
    let is_new = ranking.is_better(result, best(ranking, values));
    if is_new {
        values.write(&best_key(ranking), &result.to_string());
        if pace.points().is_empty() {
            values.remove(&pace_key(ranking));
        } else {
            values.write(&pace_key(ranking), &pace.to_text());
        }
    }
    is_new
}
