//! How a game stands, as far as the scene and the music follow it.

use crate::blocks::rules::gravity::Curve;
use crate::engine::Engine;

const LINES_A_STAGE: u32 = 10;
const TILES_A_STAGE: u64 = 50;

/// From 0: the level, where the game has levels, and else a measure of how far it has come.
pub(crate) fn stage(engine: &Engine) -> u32 {
    let Some(game) = engine.blocks() else { return (engine.totals().score / TILES_A_STAGE) as u32 };
    match game.rules().gravity.curve {
        Curve::Master => game.level() / 100,
        Curve::Retro => game.level(),
        Curve::Marathon => game.level().saturating_sub(1),
        _ => game.lines() / LINES_A_STAGE,
    }
}
