//! How much of its level's thinking the bot has time for on this device.

use crate::time::{self, Micros};

/// The share of a piece's time that passes before the first key of a usual move.
const TIME_TO_THINK: f64 = 0.75;
/// Thinking less than this would save next to no time.
const LEAST_SHARE: f64 = 0.01;
/// An answer can be quick because there was little to think about.
const MOST_GROWTH: f64 = 2.0;
/// The bot is held back once it has had a smaller share than this, for so many turns in a row.
const SMALL_SHARE: f64 = 1.0 / 3.0;
const TURNS_TO_BE_SURE: u32 = 8;

pub(crate) struct Effort {
    share: f64,
    turns_with_small_share: u32,
}

impl Default for Effort {
    fn default() -> Self {
        Self { share: 1.0, turns_with_small_share: 0 }
    }
}

impl Effort {
    /// Of the level's nodes.
    pub(crate) fn share(&self) -> f64 {
        self.share
    }

    /// Takes note of how long the last move took to come.
    pub(crate) fn adapt(&mut self, waited_ms: f64, piece_time: Micros) {
        let growth = TIME_TO_THINK * time::to_ms(piece_time) / waited_ms;
        self.share = (self.share * growth.min(MOST_GROWTH)).clamp(LEAST_SHARE, 1.0);
        self.turns_with_small_share =
            if self.share < SMALL_SHARE { self.turns_with_small_share + 1 } else { 0 };
    }

    pub(crate) fn is_held_back(&self) -> bool {
        self.turns_with_small_share >= TURNS_TO_BE_SURE
    }
}
