//! Exports all that is stored to one file, and merges such a file in.

use std::collections::{BTreeMap, BTreeSet};

use super::problem::Problem;
use super::route::Route;
use crate::app::context::{Context, LazyEffect};
use crate::app::preferences::stored;
use crate::app::storage::database::{Answer, HistoryPurpose, Operation, Purpose, Store, Value};
use crate::app::storage::{
    SaveKey, kept_rules, mistakes, progress, records, reminder, saves, waiting,
};
use crate::formats::backup::{BackedUpGame, Backup, Writer};
use crate::formats::history::{Entry, GameId, Ranking};
use crate::formats::pace::Pace;
use crate::formats::replay::Replay;
use crate::time::Micros;

/// For one transaction.
const GAMES_A_BATCH: usize = 250;
const BYTES_A_BATCH: usize = 1_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ImportCounts {
    pub(crate) added: u32,
    pub(crate) known: u32,
    pub(crate) skipped: u32,
}

pub(super) fn begin_export(cx: &mut Context) {
    let mut operations = saves::read_all();
    operations.push(Operation::ReadKeys(Store::Games, String::new()));
    operations.push(Operation::ReadValues(Store::Games, String::new()));
    cx.transact(Purpose::History(HistoryPurpose::Export), operations);
}

pub(super) fn export(answer: Answer, cx: &mut Context) -> Result<(), Problem> {
    let ([names, records, entries, replays], mut writer) = (Problem::reads(answer)?, Writer::new());
    let values = &mut cx.values;
    for (key, value) in stored::present(values) {
        writer.record("value", &key, &value);
    }
    let prefixes = ["best.", "pace.", kept_rules::PREFIX, progress::PREFIX, mistakes::PREFIX];
    for key in prefixes.map(|prefix| values.keys(prefix)).concat() {
        writer.record("value", &key, &values.read_text(&key).unwrap_or_default());
    }
    for (entry, replay) in entries.iter().zip(&replays) {
        writer.record("game", entry.text(), replay.text());
    }
    for (entry, replay) in waiting::all(values) {
        if entries.iter().all(|stored| stored.text() != entry) {
            writer.record("game", &entry, &replay);
        }
    }
    for (key, replay) in saves::all(&names, &records, values) {
        writer.record("save", &key.to_text(), &replay.to_text()?);
    }
    reminder::put_off(cx.now.date, values);
    cx.emit_lazy(LazyEffect::SaveFile {
        subject: "backup",
        extension: "txt",
        text: writer.finish()?,
    });
    Ok(())
}

/// All of it is read first. Then the games go in, a batch at a time, and last the settings.
pub(crate) struct BackupImport {
    backup: Backup,
    /// The number of the transaction that it waits for.
    request: Option<u32>,
    /// `None` until storage has said what it has.
    known: Option<Known>,
    /// How many of the backup's games have been dealt with.
    done: usize,
    counts: ImportCounts,
    has_stored_any: bool,
}

struct Known {
    entries: BTreeSet<String>,
    /// How far each game here has come.
    times: BTreeMap<GameId, Micros>,
}

impl BackupImport {
    pub(super) fn open(text: String) -> Result<Self, Problem> {
        let (backup, counts) = (Backup::open(text)?, ImportCounts::default());
        Ok(Self { backup, request: None, known: None, done: 0, counts, has_stored_any: false })
    }

    pub(super) fn percent(&self) -> u8 {
        self.backup.percent() / 2 + (self.done * 50 / self.backup.games.len().max(1)) as u8
    }

    pub(super) fn read(&mut self, cx: &mut Context) -> Result<(), Problem> {
        if self.request.is_some() {
            return Ok(());
        }
        if self.backup.work()? {
            self.counts.skipped = self.backup.skipped();
            let mut operations = saves::read_all();
            operations.push(Operation::ReadKeys(Store::Games, String::new()));
            self.transact(operations, cx);
        } else {
            cx.ask_to_continue();
        }
        Ok(())
    }

