//! How far a game has come, which the scene and the music follow.

use crate::blocks::Game;
use crate::blocks::rules::gravity::Curve;
use crate::tiles;

const LINES_A_STAGE: u32 = 10;
const TILES_A_STAGE: u32 = 50;

/// From 0: the level, where the game has levels, and else a measure of its lines.
pub(crate) fn stage(game: &Game) -> u32 {
    match game.rules().gravity.curve {
        Curve::Master => game.level() / 100,
        Curve::Retro => game.level(),
        Curve::Marathon => game.level().saturating_sub(1),
        _ => game.lines() / LINES_A_STAGE,
    }
}

pub(crate) fn stage_of_tiles(game: &tiles::Game) -> u32 {
    game.score() / TILES_A_STAGE
}
