//! Keeps a game safe while it is under way, and hands it to the history when it ends.
//!
//! Each turn goes to IndexedDB, where only the last chunk of the replay is rewritten. A page that
//! is closing cannot wait for that, so it also writes a copy to `localStorage`.

use super::chosen_game::ChosenGame;
use crate::app::context::Context;
use crate::app::storage::database::{Answer, Operation, Purpose, Store, Value};
use crate::app::storage::{SaveKey, StorageError, Values};
use crate::formats::history::{Entry, GameId};
use crate::formats::pace::Pace;
use crate::formats::replay::{Replay, ReplayError, Session};
use crate::time::{Micros, SECOND};

const CHUNK_BYTES: usize = 2048;
/// Chunks are numbered from here, so that their keys sort as the numbers do.
const FIRST_CHUNK: usize = 1_000_000;
const SALTS: u32 = 1_000_000;
/// A shorter game that is given up is forgotten.
const WORTH_KEEPING: Micros = 60 * SECOND;
/// Games that the database refused must leave room in `localStorage` for the records.
const MOST_WAITING: usize = 30;

/// This tab holds its lock for as long as it has this.
pub(super) struct Save {
    pub(super) key: SaveKey,
    chunks_written: usize,
}

pub(super) struct SavedGame {
    pub(super) save: Save,
    pub(super) session: Session,
    pub(super) pace: Pace,
}

impl Save {
    /// `game_number` keeps a tab's own ids apart, whatever its dice do.
    pub(super) fn begin(chosen: &ChosenGame, game_number: u32, cx: &mut Context) -> Self {
        let salt = (cx.random)().wrapping_add(game_number) % SALTS;
        let id = GameId { date: cx.now.date as u64, salt };
        let key = SaveKey { mode: chosen.mode(), id, is_seed_chosen: chosen.is_seed_chosen };
        cx.lock(key);
        Self { key, chunks_written: 0 }
    }

    pub(super) fn write(&mut self, session: &Session, cx: &mut Context) {
        let (name, chunks) =
            (self.key.to_text(), session.settled_bytes().chunks_exact(CHUNK_BYTES));
        let Ok(head) = session.replay_after(chunks.len() * CHUNK_BYTES).to_text() else { return };
        let written = std::mem::replace(&mut self.chunks_written, chunks.len());
        let mut operations = Vec::new();
        for (index, chunk) in chunks.enumerate().skip(written) {
            let key = format!("{name}/{}", FIRST_CHUNK + index);
            operations.push(Operation::Put(Store::Saves, key, Value::Bytes(chunk.to_vec())));
        }
        operations.push(Operation::Put(Store::Saves, name, Value::Text(head)));
        cx.transact(Purpose::WriteSave(self.key), operations);
    }

    /// To make up for a write that failed.
    pub(super) fn write_whole_next_time(&mut self) {
        self.chunks_written = 0;
    }

    pub(super) fn write_local_copy(&self, session: &Session, values: &mut Values) {
        if let Ok(text) = session.replay().to_text() {
            values.write(&self.key.local_copy(), &text);
        }
    }

    /// Moves the game to the history, unless it was given up early.
    pub(super) fn retire(self, session: &Session, cx: &mut Context) {
        let Self { key, .. } = self;
        let totals = session.engine().totals();
        let is_worth_keeping = totals.is_over || totals.time > WORTH_KEEPING;
        let replay = session.replay().to_text().ok().filter(|_| is_worth_keeping);
        let purpose = Purpose::RetireSave { key, is_for_history: replay.is_some() };
        let mut operations = Vec::new();
        if let Some(replay) = replay {
            // In case the page closes before the database has it.
            cx.values.write(&key.local_copy(), &replay);
            cx.ask_to_persist();
            let chosen = ChosenGame::new(session.spec().clone(), key.is_seed_chosen);
            let entry =
                Entry::of(key.id, &chosen.spec, session.engine(), chosen.has_chosen_pieces());
            operations.push(Operation::Put(Store::Games, entry.to_text(), Value::Text(replay)));
        }
        operations.push(Operation::Delete(Store::Saves, key.to_text()));
        cx.transact(purpose, operations);
    }
}

/// A copy that stays is handed to the history again when its mode is next opened.
pub(super) fn finish_retiring(
    key: SaveKey,
    is_for_history: bool,
    is_stored: bool,
    cx: &mut Context,
) {
    if is_stored || !is_for_history || cx.values.keys("save.").len() > MOST_WAITING {
        cx.values.remove(&key.local_copy());
    }
    cx.unlock(key);
}

/// The later of a save's two copies, given what the database has of it. What cannot be opened is
/// set aside, and what a newer version wrote is left alone.
pub(super) fn open(key: SaveKey, stored: Answer, cx: &mut Context) -> Option<SavedGame> {
    let (mut records, local) = (stored.unwrap_or_default(), cx.values.read_text(&key.local_copy()));
    let mut copies = Vec::from_iter(join_chunks(&records));
    copies.extend(local.as_deref().map(Replay::from_text));
    if copies.contains(&Err(ReplayError::Newer)) {
        cx.notices.show_once(StorageError::Newer.key());
        return None;
    }
    if cx.values.read_text(&key.opening_mark()).is_some() {
        copies.fill(Err(ReplayError::Damaged));
    }
    let latest = copies.iter().flatten().max_by_key(|replay| replay.progress());
    let saved = latest.and_then(|replay| play_through(key, replay, &mut cx.values));
    if copies.iter().any(Result::is_err) || latest.is_some() && saved.is_none() {
        records.extend(local.map(Value::Text));
        set_aside(key, records, saved.is_some(), cx);
        if let Some(saved) = &saved {
            saved.save.write_local_copy(&saved.session, &mut cx.values);
        }
    }
    saved
}

/// The first record is the replay without its chunks, and the others are the chunks.
fn join_chunks(records: &[Value]) -> Option<Result<Replay, ReplayError>> {
    let (head, chunks) = records.split_first()?;
    Some(Replay::from_text(head.text()).and_then(|head| {
        let mut prefix = Vec::new();
        for chunk in chunks {
            let Value::Bytes(bytes) = chunk else { return Err(ReplayError::Damaged) };
            prefix.extend(bytes);
        }
        Ok(head.with_prefix(&prefix))
    }))
}

fn play_through(key: SaveKey, replay: &Replay, values: &mut Values) -> Option<SavedGame> {
    let mut pace = Pace::default();
    values.write(&key.opening_mark(), "1");
    let session = Session::resume(replay, &mut |event| pace.hear(event));
    values.remove(&key.opening_mark());
    Some(SavedGame { save: Save { key, chunks_written: 0 }, session: session.ok()?, pace })
}

fn set_aside(key: SaveKey, records: Vec<Value>, has_sound_copy: bool, cx: &mut Context) {
    cx.notices.show_once("storage.unreadableGame");
    let operations = vec![
        Operation::Put(Store::Unreadable, key.to_text(), Value::List(records)),
        Operation::Delete(Store::Saves, key.to_text()),
    ];
    cx.transact(Purpose::SetSaveAside { key, has_sound_copy }, operations);
}

pub(super) fn finish_setting_aside(key: SaveKey, has_sound_copy: bool, values: &mut Values) {
    values.remove(&key.opening_mark());
    if !has_sound_copy {
        values.remove(&key.local_copy());
    }
}
