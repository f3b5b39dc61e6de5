//! From a game to its position, and back.

use super::Game;
use crate::blocks::modes::practice;
use crate::blocks::position::Position;
use crate::blocks::setup::{Setup, SetupError};

/// A position has at least so many of the pieces to come, and goes on to the end of a bag.
const PIECES_AHEAD: usize = 100;
/// A chosen queue can be far longer.
const LONGEST_QUEUE: usize = 1000;

impl Game {
    /// A game of Practice. The seed deals the pieces after the queue, and the holes of garbage.
    pub(crate) fn from_position(position: &Position, seed: u32) -> Result<Self, SetupError> {
        let (options, inputs) = position.to_start(seed)?;
        let mut game = Self::new(&Setup::new(practice(), &options)?);
        for input in &inputs {
            game.apply(input);
        }
        Ok(game)
    }

    /// Its queue has pieces that the player cannot see yet, so that a game from it gets the same
    /// ones for a good while.
    pub(crate) fn position(&self) -> Position {
        let in_play = self.piece().map(|piece| piece.kind);
        let ahead = self.dealer.look_ahead(PIECES_AHEAD).into_iter().map(|dealt| dealt.kind);
        Position {
            rules: self.chosen_rules,
            board: self.board.clone(),
            hold: self.held,
            queue: in_play.into_iter().chain(ahead).take(LONGEST_QUEUE).collect(),
            streaks: self.streaks,
            incoming: self.incoming.lines(),
        }
    }
}
