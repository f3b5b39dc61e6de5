//! The best result in each mode and variant.

use super::pace::Pace;
use super::{format, storage};

/// The games that compete for one record.
#[derive(Clone)]
pub(super) struct Ranking {
    pub(super) key: String,
    /// Results are times, in microseconds, and not scores.
    pub(super) is_race: bool,
}

impl Ranking {
    /// Always read afresh, because another tab may have bettered it.
    pub(super) fn best(&self) -> Option<u64> {
        storage::read(&format!("best.{}", self.key), |text| text.parse().ok())
    }

    pub(super) fn best_pace(&self) -> Pace {
        storage::read(&format!("pace.{}", self.key), Pace::from_text).unwrap_or_default()
    }

    /// Keeps `result` if it is a new best, and says whether it was.
    pub(super) fn submit(&self, result: u64, pace: &Pace) -> bool {
        let is_new = match self.best() {
            Some(best) if self.is_race => result < best,
            best => self.is_race || result > best.unwrap_or(0),
        };
        if is_new {
            storage::write(&format!("best.{}", self.key), &result.to_string());
            if !pace.points().is_empty() {
                storage::write(&format!("pace.{}", self.key), &pace.to_text());
            }
        }
        is_new
    }

    pub(super) fn format(&self, result: u64) -> String {
        if self.is_race { format::stopwatch(result, 3) } else { result.to_string() }
    }
}
