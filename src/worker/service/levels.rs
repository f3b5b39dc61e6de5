//! The bot's skill at each level of Versus.

use crate::blocks::BOT_LEVELS;

pub(super) struct Level {
    pub(super) nodes: u32,
    /// How many of the previews it looks at.
    pub(super) previews: usize,
    /// Otherwise it clears lines as they come, as in a sprint.
    pub(super) attacks: bool,
    /// In how many of a hundred turns it plays a lesser move.
    pub(super) slips: usize,
}

const fn level(nodes: u32, previews: usize, slips: usize) -> Level {
    Level { nodes, previews, attacks: true, slips }
}

pub(super) const LEVELS: [Level; BOT_LEVELS as usize] = [
    Level { attacks: false, ..level(0, 0, 16) },
    Level { attacks: false, ..level(500, 1, 8) },
    level(1_000, 1, 11),
    level(1_000, 2, 9),
    level(3_000, 2, 3),
    level(60_000, 5, 0),
    level(150_000, 5, 0),
    level(300_000, 5, 0),
];
