//! A client that plays by itself: a bot, or a stand-in for a person. It is always ready, and presses
//! whatever timed keys it is given.

#[cfg(not(target_arch = "wasm32"))]
mod guest;
pub(crate) mod tidy;

use std::collections::VecDeque;

use super::lobby::Role;
use super::messages::Visitor;
use super::{Client, News};
use crate::blocks::{self, Game};
use crate::engine::Input;
use crate::session::Session;
use crate::time::{MS, Micros, SECOND};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use guest::Guest;

/// So that a result is seen, even where only bots play.
const PAUSE: Micros = 4 * SECOND;
const LONGEST_SLEEP: Micros = 100 * MS;
/// It makes up for a late wake by playing the pieces that it has missed, but only for so long.
const MOST_BEHIND: Micros = 2 * SECOND;

/// On the board's clock. They are for one piece.
pub(crate) type Keys = Vec<(Micros, blocks::Input)>;

pub(crate) struct Autopilot {
    pub(crate) client: Client,
    /// While it counts.
    pub(crate) board: Option<Session>,
    pub(crate) wants_to_play: bool,
    keys: VecDeque<(Micros, blocks::Input)>,
    /// How many pieces had been placed when the keys were given.
    turn: u32,
    may_ask_at: Micros,
}

impl Autopilot {
    pub(crate) fn new(visitor: Visitor) -> Self {
        let (client, keys) = (Client::new(visitor), VecDeque::new());
        Self { client, board: None, wants_to_play: true, keys, turn: 0, may_ask_at: 0 }
    }

    pub(crate) fn next_due(&self, now: Micros) -> Micros {
        let key = self.keys.front().zip(self.client.round_starts());
        let key = key.map(|(&(due, _), starts)| due.saturating_add_signed(starts));
        let sleep = if self.board.is_some() { LONGEST_SLEEP } else { SECOND };
        [self.client.next_due(), key].into_iter().flatten().fold(now + sleep, Micros::min)
    }

    /// Plays its board on to `now`, and gives the client's news. While `think` gives no keys, the
    /// piece falls.
    pub(crate) fn play(&mut self, now: Micros, think: &mut dyn FnMut(&Game) -> Keys) -> Vec<News> {
        let mut news = self.client.take_news();
        for news in &mut news {
            match news {
                News::Round(board) => {
                    self.keys.clear();
                    self.board = board.take().map(|board| *board);
                }
                News::BoardStops => self.board = None,
                News::MatchEnds => self.may_ask_at = now + PAUSE,
                _ => {}
            }
        }
        self.ask_to_play(now);
        let time = self.client.round_starts().and_then(|it| now.checked_add_signed(-it));
        if let Some(time) = time {
            while self.play_piece(time, think).is_some() {}
        }
        news
    }

    fn ask_to_play(&mut self, now: Micros) {
        let is_free = self.client.you().is_some_and(|you| {
            !you.is_ready && you.table.is_none() && matches!(you.role, Role::Plays | Role::Watches)
        });
        if self.wants_to_play && is_free && now >= self.may_ask_at {
            self.may_ask_at = now + SECOND;
            self.client.be_ready();
        }
    }

    /// `None` once the board has come to `time`.
    fn play_piece(&mut self, time: Micros, think: &mut dyn FnMut(&Game) -> Keys) -> Option<()> {
        let board = self.board.as_mut()?;
        let pieces = |board: &Session| board.engine().totals().pieces;
        if self.keys.is_empty() {
            board.advance_to(time.saturating_sub(MOST_BEHIND));
            let game = board.engine().blocks().filter(|it| it.piece().is_some());
            (self.keys, self.turn) = (game.map(think).unwrap_or_default().into(), pieces(board));
        }
        let had_keys = !self.keys.is_empty();
        while let Some((due, input)) = self.keys.front().filter(|(due, _)| *due <= time).cloned() {
            board.advance_to(due);
            self.keys.pop_front();
            if pieces(board) == self.turn {
                board.apply(&Input::Blocks(input));
            } else {
                self.keys.clear();
            }
        }
        let goes_on = had_keys && self.keys.is_empty() && pieces(board) != self.turn;
        if !goes_on {
            board.advance_to(time);
        }
        board.take_events();
        self.client.follow_board(board);
        goes_on.then_some(())
    }
}
