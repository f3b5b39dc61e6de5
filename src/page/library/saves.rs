//! Keeps a game safe while it is under way, and hands it to the history when it ends.
//!
//! Each turn goes to IndexedDB, where only the last chunk of the replay is rewritten. A page that
//! is closing cannot wait for that, so it also writes the replay to `localStorage`.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::futures::spawn_local;
use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::engine::GameMode;
use crate::formats::history::{Entry, GameId};
use crate::formats::pace::Pace;
use crate::formats::replay::{Replay, ReplayError, Session};
use crate::page::browser::database::{self, GAMES, SAVES, Transaction, UNREADABLE};
use crate::page::browser::later;
use crate::page::browser::locks::{self, Lock};
use crate::page::browser::storage;
use crate::page::shell::choice::Choice;
use crate::page::ui::notice;
use crate::time::{Micros, SECOND};

const CHUNK: usize = 2048;
/// A shorter game that is given up is forgotten.
const WORTH_KEEPING: Micros = 60 * SECOND;

/// Games that the database refused must leave room in `localStorage` for the records.
const MOST_WAITING: usize = 30;

pub(crate) struct Save {
    /// `<mode> <id> <seeded|random>`
    key: String,
    id: GameId,
    pub(crate) is_seed_chosen: bool,
    /// Back to 0 when a write fails, so that the next one makes up for it.
    chunks_written: Rc<Cell<usize>>,
    lock: Lock,
}

pub(crate) struct Resumed {
    pub(crate) save: Save,
    pub(crate) session: Session,
    pub(crate) pace: Pace,
}

impl Save {
    /// Starts keeping a new game, which replaces any saved in its mode that no tab has open.
    pub(crate) fn begin(choice: &Choice) -> Self {
        let (pick, id) = (
            choice.pick(),
            GameId { date: Date::now() as u64, salt: (js_sys::Math::random() * 1e6) as u32 },
        );
        let save = Self::claim(pick, id, choice.is_seed_chosen);
        let own_key = save.key.clone();
        locks::in_turn(async move {
            for (id, is_seed_chosen) in saved_games(pick).await {
                if key_of(pick, id, is_seed_chosen) != own_key
                    && let Some(Resumed { save, session, .. }) =
                        Self::claim(pick, id, is_seed_chosen).load().await
                {
                    save.retire(&session);
                }
            }
        });
        save
    }

    fn claim(pick: GameMode, id: GameId, is_seed_chosen: bool) -> Self {
        let key = key_of(pick, id, is_seed_chosen);
        Self { lock: Lock::ask_for(&key), key, id, is_seed_chosen, chunks_written: Rc::default() }
    }

    /// Does nothing while the database is still opening: play never waits for it.
    pub(crate) fn write(&mut self, session: &Session) {
        let chunks = session.settled_bytes().len() / CHUNK;
        let Ok(head) = session.replay_after(chunks * CHUNK).to_text() else { return };
        let Some(transaction) = Transaction::begin() else { return };
        for index in self.chunks_written.replace(chunks)..chunks {
            let bytes = Uint8Array::from(&session.settled_bytes()[index * CHUNK..][..CHUNK]);
            // Numbered from a million, so that the keys sort as the numbers do.
            transaction.put(SAVES, &format!("{}/{}", self.key, 1_000_000 + index), &bytes);
        }
        transaction.put(SAVES, &self.key, &head.into());
        let (stored, chunks_written) = (transaction.commit(), Rc::clone(&self.chunks_written));
        spawn_local(async move {
            if !stored.await {
                chunks_written.set(0);
            }
        });
    }

    /// Done by the time it returns.
    pub(crate) fn write_at_once(&self, session: &Session) {
        session
            .replay()
            .to_text()
            .iter()
            .for_each(|text| storage::write(&self.local_key("save"), text));
    }

    /// Moves the game to the history, unless it was given up early.
    pub(crate) fn retire(self, session: &Session) {
        let standing = session.engine().totals();
        let has_chosen_pieces = Choice::of(session.spec(), self.is_seed_chosen).has_chosen_pieces();
        let entry = Entry::of(self.id, session.spec(), session.engine(), has_chosen_pieces);
        let replay = session
            .replay()
            .to_text()
            .ok()
            .filter(|_| standing.is_over || standing.time > WORTH_KEEPING);
        replay.iter().for_each(|text| storage::write(&self.local_key("save"), text));
        spawn_local(async move {
            let mut is_safe = replay.is_none();
            if let Some(transaction) = Transaction::when_open().await {
                if let Some(replay) = replay {
                    transaction.put(GAMES, &entry.to_text(), &replay.into());
                    database::ask_to_persist();
                }
                transaction.delete_all(SAVES, &self.key);
                is_safe |= transaction.commit().await;
            }
            // A copy that stays is handed to the history again when its mode is next opened.
            let waiting = storage::keys().iter().filter(|key| key.starts_with("save.")).count();
            if is_safe || waiting > MOST_WAITING {
                storage::remove(&self.local_key("save"));
            }
        });
    }

