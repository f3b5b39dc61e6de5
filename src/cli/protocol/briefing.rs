//! What a bot is told of its game.

use super::{Grid, Move, Randomizer, Start, ToBot};
use crate::blocks::{Game, Kind};

impl Start {
    pub(crate) fn of(game: &Game) -> Self {
        let bag = game.dealer().left_in_bag();
        Self {
            hold: game.held().map(|held| held.kind),
            queue: queue(game),
            combo: game.streaks().clears_in_a_row,
            back_to_back: game.streaks().chain > 0,
            chain: game.rules().attack.has_surge().then_some(game.streaks().chain),
            board: Grid::of(game.board()),
            randomizer: bag.map(|left| Randomizer::SevenBag { bag_state: left.collect() }),
        }
    }
}

/// For a move that has led to `game`, with no garbage rising.
pub(crate) fn news_of_move(played: Move, had_held: bool, game: &Game) -> Vec<ToBot> {
    let (queue, used) = (queue(game), 1 + usize::from(game.held().is_some() != had_held));
    let new =
        queue[queue.len().saturating_sub(used)..].iter().map(|&piece| ToBot::NewPiece { piece });
    [ToBot::Play { played }].into_iter().chain(new).collect()
}

fn queue(game: &Game) -> Vec<Kind> {
    game.known_queue(usize::from(game.rules().supply.previews) + 1)
        .chars()
        .filter_map(Kind::from_letter)
        .collect()
}
