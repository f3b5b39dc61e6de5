//! What passes between the player's own board and the room in one round.

use std::collections::VecDeque;

use crate::blocks::{self, Game};
use crate::engine::Input;
use crate::rooms::messages::{Batch, Moves, Snapshot};
use crate::rooms::recording;
use crate::session::Session;
use crate::time::{MS, Micros};

/// How long a move waits for others to share its batch, and how often an idle board says so.
const GATHERING: Micros = 50 * MS;
const IDLING: Micros = 100 * MS;
const FULL_BATCH: usize = 64;

pub(super) struct Sender {
    /// What the room has sent, and the board has not had yet.
    pub(super) garbage: Vec<u32>,
    unsent: Moves,
    /// Kept for another connection, until the room's receipt.
    unconfirmed: VecDeque<Batch>,
    confirmed: u32,
    /// The board's time and pieces, and whether it had ended, as of the last batch.
    sent: (Micros, u32, bool),
}

impl Sender {
    /// For a board that is as the room has it.
    pub(super) fn new(game: &Game, batches_taken: u32, garbage: Vec<u32>) -> Self {
        let (unsent, unconfirmed) = Default::default();
        let sent = (game.now(), game.stats().pieces, false);
        Self { garbage, unsent, unconfirmed, confirmed: batches_taken, sent }
    }

    /// Gives the board its garbage, and makes a batch if one is due.
    pub(super) fn follow(&mut self, board: &mut Session, is_joined: bool) -> Option<Batch> {
        for lines in self.garbage.drain(..) {
            board.apply(&Input::Blocks(blocks::Input::Garbage(lines)));
        }
        self.unsent.0.extend(board.take_feed().of_one_board()?);
        let game = board.engine().blocks()?;
        let (until, pieces, has_ended) = (game.now(), game.stats().pieces, game.ending().is_some());
        let (waited, moves) = (until - self.sent.0, self.unsent.0.len());
        let is_due = (pieces, has_ended) != (self.sent.1, self.sent.2)
            || moves >= FULL_BATCH
            || is_joined && waited >= if moves > 0 { GATHERING } else { IDLING };
        is_due.then(|| {
            let moves = std::mem::take(&mut self.unsent);
            let batch = Batch { moves, until, hash: recording::hash(game, self.sent.1) };
            self.sent = (until, pieces, has_ended);
            self.unconfirmed.push_back(batch.clone());
            batch
        })
    }

    pub(super) fn confirm(&mut self) {
        self.confirmed = self.confirmed.saturating_add(1);
        self.unconfirmed.pop_front();
    }

    /// Gives the batches to send again. `None` if the room has taken some that this never sent.
    pub(super) fn rejoin(&mut self, snapshot: &Snapshot) -> Option<Vec<Batch>> {
        let arrived = snapshot.batches_taken.checked_sub(self.confirmed)? as usize;
        self.unconfirmed.len().checked_sub(arrived)?;
        self.unconfirmed.drain(..arrived);
        self.confirmed = snapshot.batches_taken;
        let on_their_way = self.unconfirmed.iter().map(|it| &it.moves).chain([&self.unsent]);
        let inputs = on_their_way.flat_map(|moves| &moves.0);
        let had = inputs.filter(|(_, input)| matches!(input, blocks::Input::Garbage(_))).count();
        self.garbage = snapshot.garbage_owed.get(had..)?.to_vec();
        Some(self.unconfirmed.iter().cloned().collect())
    }
}
