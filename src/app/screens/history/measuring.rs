//! Has the worker take what the history shows of stored games from their replays, a batch at a
//! time, while the history is open.

use std::collections::BTreeMap;

use super::History;
use crate::app::context::{Context, Worker};
use crate::app::storage::copies::{StoredGame, forget_figures};
use crate::app::storage::{Operation, Store, Value, rivals};
use crate::formats::figures::{Figures, Summary, Trend};
use crate::formats::history::GameId;
use crate::worker::messages::{Reply, Request};

const GAMES_A_BATCH: usize = 50;
/// Accuracy takes the bot seconds for each game, so its chart has only the latest.
const MOST_CHARTED: usize = 20;
/// Someone who only passes through the page does not set the bot to work.
const LINGER_MS: f64 = 1000.0;

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Job {
    /// Of the rows on show.
    Summaries,
    /// Of every game, for the chart and the table.
    Figures,
    Accuracy,
}

#[derive(Default)]
pub(crate) struct Measures {
    pub(crate) figures: BTreeMap<GameId, Figures>,
    /// By the game's key, for those that have been on show.
    pub(crate) summaries: BTreeMap<String, Summary>,
    /// Counts the batches that have come in.
    pub(crate) batches: u32,
    pub(crate) job: Option<Job>,
    /// The stamp until which accuracy waits.
    pub(super) lingers_until: Option<f64>,
    /// Those that the job is about.
    batch: Vec<StoredGame>,
    worker: Worker,
    has_failed: bool,
}

impl Measures {
    pub(super) fn begin(&mut self, cx: &Context) {
        self.lingers_until = Some(cx.now.stamp + LINGER_MS);
    }

    pub(super) fn take_stored(&mut self, keys: &[Value]) {
        self.figures = keys.iter().filter_map(|key| Figures::from_key(key.text())).collect();
        // A save may have been played on.
        self.summaries
            .retain(|key, _| StoredGame::from_text(key).is_some_and(|it| it.is_in_history()));
    }

    pub(super) fn stop(&mut self) {
        (self.job, self.worker) = (None, Worker::default());
    }

    /// Whether the bot has yet to say how accurate this game was, and can.
    pub(crate) fn awaits_accuracy(&self, game: &StoredGame) -> bool {
        let is_judged = self.figures.get(&game.id()).is_some_and(|it| it.is_judged);
        game.is_in_history() && game.mode().takes_rules() && !is_judged && !self.has_failed
    }

    fn show(&mut self, game: &StoredGame, mut summary: Summary, cx: &mut Context) {
        summary.rivals = rivals::name(game.id(), &mut cx.values).unwrap_or(summary.rivals);
        self.summaries.insert(game.to_text(), summary);
    }

    fn keep(&mut self, games: &[StoredGame], found: Vec<(Figures, Summary)>, cx: &mut Context) {
        let mut operations = Vec::new();
        for (game, (figures, summary)) in games.iter().zip(found) {
            if game.is_in_history() {
                let id = game.id();
                let judged = self.figures.get(&id).copied().filter(|it| it.is_judged);
                let figures = judged.unwrap_or(figures);
                self.figures.insert(id, figures);
                let value = Value::Text(summary.to_text());
                let put = Operation::Put(Store::Figures, figures.to_key(id), value);
                operations.extend([forget_figures(id), put]);
            }
            if self.job == Some(Job::Summaries) {
                self.show(game, summary, cx);
            }
        }
        cx.transact_regardless(operations, |_, _| {});
    }

    fn fail(&mut self) {
        (self.has_failed, self.batches) = (true, self.batches + 1);
        self.stop();
    }
}

impl History {
    /// Goes on with what is missing. Only the bot's long work is broken off for something else.
    pub(super) fn measure(&mut self, cx: &mut Context) {
        let measures = &self.measures;
        let is_judging = measures.job == Some(Job::Accuracy) && measures.worker.is_busy();
        if measures.has_failed || measures.job.is_some() && !is_judging {
            return;
        }
        let next = self.next_batch();
        let measures = &mut self.measures;
        if is_judging && matches!(&next, Some((Job::Accuracy, games)) if *games == measures.batch) {
            return;
        }
        measures.worker.cancel();
        measures.job = next.as_ref().map(|&(job, _)| job);
        if let Some((job, games)) = next {
            measures.batch.clone_from(&games);
            Self::read_batch(job, games, cx);
        }
    }

    fn read_batch(job: Job, games: Vec<StoredGame>, cx: &mut Context) {
        let stored =
            |game: &StoredGame| Operation::ReadValues(Store::Figures, game.id().to_text() + " ");
        let reads = games.iter().flat_map(|game| [game.reading(), stored(game)]);
        cx.transact(reads.collect(), move |history: &mut Self, answer, cx| {
            let Ok(reads) = answer else { return history.measures.fail() };
            let (mut unknown, mut replays) = (Vec::new(), Vec::new());
            for (game, [records, stored]) in games.into_iter().zip(reads.as_chunks().0) {
                match stored.first().and_then(|it| Summary::from_text(it.text())) {
                    Some(summary) if job == Job::Summaries && game.is_in_history() => {
                        history.measures.show(&game, summary, cx)
                    }
                    _ => {
                        let replay = game.replay(records, &mut cx.values).unwrap_or_default();
                        replays.push((replay, game.seat()));
                        unknown.push(game);
                    }
                }
            }
            if unknown.is_empty() {
                return history.end_batch(cx);
            }
            let request = Request::Measure { replays, is_judged: job == Job::Accuracy };
            history.measures.worker.ask(&request, cx, move |history: &mut Self, reply, cx| {
                let Reply::Measured(found) = reply else { return history.measures.fail() };
                history.measures.keep(&unknown, found, cx);
                history.end_batch(cx);
            });
        });
    }

    fn end_batch(&mut self, cx: &mut Context) {
        (self.measures.batches, self.measures.job) = (self.measures.batches + 1, None);
        self.measure(cx);
    }

    /// The list that has the chart comes before the others, and in each the latest games.
    fn next_batch(&self) -> Option<(Job, Vec<StoredGame>)> {
        let (measures, shown) = (&self.measures, &self.selection.games);
        let lacking = shown.iter().filter(|it| !measures.summaries.contains_key(&it.to_text()));
        if let games @ [_, ..] = &*Vec::from_iter(lacking.take(GAMES_A_BATCH).cloned()) {
            return Some((Job::Summaries, games.to_vec()));
        }
        let lists = self.only_list().into_iter().chain(self.lists.iter().flatten());
        let entries = lists.flat_map(|list| list.entries.iter().rev());
        let unknown = entries.filter(|it| !measures.figures.contains_key(&it.id));
        let games = Vec::from_iter(unknown.take(GAMES_A_BATCH).map(|&it| it.into()));
        if !games.is_empty() {
            return Some((Job::Figures, games));
        }
        let charted = self.only_list().filter(|_| self.trend == Some(Trend::Accuracy));
        let charted = charted.into_iter().flat_map(|it| it.entries.iter().rev().take(MOST_CHARTED));
        let rows = if measures.lingers_until.is_none() { &shown[..] } else { &[] };
        let mut wanted = charted.map(|&it| it.into()).chain(rows.iter().cloned());
        Some((Job::Accuracy, vec![wanted.find(|game| measures.awaits_accuracy(game))?]))
    }
}
