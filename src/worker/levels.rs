//! The bot's strengths in Versus.

use crate::blocks::BOT_LEVELS;
use crate::bot::Aim;
use crate::time::{MS, Micros};

pub(super) struct Level {
    /// From a piece's spawn to its drop, if the device thinks fast enough.
    pub(super) piece_time: Micros,
    pub(super) nodes: u32,
    /// How many of the previews it looks at.
    pub(super) previews: usize,
    pub(super) aim: Aim,
    /// In how many of a hundred turns it plays a lesser move.
    pub(super) slips: usize,
}

const fn level(piece_ms: Micros, nodes: u32, previews: usize, aim: Aim, slips: usize) -> Level {
    Level { piece_time: piece_ms * MS, nodes, previews, aim, slips }
}

/// Aiming for a sprint, the first two clear lines as they come and hardly attack.
pub(super) const LEVELS: [Level; BOT_LEVELS as usize] = [
    level(2200, 0, 0, Aim::Sprint, 16),
    level(1600, 500, 1, Aim::Sprint, 8),
    level(1250, 1_000, 1, Aim::Attack, 7),
    level(950, 3_000, 2, Aim::Attack, 4),
    level(700, 15_000, 3, Aim::Attack, 2),
    level(500, 60_000, 5, Aim::Attack, 0),
    level(350, 150_000, 5, Aim::Attack, 0),
    level(220, 300_000, 5, Aim::Attack, 0),
];
