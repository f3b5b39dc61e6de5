//! Turns a save back into a game, a slice at a time.

use super::save::Save;
use crate::app::context::Context;
use crate::app::context::asking::Lock;
use crate::app::storage::database::{Operation, Store, Value};
use crate::app::storage::{SaveKey, StorageError, saves};
use crate::engine::GameSpec;
use crate::formats::pace::Pace;
use crate::formats::replay::ReplayError;
use crate::session::{Opening, Session};

pub(super) struct SaveOpening {
    lock: Lock,
    opening: Opening,
    /// All that storage has of it.
    records: Vec<Value>,
    has_damaged_copy: bool,
}

pub(super) enum Progress {
    Working(Box<SaveOpening>),
    Opened(Save, Box<Session>, Pace),
    Failed,
}

impl SaveOpening {
    /// Takes the later of a save's copies, given what the database has of it. What cannot be opened
    /// is set aside, and what a newer version wrote is left alone.
    pub(super) fn begin(
        lock: Lock,
        mut records: Vec<Value>,
        cx: &mut Context,
    ) -> Option<Box<Self>> {
        let key = lock.key();
        let mut copies = saves::copies(key, &records, &mut cx.values);
        if copies.contains(&Err(ReplayError::Newer)) {
            cx.notices.show_once(StorageError::Newer.key());
            return None;
        }
        if cx.values.read_text(&key.opening_mark()).is_some() {
            copies.fill(Err(ReplayError::Damaged));
        }
        records.extend(cx.values.read_text(&key.local_copy()).map(Value::Text));
        let Some(Ok(opening)) = saves::latest(&copies).map(Opening::new) else {
            if !copies.is_empty() {
                set_aside(key, records, false, cx);
            }
            return None;
        };
        let has_damaged_copy = copies.iter().any(Result::is_err);
        Some(Box::new(Self { lock, opening, records, has_damaged_copy }))
    }

    pub(super) fn spec(&self) -> &GameSpec {
        self.opening.spec()
    }

    pub(super) fn percent(&self) -> u8 {
        self.opening.percent()
    }

    pub(super) fn work(mut self: Box<Self>, cx: &mut Context) -> Progress {
        let key = self.lock.key();
        cx.values.write(&key.opening_mark(), "1");
        let is_done = self.opening.work();
        cx.values.remove(&key.opening_mark());
        if is_done == Ok(false) {
            return Progress::Working(self);
        }
        let Self { lock, opening, records, has_damaged_copy } = *self;
        let Ok((session, pace)) = is_done.and_then(|_| opening.into_session()) else {
            set_aside(key, records, false, cx);
            return Progress::Failed;
        };
        let mut save = Save::of(lock);
        if has_damaged_copy {
            set_aside(key, records, true, cx);
            save.write_everywhere(&session, cx);
        }
        Progress::Opened(save, Box::new(session), pace)
    }
}

fn set_aside(key: SaveKey, records: Vec<Value>, has_sound_copy: bool, cx: &mut Context) {
    cx.notices.show_once("storage.unreadableGame");
    let operations = vec![
        Operation::Put(Store::Unreadable, key.to_text(), Value::List(records)),
        Operation::Delete(Store::Saves, key.to_text()),
    ];
    cx.transact_regardless(operations, move |answer, cx| {
        if answer.is_ok() {
            cx.values.remove(&key.opening_mark());
            if !has_sound_copy {
                cx.values.remove(&key.local_copy());
            }
        }
    });
}
