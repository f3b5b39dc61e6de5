//! How a game stands, as far as the scene and the music follow it.

use crate::blocks::rules::gravity::Curve;
use crate::blocks::{Game, MOST_AT_ONCE};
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

/// Whether the stack, with the garbage that may rise next, fills four fifths of the field.
pub(crate) fn is_in_danger(game: &Game) -> bool {
    let height = u32::from(game.board().stack_height()) + game.incoming().lines().min(MOST_AT_ONCE);
    game.ending().is_none() && 5 * height >= 4 * u32::from(game.rules().field.height)
}
