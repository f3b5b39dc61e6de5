//! Keeps a game safe while it is under way, and hands it to the history when it ends.
//!
//! Each turn goes to IndexedDB, where only the last chunk of the replay is rewritten. A page that
//! is closing cannot wait for that, so it also writes a copy to `localStorage`.

use super::chosen_game::ChosenGame;
use crate::app::context::Context;
use crate::app::storage::database::{Operation, Purpose, Store, Value};
use crate::app::storage::{SaveKey, Values, waiting};
use crate::blocks::Seat;
use crate::formats::history::{Entry, GameId};
use crate::session::Session;

const CHUNK_BYTES: usize = 2048;
/// Chunks are numbered from here, so that their keys sort as the numbers do.
const FIRST_CHUNK: usize = 1_000_000;

/// This tab holds its lock for as long as it has this.
pub(super) struct Save {
    pub(super) key: SaveKey,
    /// `None` if the database may hold anything under its key, or nothing.
    chunks_written: Option<usize>,
    /// The game's place in the history, which goes once it is saved again.
    replaces: Option<Entry>,
}

impl Save {
    /// `game_number` keeps a tab's own ids apart, whatever its dice do.
    pub(super) fn begin(chosen: &ChosenGame, game_number: u32, cx: &mut Context) -> Self {
        let salt = (cx.random)().wrapping_add(game_number) % GameId::SALTS;
        let id = GameId { date: cx.now.date as u64, salt };
        let key = SaveKey { mode: chosen.mode(), id, is_seed_chosen: chosen.is_seed_chosen };
        cx.lock(key);
        Self::of(key)
    }

    /// For a key that this tab has locked.
    pub(super) fn of(key: SaveKey) -> Self {
        Self { key, chunks_written: None, replaces: None }
    }

    /// Takes a game back out of the history.
    pub(super) fn replace(&mut self, entry: Entry, session: &Session, cx: &mut Context) {
        if self.write_local_copy(session, &mut cx.values) {
            waiting::remove(&entry.to_text(), &mut cx.values);
        }
        self.replaces = Some(entry);
    }

    pub(super) fn write(&mut self, session: &Session, cx: &mut Context) {
        // The database is in the lazy part, and until that is here the copy will do.
        if cx.lazy_part.is_none() && self.write_local_copy(session, &mut cx.values) {
            return;
        }
        let (name, chunks) =
            (self.key.to_text(), session.settled_bytes().chunks_exact(CHUNK_BYTES));
        let Ok(head) = session.replay_after(chunks.len() * CHUNK_BYTES).to_text() else { return };
        let written = self.chunks_written.replace(chunks.len());
        let mut operations = Vec::new();
        if written.is_none() {
            operations.push(Operation::Delete(Store::Saves, name.clone()));
            operations
                .extend(self.replaces.map(|it| Operation::Delete(Store::Games, it.to_text())));
        }
        for (index, chunk) in chunks.enumerate().skip(written.unwrap_or(0)) {
            let key = format!("{name}/{}", FIRST_CHUNK + index);
            operations.push(Operation::Put(Store::Saves, key, Value::Bytes(chunk.to_vec())));
        }
        operations.push(Operation::Put(Store::Saves, name, Value::Text(head)));
        let outdates = cx.values.read_text(&self.key.local_copy());
        cx.transact(Purpose::WriteSave { key: self.key, outdates }, operations);
    }

    /// For when the database may have lost some of it, or the page may close before it answers.
    pub(super) fn write_everywhere(&mut self, session: &Session, cx: &mut Context) {
        self.write_local_copy(session, &mut cx.values);
        self.chunks_written = None;
        self.write(session, cx);
    }

    pub(super) fn make_up_for_failure(&mut self, session: &Session, values: &mut Values) {
        self.chunks_written = None;
        self.write_local_copy(session, values);
    }

    pub(super) fn write_local_copy(&self, session: &Session, values: &mut Values) -> bool {
        session.replay().to_text().is_ok_and(|text| values.write(&self.key.local_copy(), &text))
    }

    /// Moves the game to the history. One too long to be a replay stays as it was last saved.
    pub(super) fn retire(self, session: &Session, cx: &mut Context) -> Entry {
        let chosen = ChosenGame::new(session.spec().clone(), self.key.is_seed_chosen);
        let entry = Entry::of(
            self.key.id,
            session.spec(),
            session.engine(),
            Seat::First,
            chosen.has_chosen_pieces(),
        );
        if session.replay().to_text().is_ok_and(|replay| cx.keep_game(entry, &replay)) {
            cx.values.remove(&self.key.local_copy());
        }
        self.release(cx);
        entry
    }

    pub(super) fn discard(self, cx: &mut Context) {
        cx.values.remove(&self.key.local_copy());
        let delete = Operation::Delete(Store::Saves, self.key.to_text());
        cx.transact(Purpose::ReleaseSave(self.key), vec![delete]);
    }

    /// Only once the database has dealt with this tab's writes, or they could land on another's.
    pub(super) fn release(self, cx: &mut Context) {
        cx.transact(Purpose::ReleaseSave(self.key), Vec::new());
    }
}

/// The database now has all that this copy had. Left there, it could be taken for the latest.
pub(super) fn drop_local_copy(key: SaveKey, outdated: &str, values: &mut Values) {
    if values.read_text(&key.local_copy()).as_deref() == Some(outdated) {
        values.remove(&key.local_copy());
    }
}
