//! Merges a backup into what is stored. All of it is read first. Then the games go in, a batch at a
//! time, and last the settings.

use std::collections::{BTreeMap, BTreeSet};

use super::history::{History, ImportCounts, Status};
use super::opening::Opening;
use crate::app::context::{Context, Move};
use crate::app::preferences::stored;
use crate::app::problem::Problem;
use crate::app::storage::{
    Operation, SaveKey, Store, Value, kept_rules, mistakes, progress, records, saves, waiting,
};
use crate::formats::backup::{BackedUpGame, Backup};
use crate::formats::history::{Entry, GameId, Ranking};
use crate::formats::pace::Pace;
use crate::formats::replay::Replay;
use crate::time::Micros;

/// For one transaction.
const GAMES_A_BATCH: usize = 250;
const BYTES_A_BATCH: usize = 1_000_000;

struct BackupImport {
    backup: Backup,
    /// How many of the backup's games have been dealt with.
    done: usize,
    counts: ImportCounts,
    /// What to say if storage fails now.
    failure: Problem,
}

struct Known {
    entries: BTreeSet<String>,
    /// How far each game here has come.
    times: BTreeMap<GameId, Micros>,
}

pub(super) fn begin(text: String) -> Result<Opening, Problem> {
    let (backup, counts) = (Backup::open(text)?, ImportCounts::default());
    let import =
        BackupImport { backup, done: 0, counts, failure: Problem("problem.backup.storage") };
    Ok(Opening::new(|dialog, cx| import.read(dialog, cx)))
}

impl BackupImport {
    fn percent(&self) -> u8 {
        self.backup.percent() / 2 + (self.done * 50 / self.backup.games.len().max(1)) as u8
    }

    fn read(mut self, dialog: &mut Opening, cx: &mut Context) {
        let Some(is_read) = cx.or_refuse(self.backup.work()) else { return };
        (dialog.percent, dialog.is_backup) = (Some(self.percent()), true);
        if !is_read {
            return cx.after_turn(|dialog, cx| self.read(dialog, cx));
        }
        self.counts.skipped = self.backup.skipped();
        let mut operations = saves::read_all();
        operations.push(Operation::ReadKeys(Store::Games, String::new()));
        self.go_on_after(operations, None, cx);
    }

    /// `known` is `None` until storage has said what it has, in answer to these operations.
    fn go_on_after(mut self, operations: Vec<Operation>, known: Option<Known>, cx: &mut Context) {
        cx.transact(operations, |dialog: &mut Opening, answer, cx| {
            let Ok(reads) = answer else {
                return cx.go(Move::Refuse(self.failure));
            };
            if self.counts.added > 0 {
                self.failure = Problem("problem.backup.partly");
            }
            let mut known = known.unwrap_or_else(|| Known::of(&reads, cx));
            if self.done == self.backup.games.len() {
                add_values(&self.backup.values, cx);
                return cx.show(History::with_status(Status::Imported(self.counts)));
            }
            let batch = self.next_batch(&mut known);
            dialog.percent = Some(self.percent());
            self.go_on_after(batch, Some(known), cx);
        });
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
            match operation {
                Some(Some(_)) => self.counts.added += 1,
                Some(None) => self.counts.known += 1,
                None => self.counts.skipped += 1,
            }
            operations.extend(operation.flatten());
            (self.done, bytes) = (self.done + 1, bytes + replay.len());
        }
        operations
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
