//! Games on their way to the history. They wait in `localStorage` until the database has them, in
//! case the page closes first or the database fails.

use super::{Operation, SaveKey, Store, Value, Values};
use crate::formats::history::Entry;

const PREFIX: &str = "game.";
/// They must leave room for the records. Further ones last as long as the page.
const MOST_CHARACTERS: usize = 1_500_000;

fn key_of(entry: &str) -> String {
    [PREFIX, entry].concat()
}

/// Says whether it will outlast the page.
pub(crate) fn add(entry: Entry, replay: &str, values: &mut Values) -> bool {
    let taken: usize = all(values).iter().map(|(_, replay)| replay.len()).sum();
    if taken + replay.len() > MOST_CHARACTERS {
        values.keep_in_memory(&key_of(&entry.to_text()), replay);
        return false;
    }
    values.write(&key_of(&entry.to_text()), replay)
}

pub(crate) fn entries(values: &mut Values) -> Vec<Entry> {
    values.keys(PREFIX).iter().filter_map(|key| Entry::from_text(&key[PREFIX.len()..])).collect()
}

/// With those of the history, whose keys these are. One that is just being filed is there twice.
pub(crate) fn and_filed(keys: &[Value], values: &mut Values) -> Vec<Entry> {
    keys.iter().filter_map(|key| Entry::from_text(key.text())).chain(entries(values)).collect()
}

pub(crate) fn replay(entry: &Entry, values: &mut Values) -> Option<String> {
    values.read_text(&key_of(&entry.to_text()))
}

/// Entries and replays. They stay text, which keeps an entry's parser out of the first download.
pub(crate) fn all(values: &mut Values) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for key in values.keys(PREFIX) {
        all.extend(values.read_text(&key).map(|replay| (key[PREFIX.len()..].to_owned(), replay)));
    }
    all
}

pub(crate) fn remove(entry: &str, values: &mut Values) {
    values.remove(&key_of(entry));
}

/// With any copy of the save that it came from.
pub(crate) fn remove_filed(entry: &str, values: &mut Values) {
    remove(entry, values);
    if let Some(save) = SaveKey::prefix_of(entry) {
        values.remove_all(&[SaveKey::LOCAL, &save].concat());
    }
}

/// Their entries, and what moves them all to the history, each in place of its save.
pub(crate) fn filing(values: &mut Values) -> (Vec<String>, Vec<Operation>) {
    let (mut entries, mut operations) = (Vec::new(), Vec::new());
    for (entry, replay) in all(values) {
        operations.push(Operation::Put(Store::Games, entry.clone(), Value::Text(replay)));
        operations
            .extend(SaveKey::prefix_of(&entry).map(|save| Operation::Delete(Store::Saves, save)));
        entries.push(entry);
    }
    (entries, operations)
}
