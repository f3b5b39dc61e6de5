//! How the games under way lie in storage: in the database as a head and chunks, and while that
//! may be behind, whole in `localStorage`.

use super::{Operation, SaveKey, Store, Value, Values, waiting};
use crate::engine::Totals;
use crate::formats::replay::{Replay, ReplayError};

/// The keys of all saves, the earliest first, given the keys in the database.
pub(crate) fn keys(stored: &[Value], values: &mut Values) -> Vec<SaveKey> {
    let (local, ended) = (values.keys(SaveKey::LOCAL), waiting::entries(values));
    let local = local.iter().map(|key| &key[SaveKey::LOCAL.len()..]);
    let mut keys = Vec::<SaveKey>::new();
    for key in stored.iter().map(Value::text).chain(local).filter_map(SaveKey::from_text) {
        let place = keys.partition_point(|earlier| earlier.id < key.id);
        if keys.get(place) != Some(&key) && ended.iter().all(|entry| entry.id != key.id) {
            keys.insert(place, key);
        }
    }
    keys
}

/// A save's one or two copies, given its records in the database: the head, and then the chunks.
pub(crate) fn copies(
    key: SaveKey,
    records: &[Value],
    values: &mut Values,
) -> Vec<Result<Replay, ReplayError>> {
    let mut copies = Vec::from_iter(records.split_first().map(|(head, chunks)| join(head, chunks)));
    copies.extend(values.read_text(&key.local_copy()).as_deref().map(Replay::from_text));
    copies
}

pub(crate) fn latest(copies: &[Result<Replay, ReplayError>]) -> Option<Replay> {
    copies.iter().flatten().max_by_key(|replay| replay.progress()).cloned()
}

/// What `all` needs.
pub(crate) fn read_all() -> Vec<Operation> {
    vec![
        Operation::ReadKeys(Store::Saves, String::new()),
        Operation::ReadValues(Store::Saves, String::new()),
    ]
}

/// Every save that can be read, the earliest first.
pub(crate) fn all(
    names: &[Value],
    records: &[Value],
    values: &mut Values,
) -> Vec<(SaveKey, Replay)> {
    let read = |key: SaveKey| {
        let name = key.to_text();
        let start = names.partition_point(|other| other.text() < name.as_str());
        let count =
            names[start..].iter().take_while(|other| other.text().starts_with(&name)).count();
        (key, records.get(start..start + count).unwrap_or_default())
    };
    let found = keys(names, values).into_iter().map(read);
    found.filter_map(|(key, records)| Some((key, latest(&copies(key, records, values))?))).collect()
}

/// How far each has come, the latest first.
pub(crate) fn unfinished(
    names: &[Value],
    records: &[Value],
    values: &mut Values,
) -> Vec<(SaveKey, Totals)> {
    let latest_first = all(names, records, values).into_iter().rev();
    latest_first.map(|(key, replay)| (key, replay.result)).collect()
}

fn join(head: &Value, chunks: &[Value]) -> Result<Replay, ReplayError> {
    let (head, mut prefix) = (Replay::from_text(head.text())?, Vec::new());
    for chunk in chunks {
        let Value::Bytes(bytes) = chunk else { return Err(ReplayError::Damaged) };
        prefix.extend(bytes);
    }
    Ok(head.with_prefix(&prefix))
}
