//! Someone's board as a client shows it: a little behind what it knows, so that it moves smoothly.

use std::collections::VecDeque;

use crate::blocks::{Event, Game, Input, LONGEST_ROUND};
use crate::rooms::messages::AcceptedMoves;
use crate::time::{MS, Micros, SECOND};

/// It runs faster when it is further behind than this, and a little slower when it is less.
const LAG: Micros = 200 * MS;
/// From further behind, it jumps.
const MOST_LAG: Micros = 2 * SECOND;

pub(super) struct Track {
    pub(super) game: Game,
    moves: VecDeque<(Micros, Input)>,
    known_until: Micros,
}

impl Track {
    pub(super) fn new(game: &Game) -> Self {
        Self { game: game.clone(), moves: VecDeque::new(), known_until: game.now() }
    }

    pub(super) fn add(&mut self, accepted: &AcceptedMoves) {
        self.moves.extend(accepted.moves.0.iter().cloned());
        self.known_until = accepted.until.min(LONGEST_ROUND);
    }

    /// Gives what happened on it while this much time passed.
    pub(super) fn play_for(&mut self, elapsed: Micros) -> Vec<Event> {
        let lag = self.known_until.saturating_sub(self.game.now());
        if lag > MOST_LAG {
            self.play_to(self.known_until - LAG);
            return vec![Event::Edited];
        }
        self.play_to(self.game.now() + elapsed.min(MOST_LAG) * lag.max(LAG * 3 / 4) / LAG)
    }

    /// As far as it is known.
    pub(super) fn play_to(&mut self, time: Micros) -> Vec<Event> {
        let time = time.min(self.known_until);
        let due = self.moves.iter().take_while(|(due, _)| *due <= time).count();
        for (due, input) in self.moves.drain(..due) {
            self.game.advance_to(due);
            self.game.apply(&input);
        }
        self.game.advance_to(time);
        self.game.take_events()
    }
}