    fn local_key(&self, purpose: &str) -> String {
        format!("{purpose}.{}", self.key)
    }

    /// Marks the save while `open` runs. If the page breaks in there, the mark stays.
    pub(crate) fn guard<T>(key: &str, open: impl FnOnce() -> T) -> T {
        storage::write(&format!("opening.{key}"), "1");
        let opened = open();
        storage::remove(&format!("opening.{key}"));
        opened
    }

    pub(crate) fn key(&self) -> &str {
        &self.key
    }

    /// `None` if another tab has the game, or it cannot be read.
    async fn load(self) -> Option<Resumed> {
        later::wait_for(|| self.read()).await?
    }

    async fn read(self) -> Option<Resumed> {
        self.lock.is_granted().await.then_some(())?;
        let records = match Transaction::when_open().await {
            Some(transaction) => transaction.values(SAVES, &self.key).await,
            None => Array::new(),
        };
        let local = storage::read_text(&self.local_key("save"));
        let copies = [
            (records.length() > 0).then(|| join_chunks(&records)),
            local.as_deref().map(Replay::from_text),
        ];
        let mut copies: Vec<_> = copies.into_iter().flatten().collect();
        if copies.contains(&Err(ReplayError::Newer)) {
            notice::show_once("storage.newer");
            return None;
        }
        if storage::read_text(&self.local_key("opening")).is_some() {
            copies.fill(Err(ReplayError::Damaged));
        }
        let (latest, mut pace) =
            (copies.iter().flatten().max_by_key(|replay| replay.progress()), Pace::default());
        let session = latest.and_then(|replay| {
            Self::guard(&self.key, || Session::resume(replay, &mut |event| pace.hear(event)).ok())
        });
        if copies.iter().any(Result::is_err) || latest.is_some() && session.is_none() {
            records.push(&local.into());
            self.set_aside(&records).await;
            session.iter().for_each(|session| self.write_at_once(session));
        }
        session.map(|session| Resumed { save: self, session, pace })
    }

    async fn set_aside(&self, records: &Array) {
        notice::show_once("storage.unreadableGame");
        let Some(transaction) = Transaction::when_open().await else { return };
        transaction.put(UNREADABLE, &self.key, records);
        transaction.delete_all(SAVES, &self.key);
        if transaction.commit().await {
            ["save", "opening"]
                .into_iter()
                .for_each(|purpose| storage::remove(&self.local_key(purpose)));
        }
    }
}

/// The latest game in a mode that no other tab has open, and that can go on.
pub(crate) async fn resume(pick: GameMode) -> Option<Resumed> {
    for (id, is_seed_chosen) in saved_games(pick).await.into_iter().rev() {
        let Some(resumed) = Save::claim(pick, id, is_seed_chosen).load().await else { continue };
        if !resumed.session.engine().totals().is_over || pick.is_editable() {
            return Some(resumed);
        }
        // Its page closed before the history had it.
        resumed.save.retire(&resumed.session);
    }
    None
}

fn key_of(pick: GameMode, id: GameId, is_seed_chosen: bool) -> String {
    format!("{} {} {}", pick.name(), id.to_text(), if is_seed_chosen { "seeded" } else { "random" })
}

/// Oldest first, each with whether its seed was chosen.
async fn saved_games(pick: GameMode) -> Vec<(GameId, bool)> {
    let prefix = format!("{} ", pick.name());
    let mut keys = match Transaction::when_open().await {
        Some(transaction) => transaction.keys(SAVES, &prefix).await,
        None => Vec::new(),
    };
    keys.extend(
        storage::keys().iter().filter_map(|key| Some(key.strip_prefix("save.")?.to_owned())),
    );
    let mut games = Vec::new();
    for key in keys {
        let Some((id, seed @ ("seeded" | "random"))) =
            key.strip_prefix(&prefix).and_then(|rest| rest.split_once(' '))
        else {
            continue;
        };
        let Some(game) = GameId::from_text(id).map(|id| (id, seed == "seeded")) else { continue };
        if let Err(place) = games.binary_search(&game) {
            games.insert(place, game);
        }
    }
    games
}

/// The first record is the replay without its chunks, and the others are the chunks.
fn join_chunks(records: &Array) -> Result<Replay, ReplayError> {
    let head = Replay::from_text(&records.get(0).as_string().unwrap_or_default())?;
    let mut prefix = Vec::new();
    for chunk in records.iter().skip(1) {
        prefix.extend(chunk.dyn_into::<Uint8Array>().or(Err(ReplayError::Damaged))?.to_vec());
    }
    Ok(head.with_prefix(&prefix))
}
