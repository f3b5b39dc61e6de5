//! Turns a save back into a game, a slice at a time.

use super::save::Save;
use crate::app::context::{Context, Lock};
use crate::app::storage::{Operation, SaveKey, StorageError, Store, Value, saves};
use crate::formats::pace::Pace;
use crate::formats::replay::ReplayError;
use crate::session::{Opening, Session};

pub(super) struct SaveOpening {
    lock: Lock,
    pub(super) opening: Opening,
    /// All that storage has of it.
    records: Vec<Value>,
    has_damaged_copy: bool,
}

pub(super) struct Opened {
    pub(super) save: Save,
    pub(super) session: Session,
    pub(super) pace: Pace,
}

impl SaveOpening {
    /// Takes the later of a save's copies, given what the database has of it. What cannot be opened
    /// is set aside, and what a newer version wrote is left alone.
    pub(super) fn begin(lock: Lock, mut records: Vec<Value>, cx: &mut Context) -> Option<Self> {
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
        Some(Self { lock, opening, records, has_damaged_copy })
    }

    /// Does a slice, and says whether that was the last.
    pub(super) fn work(&mut self, cx: &mut Context) -> Result<bool, ReplayError> {
        let mark = self.lock.key().opening_mark();
        cx.values.write(&mark, "1");
        let is_done = self.opening.work();
        cx.values.remove(&mark);
        is_done
    }

    /// `None` if the work has failed, and the save has been set aside.
    pub(super) fn finish(
        self,
        worked: Result<bool, ReplayError>,
        cx: &mut Context,
    ) -> Option<Opened> {
        let (key, mut save) = (self.lock.key(), Save::of(self.lock));
        let opened = worked.and_then(|_| self.opening.into_session());
        if opened.is_err() || self.has_damaged_copy {
            set_aside(key, self.records, opened.is_ok(), cx);
        }
        let (session, pace) = opened.ok()?;
        if self.has_damaged_copy {
            save.write_everywhere(&session, cx);
        }
        Some(Opened { save, session, pace })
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
