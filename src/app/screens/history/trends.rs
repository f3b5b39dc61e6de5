//! Has the worker take the figures of stored games from their replays, a batch at a time, while
//! the history is open.

use std::collections::BTreeMap;

use super::History;
use crate::app::context::{Context, Worker};
use crate::app::storage::copies::forget_figures;
use crate::app::storage::{Operation, Store, Value};
use crate::formats::figures::{Figures, Trend};
use crate::formats::history::{Entry, GameId};
use crate::worker::messages::{Reply, Request};

const GAMES_A_BATCH: usize = 50;
/// Accuracy takes the bot seconds for each game, so only the latest of the list on show get it.
const MOST_JUDGED: usize = 20;

#[derive(Default)]
pub(crate) struct Trends {
    pub(crate) figures: BTreeMap<GameId, Figures>,
    /// Counts the batches that have come in.
    pub(crate) batches: u32,
    pub(crate) is_working: bool,
    worker: Worker,
    has_failed: bool,
}

impl Trends {
    pub(super) fn take_stored(&mut self, keys: &[Value]) {
        self.figures = keys.iter().filter_map(|key| Figures::from_key(key.text())).collect();
    }

    pub(super) fn stop(&mut self) {
        (self.is_working, self.worker) = (false, Worker::default());
    }

    fn keep(&mut self, games: &[Entry], found: Vec<Figures>, cx: &mut Context) {
        let mut operations = Vec::new();
        for (&Entry { id, .. }, figures) in games.iter().zip(found) {
            self.figures.insert(id, figures);
            let put =
                Operation::Put(Store::Figures, figures.to_key(id), Value::Text(String::new()));
            operations.extend([forget_figures(id), put]);
        }
        cx.transact_regardless(operations, |_, _| {});
        (self.batches, self.is_working) = (self.batches + 1, false);
    }

    fn fail(&mut self) {
        self.has_failed = true;
        self.stop();
    }
}

impl History {
    /// Goes on with the figures that are missing.
    pub(super) fn measure(&mut self, cx: &mut Context) {
        if self.trends.is_working || self.trends.has_failed {
            return;
        }
        let Some((games, is_judged)) = self.next_batch() else { return };
        self.trends.is_working = true;
        let reads = games.iter().map(|it| Operation::ReadValues(Store::Games, it.to_text()));
        cx.transact(reads.collect(), move |history: &mut Self, answer, cx| {
            let Ok(reads) = answer else { return history.trends.fail() };
            let text = |found: &Vec<Value>| found.first().map_or("", Value::text).to_owned();
            let replays = reads.iter().map(text).zip(games.iter().map(Entry::seat)).collect();
            let request = Request::Measure { replays, is_judged };
            history.trends.worker.ask(&request, cx, move |history: &mut Self, reply, cx| {
                let Reply::Measured(found) = reply else { return history.trends.fail() };
                history.trends.keep(&games, found, cx);
                history.measure(cx);
            });
        });
    }

    /// With whether they are to be judged. The list on show is first, and the latest games in each.
    fn next_batch(&self) -> Option<(Vec<Entry>, bool)> {
        let (shown, figures) = (self.chosen_list()?, &self.trends.figures);
        let mut latest = shown.entries.iter().rev().take(MOST_JUDGED);
        if self.trend == Some(Trend::Accuracy)
            && let Some(&game) =
                latest.find(|it| figures.get(&it.id).is_some_and(|it| !it.is_judged))
        {
            return Some((vec![game], true));
        }
        [shown].into_iter().chain(self.lists.iter().flatten()).find_map(|list| {
            let unknown = list.entries.iter().rev().filter(|it| !figures.contains_key(&it.id));
            let games: Vec<_> = unknown.take(GAMES_A_BATCH).copied().collect();
            (!games.is_empty()).then_some((games, false))
        })
    }
}
