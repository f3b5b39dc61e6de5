//! The score and the level, by which Blitz is ranked and gets faster.

use super::options::Levels;
use crate::blocks::rules::attack::Landing;
use crate::blocks::{Spin, Streaks};

/// By spin, and by rows from 0.
const POINTS: [[u64; 5]; 3] =
    [[0, 100, 300, 500, 800], [100, 200, 400, 800, 1600], [400, 800, 1200, 1600, 2600]];
const COMBO_POINTS: u64 = 50;
const ALL_CLEAR_POINTS: u64 = 3500;
pub(super) const SOFT_DROP_POINTS: u64 = 1;
pub(super) const HARD_DROP_POINTS: u64 = 2;

pub(super) struct Score {
    pub(super) points: u64,
    pub(super) level: u32,
    lines_in_level: u32,
}

impl Score {
    pub(super) const START: Self = Self { points: 0, level: 1, lines_in_level: 0 };

    /// `streaks` are as the lock has left them.
    pub(super) fn add_lock(&mut self, landing: Landing, streaks: Streaks, levels: Option<Levels>) {
        let Landing { rows, spin, leaves_nothing, .. } = landing;
        let base = POINTS[spin as usize][usize::from(rows)];
        let is_chained = streaks.chain > 1 && (rows == 4 || rows > 0 && spin != Spin::None);
        let points = if is_chained { base * 3 / 2 } else { base }
            + COMBO_POINTS * u64::from(streaks.clears_in_a_row.saturating_sub(1))
            + ALL_CLEAR_POINTS * u64::from(leaves_nothing);
        // The lock that reaches a level is scored at it.
        self.lines_in_level += u32::from(rows);
        while let Some(left) =
            levels.and_then(|it| self.lines_in_level.checked_sub(it.lines_of(self.level)))
        {
            (self.level, self.lines_in_level) = (self.level + 1, left);
        }
        self.points += points * u64::from(self.level);
    }
}
