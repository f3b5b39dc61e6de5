//! The dialog that lists past games, with their bests and a chart of progress.

use std::collections::BTreeMap;

use super::backups;
use super::problem::Problem;
use super::route::{self, Route};
use crate::app::context::Context;
use crate::app::storage::database::{
    Answer, HistoryPurpose, ImportCounts, Operation, Purpose, Store, Value,
};
use crate::app::storage::{Values, records};
use crate::engine::GameMode;
use crate::formats::history::{Entry, Ranking};
use crate::formats::pace::Pace;
use crate::formats::replay::Replay;

const ROWS_AT_A_TIME: usize = 30;

#[derive(Debug)]
pub(crate) enum Message {
    ChooseRanking(Ranking),
    ShowMore,
    Watch(Entry),
    Review(Entry),
    Export,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Imported(ImportCounts),
    Failed(Problem),
}

pub(crate) struct History {
    pub(crate) status: Option<Status>,
    /// Each ranking that has games, in the order of the modes. `None` until they have been read.
    pub(crate) lists: Option<Vec<RankingList>>,
    pub(crate) most_rows: usize,
    chosen: Option<Ranking>,
}

pub(crate) struct RankingList {
    pub(crate) ranking: Ranking,
    pub(crate) best: Option<u64>,
    /// Oldest first.
    pub(crate) entries: Vec<Entry>,
}

impl History {
    /// Reads keys alone, which hold all that is listed. A replay is read when it is watched.
    pub(super) fn open(imported: Option<ImportCounts>, cx: &mut Context) -> Self {
        let operations = vec![Operation::ReadKeys(Store::Games, String::new())];
        cx.transact(Purpose::History(HistoryPurpose::List), operations);
        let status = imported.map(Status::Imported);
        Self { status, lists: None, most_rows: ROWS_AT_A_TIME, chosen: None }
    }

    pub(crate) fn chosen_list(&self) -> Option<&RankingList> {
        self.lists.as_ref()?.iter().find(|list| Some(list.ranking) == self.chosen)
    }

    pub(super) fn update(&mut self, message: Message, cx: &mut Context) {
        match message {
            Message::ChooseRanking(ranking) => {
                (self.chosen, self.most_rows) = (Some(ranking), ROWS_AT_A_TIME);
            }
            Message::ShowMore => self.most_rows += ROWS_AT_A_TIME,
            Message::Watch(entry) => read_game(entry, HistoryPurpose::Watch, cx),
            Message::Review(entry) => {
                read_game(entry, HistoryPurpose::Review(entry.ranking.mode), cx)
            }
            Message::Export => backups::begin_export(cx),
        }
    }

    /// `playing` is the ranking of the player's own game.
    pub(super) fn hear_storage(
        &mut self,
        purpose: HistoryPurpose,
        answer: Answer,
        playing: Ranking,
        cx: &mut Context,
    ) -> Option<Route> {
        let route = match purpose {
            HistoryPurpose::List => answer
                .map(|keys| self.list(&keys, playing, cx))
                .map(|()| None)
                .map_err(Problem::from),
            HistoryPurpose::Watch => replay_in(answer).and_then(route::watch).map(Some),
            HistoryPurpose::Review(mode) => {
                replay_in(answer).map(|replay| Some(Route::Review(mode, replay)))
            }
            HistoryPurpose::Export => {
                self.status = None;
                backups::export(answer, cx).map(|()| None)
            }
            HistoryPurpose::CompareBackup(_) | HistoryPurpose::AddGames(_) => Ok(None),
        };
        route.inspect_err(|&problem| self.status = Some(Status::Failed(problem))).ok()?
    }

    fn list(&mut self, keys: &[Value], playing: Ranking, cx: &mut Context) {
        let (mut by_ranking, mut latest) = (BTreeMap::<_, Vec<_>>::new(), None);
        for entry in keys.iter().filter_map(|key| Entry::from_text(key.text())) {
            let Ranking { mode, variant } = entry.ranking;
            let order = (GameMode::all().position(|other| other == mode), variant);
            by_ranking.entry(order).or_default().push(entry);
            latest = Some(entry.ranking);
        }
        let lists =
            by_ranking.into_values().map(|entries| RankingList::of(entries, &mut cx.values));
        let lists = self.lists.insert(lists.collect());
        let has_games = lists.iter().any(|list| list.ranking == playing);
        self.chosen = if has_games { Some(playing) } else { latest };
        cx.changes().panels = true;
    }
}

impl RankingList {
    /// `entries` are of one ranking, and not none. A record that storage has lost is restored.
    fn of(entries: Vec<Entry>, values: &mut Values) -> Self {
        let ranking = entries[0].ranking;
        let better = |best, result| ranking.better_of(best, result);
        if let Some(best) = entries.iter().filter_map(Entry::ranked_result).reduce(better) {
            records::submit(ranking, best, &Pace::default(), values);
        }
        Self { ranking, best: records::best(ranking, values), entries }
    }
}

fn read_game(entry: Entry, purpose: HistoryPurpose, cx: &mut Context) {
    let operations = vec![Operation::ReadValues(Store::Games, entry.to_text())];
    cx.transact(Purpose::History(purpose), operations);
}

fn replay_in(answer: Answer) -> Result<Replay, Problem> {
    Ok(Replay::from_text(answer?.first().map_or("", Value::text))?)
}