    pub(super) fn hear_storage(
        &mut self,
        request: u32,
        answer: Answer,
        cx: &mut Context,
    ) -> Option<Route> {
        if self.request != Some(request) {
            return None;
        }
        let Ok(reads) = answer else {
            let key = if self.has_stored_any {
                "problem.backup.partly"
            } else {
                "problem.backup.storage"
            };
            return Some(Route::Refuse(Problem(key)));
        };
        self.has_stored_any = self.counts.added > 0;
        let mut known = self.known.take().unwrap_or_else(|| Known::of(&reads, cx));
        if self.done == self.backup.games.len() {
            add_values(&self.backup.values, cx);
            return Some(Route::History(Some(self.counts)));
        }
        let batch = self.next_batch(&mut known);
        self.known = Some(known);
        self.transact(batch, cx);
        None
    }

    fn next_batch(&mut self, known: &mut Known) -> Vec<Operation> {
        let (mut operations, mut bytes) = (Vec::new(), 0);
        for (record, place) in self.backup.games[self.done..].iter().take(GAMES_A_BATCH) {
            if bytes > BYTES_A_BATCH {
                break;
            }
            let replay = self.backup.replay(place);
            let put = |store, key| Operation::Put(store, key, Value::Text(replay.to_owned()));
            let operation = match record {
                BackedUpGame::Finished(entry) => {
                    Some(known.admit_game(**entry).map(|key| put(Store::Games, key)))
                }
                BackedUpGame::UnderWay(name, time) => SaveKey::from_text(name)
                    .map(|key| known.admit_save(key, *time).map(|key| put(Store::Saves, key))),
            };
            *match operation {
                Some(Some(_)) => &mut self.counts.added,
                Some(None) => &mut self.counts.known,
                None => &mut self.counts.skipped,
            } += 1;
            operations.extend(operation.flatten());
            (self.done, bytes) = (self.done + 1, bytes + replay.len());
        }
        operations
    }

    fn transact(&mut self, operations: Vec<Operation>, cx: &mut Context) {
        let request = *self.request.insert(cx.next_request());
        cx.transact(Purpose::History(HistoryPurpose::Import(request)), operations);
    }
}

impl Known {
    fn of(reads: &[Vec<Value>], cx: &mut Context) -> Self {
        let mut known = Self { entries: BTreeSet::new(), times: BTreeMap::new() };
        let [names, records, entries] = reads else { return known };
        let entries = entries.iter().filter_map(|key| Entry::from_text(key.text()));
        for entry in entries.chain(waiting::entries(&mut cx.values)) {
            known.admit_game(entry);
        }
        let time_of = |(key, replay): (SaveKey, Replay)| (key.id, replay.result.time);
        known.times.extend(saves::all(names, records, &mut cx.values).into_iter().map(time_of));
        known
    }

    /// The key to store it under, unless it is here already.
    fn admit_game(&mut self, entry: Entry) -> Option<String> {
        self.times.insert(entry.id, entry.time);
        Some(entry.to_text()).filter(|key| self.entries.insert(key.clone()))
    }

    /// One that has been played further elsewhere comes in beside the one here.
    fn admit_save(&mut self, mut key: SaveKey, time: Micros) -> Option<String> {
        if self.times.get(&key.id).is_some_and(|&known| known < time) {
            key.id.salt = GameId::SALTS + (time / 1000 % u64::from(GameId::SALTS)) as u32;
        }
        let is_new = !self.times.contains_key(&key.id);
        self.times.entry(key.id).or_insert(time);
        is_new.then(|| key.to_text())
    }
}

fn add_values(values: &[(String, String)], cx: &mut Context) {
    let by_key: BTreeMap<_, _> = values.iter().map(|(key, value)| (key.as_str(), value)).collect();
    for (key, value) in &by_key {
        if let Some(name) = key.strip_prefix("best.")
            && let Some((ranking, result)) = Ranking::from_text(name).zip(value.parse().ok())
        {
            let pace = by_key.get(&*format!("pace.{name}")).and_then(|text| Pace::from_text(text));
            records::submit(ranking, result, &pace.unwrap_or_default(), &mut cx.values);
        }
    }
    kept_rules::merge(values, &mut cx.values);
    progress::merge(values, &mut cx.values);
    mistakes::merge(values, &mut cx.values);
    cx.change_preferences(&|storage| stored::replace(&stored::among(values), storage));
}
