//! Has the worker take the figures of stored games from their replays, a batch at a time, while
//! the history is open.

use std::collections::BTreeMap;

use crate::app::context::{Context, Worker};
use crate::app::storage::database::{Answer, HistoryPurpose, Operation, Purpose, Store, Value};
use crate::blocks::Seat;
use crate::formats::figures::Figures;
use crate::formats::history::{Entry, GameId};
use crate::worker::messages::{Envelope, NO_REQUEST, Reply, Request, RequestId};

const GAMES_A_BATCH: usize = 50;
/// Accuracy takes the bot seconds for each game, so only the latest of the list on show get it.
const MOST_JUDGED: usize = 20;

#[derive(Default)]
pub(crate) struct Trends {
    pub(crate) figures: BTreeMap<GameId, Figures>,
    /// Counts the batches that have come in.
    pub(crate) batches: u32,
    batch: Option<Batch>,
    has_failed: bool,
}

struct Batch {
    /// First that of its transaction, and then that of its question to the worker.
    request: RequestId,
    games: Vec<(GameId, Seat)>,
    is_judged: bool,
}

impl Trends {
    pub(crate) fn is_working(&self) -> bool {
        self.batch.is_some()
    }

    pub(super) fn take_stored(&mut self, keys: &[Value]) {
        self.figures.extend(keys.iter().filter_map(|key| Figures::from_key(key.text())));
    }

    /// The list on show is first, and the latest games within each.
    pub(super) fn go_on(
        &mut self,
        shown: &[Entry],
        all: &[&[Entry]],
        wants_accuracy: bool,
        cx: &mut Context,
    ) {
        if self.batch.is_some() || self.has_failed {
            return;
        }
        let lacks_accuracy =
            |entry: &&Entry| self.figures.get(&entry.id).is_some_and(|it| !it.is_judged);
        let to_judge =
            shown.iter().rev().take(MOST_JUDGED).find(lacks_accuracy).filter(|_| wants_accuracy);
        let unknown_of = |&list: &&'_ [Entry]| -> Vec<Entry> {
            let unknown = list.iter().rev().filter(|it| !self.figures.contains_key(&it.id));
            unknown.take(GAMES_A_BATCH).copied().collect()
        };
        let batch = || [shown].iter().chain(all).map(unknown_of).find(|it| !it.is_empty());
        let entries = to_judge.map(|&entry| vec![entry]).or_else(batch).unwrap_or_default();
        if !entries.is_empty() {
            let (request, games) =
                (cx.next_request(), entries.iter().map(|it| (it.id, it.seat())).collect());
            let reads = entries.iter().map(|it| Operation::ReadValues(Store::Games, it.to_text()));
            cx.transact(Purpose::History(HistoryPurpose::Measure(request)), reads.collect());
            self.batch = Some(Batch { request, games, is_judged: to_judge.is_some() });
        }
    }

    pub(super) fn hear_storage(&mut self, request: u32, answer: Answer, cx: &mut Context) {
        let Some(batch) = self.batch.as_mut().filter(|it| it.request == request) else { return };
        let Ok(reads) = answer else { return self.fail(cx) };
        let text = |found: &Vec<Value>| found.first().map_or("", Value::text).to_owned();
        let seats = batch.games.iter().map(|&(_, seat)| seat);
        let (replays, is_judged) = (reads.iter().map(text).zip(seats).collect(), batch.is_judged);
        batch.request = cx.ask(Worker::Review, Request::Measure { replays, is_judged });
    }

    pub(super) fn hear(&mut self, Envelope { id, body }: Envelope<Reply>, cx: &mut Context) {
        let Some(batch) = self.batch.take_if(|it| it.request == id || id == NO_REQUEST) else {
            return;
        };
        let Reply::Measured(found) = body else { return self.fail(cx) };
        let mut operations = Vec::new();
        for ((id, _), figures) in batch.games.into_iter().zip(found) {
            self.figures.insert(id, figures);
            operations.push(forget(id));
            operations.push(Operation::Put(
                Store::Figures,
                figures.to_key(id),
                Value::Text(String::new()),
            ));
        }
        cx.transact(Purpose::History(HistoryPurpose::Measure(NO_REQUEST)), operations);
        self.batches += 1;
    }

    pub(super) fn stop(&mut self, cx: &mut Context) {
        self.batch = None;
        cx.stop(Worker::Review);
    }

    fn fail(&mut self, cx: &mut Context) {
        self.has_failed = true;
        self.stop(cx);
    }
}

pub(super) fn forget(id: GameId) -> Operation {
    Operation::Delete(Store::Figures, id.to_text() + " ")
}
