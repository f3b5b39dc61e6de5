//! Exports all that is stored to one file, and merges such a file in.

use std::collections::{BTreeMap, BTreeSet};

use super::problem::Problem;
use super::route::Route;
use crate::app::context::{Context, LazyEffect};
use crate::app::storage::database::{
    Answer, HistoryPurpose, Import, ImportCounts, Operation, Purpose, Store, Value,
};
use crate::app::storage::records;
use crate::formats::backup::{Backup, Writer};
use crate::formats::history::Ranking;
use crate::formats::pace::Pace;

/// The stored values that a backup replaces, and those that it is merged with.
const PREFERENCES: [&str; 5] = ["setting.", "keys.", "goal.", "level.", "language"];
const RECORDS: [&str; 2] = ["best.", "pace."];

const NOT_STORED: Route = Route::Refuse(Problem("problem.backup.storage"));

fn is_among(prefixes: &[&str], key: &str) -> bool {
    prefixes.iter().any(|prefix| key.starts_with(prefix))
}

pub(super) fn begin_export(cx: &mut Context) {
    let operations = vec![
        Operation::ReadKeys(Store::Games, String::new()),
        Operation::ReadValues(Store::Games, String::new()),
    ];
    cx.transact(Purpose::History(HistoryPurpose::Export), operations);
}

/// `games` has the history's entries, and then as many replays.
pub(super) fn export(games: Answer, cx: &mut Context) -> Result<(), Problem> {
    let (games, mut writer) = (games?, Writer::new());
    for key in cx.values.keys("") {
        if is_among(&PREFERENCES, &key) || is_among(&RECORDS, &key) {
            writer.record("value", &key, &cx.values.read_text(&key).unwrap_or_default());
        }
    }
    let (entries, replays) = games.split_at(games.len() / 2);
    for (entry, replay) in entries.iter().zip(replays) {
        writer.record("game", entry.text(), replay.text());
    }
    cx.emit_lazy(LazyEffect::SaveFile { subject: "backup", text: writer.finish()? });
    Ok(())
}

/// The games go in together or not at all, and the rest only after them.
pub(super) fn begin_import(text: &str, cx: &mut Context) -> Result<(), Problem> {
    let Backup { games, values, skipped } = Backup::read(text)?;
    let import = Box::new(Import {
        games: games.into_iter().map(|(entry, replay)| (entry.to_text(), replay.into())).collect(),
        values: values.into_iter().map(|(key, value)| (key.into(), value.into())).collect(),
        counts: ImportCounts { skipped, ..ImportCounts::default() },
    });
    let purpose = Purpose::History(HistoryPurpose::CompareBackup(import));
    cx.transact(purpose, vec![Operation::ReadKeys(Store::Games, String::new())]);
    Ok(())
}

pub(super) fn add_games(mut import: Box<Import>, known: Answer, cx: &mut Context) -> Option<Route> {
    let Ok(known) = known else { return Some(NOT_STORED) };
    let known: BTreeSet<_> = known.iter().map(Value::text).collect();
    let mut operations = Vec::new();
    for (entry, replay) in std::mem::take(&mut import.games) {
        if known.contains(entry.as_str()) {
            import.counts.known += 1;
        } else {
            import.counts.added += 1;
            operations.push(Operation::Put(Store::Games, entry, Value::Text(replay)));
        }
    }
    cx.transact(Purpose::History(HistoryPurpose::AddGames(import)), operations);
    None
}

pub(super) fn add_values(import: &Import, games_added: Answer, cx: &mut Context) -> Route {
    if games_added.is_err() {
        return NOT_STORED;
    }
    if import.counts.added > 0 {
        cx.ask_to_persist();
    }
    let values: BTreeMap<_, _> = import.values.iter().map(|(key, value)| (&**key, value)).collect();
    for (&key, value) in &values {
        if is_among(&PREFERENCES, key) {
            cx.values.write(key, value);
        } else if let Some(name) = key.strip_prefix("best.")
            && let Some((ranking, result)) = Ranking::from_text(name).zip(value.parse().ok())
        {
            let pace = values.get(&*format!("pace.{name}")).and_then(|text| Pace::from_text(text));
            records::submit(ranking, result, &pace.unwrap_or_default(), &mut cx.values);
        }
    }
    cx.reload_preferences();
    if let Some(code) = cx.values.read_text("language") {
        cx.emit_lazy(LazyEffect::UseLanguage(code));
    }
    Route::History(Some(import.counts))
}
