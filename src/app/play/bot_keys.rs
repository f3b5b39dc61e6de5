//! The timed keys by which the bot plays the second board.

use std::collections::VecDeque;

use crate::blocks::Seat;
use crate::engine::{Engine, Input};
use crate::formats::replay::Feed;
use crate::session::Session;
use crate::time::Micros;

/// The round of a duel, if it is being played, and the pieces that the bot has placed in it.
pub(crate) type Turn = Option<(u32, u32)>;

pub(crate) fn turn_of(engine: &Engine) -> Turn {
    let duel = engine.contest().filter(|duel| duel.is_in_round())?;
    Some((duel.round(), duel.game(Seat::Second).stats().pieces))
}

/// They are for one turn.
#[derive(Default)]
pub(crate) struct BotKeys {
    turn: Turn,
    keys: VecDeque<(Micros, Input)>,
}

impl BotKeys {
    /// Keys that come late keep their rhythm, and begin now.
    pub(crate) fn new(feed: &Feed, session: &Session) -> Self {
        let mut keys: VecDeque<_> = feed.inputs(session.spec().mode).collect();
        let delay = session.engine().now().saturating_sub(keys.front().map_or(0, |key| key.0));
        for (time, _) in &mut keys {
            *time += delay;
        }
        Self { turn: turn_of(session.engine()), keys }
    }

    /// Whether the bot has a piece in play, and no keys for it.
    pub(crate) fn lacks(&self, turn: Turn) -> bool {
        turn.is_some() && (turn != self.turn || self.keys.is_empty())
    }

    pub(super) fn next_due(&self) -> Option<Micros> {
        self.keys.front().map(|&(time, _)| time)
    }

    /// Presses each key that is due by `time`, at its own time.
    pub(super) fn play_to(&mut self, time: Micros, session: &mut Session) {
        while let Some(due) = self.next_due().filter(|&due| due <= time) {
            session.advance_to(due);
            match self.keys.pop_front() {
                Some((_, input)) if turn_of(session.engine()) == self.turn => session.apply(&input),
                _ => self.keys.clear(),
            }
        }
    }
}
