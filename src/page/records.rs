//! The best result in each mode.

use super::storage;

pub(super) fn best(mode: &str) -> Option<u64> {
    storage::read(&format!("best.{mode}"), |text| text.parse().ok())
}

/// Keeps `score` if it is a new best, and says whether it was. The stored best is read afresh,
/// because another tab may have raised it.
pub(super) fn submit(mode: &str, score: u64) -> bool {
    let is_new = score > best(mode).unwrap_or(0);
    if is_new {
        storage::write(&format!("best.{mode}"), &score.to_string());
    }
    is_new
}
