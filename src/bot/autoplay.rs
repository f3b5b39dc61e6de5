//! The bot at the keys of a real game, for puzzles, tests and benchmarks.

use super::search::Search;
use super::view::PlayerView;
use crate::aim::Aim;
use crate::blocks::Game;
use crate::moves::{keys, press};

/// Plays until the game ends or has had so many pieces. The game's clock stands still.
pub(crate) fn play(game: &mut Game, aim: Aim, pieces: u32, mut think: impl FnMut(&mut Search)) {
    let mut kept: Option<Search> = None;
    while game.stats().pieces < pieces
        && let Some(view) = PlayerView::of(game)
    {
        let caught_up = kept.map(|mut search| {
            let known = search.view().queue.len();
            for &kind in view.queue.iter().skip(known) {
                search.reveal(kind);
            }
            search
        });
        let mut search = caught_up
            .filter(|search| *search.view() == view)
            .unwrap_or_else(|| Search::new(view, aim));
        think(&mut search);
        let Some(best) = search.best() else { return };
        let Some(keys) = keys(game, best.placement) else { return };
        for key in keys {
            for input in &press(game, key) {
                game.apply(input);
            }
        }
        game.take_events();
        search.play(best.placement);
        kept = Some(search);
    }
}
