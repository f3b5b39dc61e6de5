//! Turns a save back into a game, a slice at a time. This is in the lazy part.

use super::save::Save;
use crate::app::context::Context;
use crate::app::storage::database::{Operation, Purpose, Store, Value};
use crate::app::storage::{SaveKey, StorageError, Values, saves};
use crate::engine::GameSpec;
use crate::formats::pace::Pace;
use crate::formats::replay::ReplayError;
use crate::session::{Opening, Session};

pub(super) struct SaveOpening {
    key: SaveKey,
    opening: Opening,
    /// All that storage has of it.
    records: Vec<Value>,
    has_damaged_copy: bool,
}

pub(super) enum Progress {
    Working(Box<SaveOpening>),
    Opened(Box<Session>, Pace),
    Failed,
}

impl SaveOpening {
    /// Takes the later of a save's copies, given what the database has of it. What cannot be opened
    /// is set aside, and what a newer version wrote is left alone.
    pub(super) fn begin(
        key: SaveKey,
        mut records: Vec<Value>,
        cx: &mut Context,
    ) -> Option<Box<Self>> {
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
        Some(Box::new(Self { key, opening, records, has_damaged_copy }))
    }

    pub(super) fn spec(&self) -> &GameSpec {
        self.opening.spec()
    }

    pub(super) fn percent(&self) -> u8 {
        self.opening.percent()
    }

    pub(super) fn work(mut self: Box<Self>, cx: &mut Context) -> Progress {
        let key = self.key;
        cx.values.write(&key.opening_mark(), "1");
        let is_done = self.opening.work();
        cx.values.remove(&key.opening_mark());
        if is_done == Ok(false) {
            return Progress::Working(self);
        }
        let Self { opening, records, has_damaged_copy, .. } = *self;
        let Ok((session, pace)) = is_done.and_then(|_| opening.into_session()) else {
            set_aside(key, records, false, cx);
            return Progress::Failed;
        };
        if has_damaged_copy {
            set_aside(key, records, true, cx);
            Save::of(key).write_everywhere(&session, cx);
        }
        Progress::Opened(Box::new(session), pace)
    }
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
