//! The dialog that lists the unfinished games, and past ones with their bests and a chart.

use std::collections::BTreeMap;

use super::backups::{self, ImportCounts};
use super::opening;
use super::problem::Problem;
use super::route::Route;
use super::trends::{self, Trends};
use crate::app::context::{Context, LazyEffect};
use crate::app::play::Play;
use crate::app::storage::database::{
    Answer, GamePurpose, HistoryPurpose, Operation, Purpose, Store,
};
use crate::app::storage::{SaveKey, Values, kept_rules, records, saves, waiting};
use crate::blocks::NamedRules;
use crate::blocks::rules::Draft;
use crate::engine::{GameMode, Totals};
use crate::formats::csv;
use crate::formats::figures::Trend;
use crate::formats::history::{Entry, Ranking};
use crate::formats::pace::Pace;
use crate::formats::replay::Replay;
use crate::worker::messages::{Envelope, Reply};

const ROWS_AT_A_TIME: usize = 30;

#[derive(Debug)]
pub(crate) enum Message {
    ChooseRanking(Box<Ranking>),
    /// `None` is the results.
    ChooseTrend(Option<Trend>),
    ShowMore,
    Open(Box<Entry>, GamePurpose),
    UndoDelete,
    ResumeSave(SaveKey),
    Export,
    ExportTable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Imported(ImportCounts),
    Deleted,
    Failed(Problem),
}

pub(crate) struct History {
    pub(crate) status: Option<Status>,
    /// Each ranking that has games, in the order of the modes. `None` until they have been read.
    pub(crate) lists: Option<Vec<RankingList>>,
    /// The latest first, and without the game on the board.
    pub(crate) unfinished: Vec<(SaveKey, Totals)>,
    pub(crate) most_rows: usize,
    /// Counts the times that they have been read.
    pub(crate) readings: u32,
    pub(crate) trend: Option<Trend>,
    pub(crate) trends: Trends,
    chosen: Option<Ranking>,
    /// With their replays, the latest last.
    deleted: Vec<(Entry, String)>,
}

pub(crate) struct RankingList {
    pub(crate) ranking: Ranking,
    /// Empty unless its rules are among the kept ones.
    pub(crate) rules_name: String,
    pub(crate) best: Option<u64>,
    /// Oldest first.
    pub(crate) entries: Vec<Entry>,
}

impl History {
    pub(super) fn open(imported: Option<ImportCounts>, cx: &mut Context) -> Self {
        cx.file_waiting_games();
        read(cx);
        Self {
            status: imported.map(Status::Imported),
            lists: None,
            unfinished: Vec::new(),
            most_rows: ROWS_AT_A_TIME,
            readings: 0,
            trend: None,
            trends: Trends::default(),
            chosen: None,
            deleted: Vec::new(),
        }
    }

    pub(crate) fn chosen_list(&self) -> Option<&RankingList> {
        self.lists.as_ref()?.iter().find(|list| Some(list.ranking) == self.chosen)
    }

    pub(super) fn update(&mut self, message: Message, cx: &mut Context) -> Option<Route> {
        match message {
            Message::ChooseRanking(ranking) => {
                (self.chosen, self.most_rows) = (Some(*ranking), ROWS_AT_A_TIME);
            }
            Message::ChooseTrend(trend) => self.trend = trend,
            Message::ShowMore => self.most_rows += ROWS_AT_A_TIME,
            Message::Open(entry, purpose) => {
                let mut operations = vec![Operation::ReadValues(Store::Games, entry.to_text())];
                if purpose == GamePurpose::Delete {
                    operations.push(Operation::Delete(Store::Games, entry.to_text()));
                    operations.push(trends::forget(entry.id));
                }
                cx.transact(Purpose::History(HistoryPurpose::Game(entry, purpose)), operations);
            }
            Message::UndoDelete => {
                let (entry, replay) = self.deleted.pop()?;
                waiting::add(entry, &replay, &mut cx.values);
                cx.file_waiting_games();
                self.chosen = Some(entry.ranking);
                self.status = self.status.filter(|_| !self.deleted.is_empty());
                read(cx);
            }
            Message::ResumeSave(key) => return Some(Route::ResumeSave(key)),
            Message::Export => backups::begin_export(cx),
            Message::ExportTable => {
                cx.emit_lazy(LazyEffect::SaveFile {
                    subject: "games",
                    extension: "csv",
                    text: self.table(),
                });
            }
        }
        self.measure(cx);
        None
    }

    /// Goes on with the figures that are missing.
    pub(super) fn measure(&mut self, cx: &mut Context) {
        let lists = self.lists.as_deref().unwrap_or_default();
        if let Some(shown) = lists.iter().find(|list| Some(list.ranking) == self.chosen) {
            let all: Vec<_> = lists.iter().map(|list| &list.entries[..]).collect();
            self.trends.go_on(&shown.entries, &all, self.trend == Some(Trend::Accuracy), cx);
        }
    }

    pub(super) fn hear_worker(&mut self, reply: Envelope<Reply>, cx: &mut Context) {
        self.trends.hear(reply, cx);
        self.measure(cx);
    }

    fn table(&self) -> String {
        let mut table = csv::HEADING.to_owned();
        for RankingList { rules_name, entries, .. } in self.lists.iter().flatten() {
            table.extend(
                entries.iter().map(|it| csv::row(it, rules_name, self.trends.figures.get(&it.id))),
            );
        }
        table
    }

    pub(super) fn hear_storage(
        &mut self,
        purpose: HistoryPurpose,
        answer: Answer,
        play: &Play,
        cx: &mut Context,
    ) -> Option<Route> {
        let route = match purpose {
            HistoryPurpose::List => self.list(answer, play, cx).map(|()| None),
            HistoryPurpose::Game(entry, purpose) => self.open_game(*entry, purpose, answer, cx),
            HistoryPurpose::Export => {
                self.status = None;
                backups::export(answer, cx).map(|()| None)
            }
            HistoryPurpose::Measure(request) => {
                self.trends.hear_storage(request, answer, cx);
                Ok(None)
            }
            HistoryPurpose::Import(_) | HistoryPurpose::Unfinished => Ok(None),
        };
        route.inspect_err(|&problem| self.status = Some(Status::Failed(problem))).ok()?
    }

    fn open_game(
        &mut self,
        entry: Entry,
        purpose: GamePurpose,
        answer: Answer,
        cx: &mut Context,
    ) -> Result<Option<Route>, Problem> {
        let [stored] = Problem::reads(answer)?;
        let text = stored.first().map(|value| value.text().to_owned());
        let text = text.or_else(|| waiting::replay(entry, &mut cx.values));
        let text = text.ok_or(Problem("history.gone"))?;
        let route = match purpose {
            GamePurpose::Watch => opening::watch(Replay::from_text(&text)?, entry.seat())?,
            GamePurpose::Resume => opening::resume(Replay::from_text(&text)?, entry)?,
            GamePurpose::Review => Route::Review(Replay::from_text(&text)?, entry.seat()),
            GamePurpose::Delete => {
                waiting::remove(&entry.to_text(), &mut cx.values);
                self.deleted.push((entry, text));
                self.status = Some(Status::Deleted);
                read(cx);
                return Ok(None);
            }
        };
        Ok(Some(route))
    }

    fn list(&mut self, answer: Answer, play: &Play, cx: &mut Context) -> Result<(), Problem> {
        let [names, records, keys, figures] = Problem::reads(answer)?;
        self.trends.take_stored(&figures);
        let others = saves::all(&names, &records, &mut cx.values).into_iter().rev();
        let others = others.filter(|&(key, _)| Some(key) != play.save_key());
        self.unfinished = others.map(|(key, replay)| (key, replay.result)).collect();

        let stored = keys.iter().filter_map(|key| Entry::from_text(key.text()));
        let mut entries: Vec<_> = stored.chain(waiting::entries(&mut cx.values)).collect();
        entries.sort_by_key(|entry| entry.id);
        entries.dedup();
        let latest = entries.last().map(|entry| entry.ranking);
        let mut by_ranking = BTreeMap::<_, Vec<_>>::new();
        for entry in entries {
            let Ranking { mode, variant, rules } = entry.ranking;
            let order = (
                GameMode::all().position(|other| other == mode),
                mode.name(),
                rules.map(|it| Draft::of(&it).0),
                variant,
            );
            by_ranking.entry(order).or_default().push(entry);
        }
        let kept = kept_rules::all(&mut cx.values);
        let lists =
            by_ranking.into_values().map(|entries| RankingList::of(entries, &kept, &mut cx.values));
        let lists = self.lists.insert(lists.collect());
        let has_games = |ranking: &Ranking| lists.iter().any(|list| list.ranking == *ranking);
        self.chosen = self
            .chosen
            .filter(has_games)
            .or(Some(play.chosen().ranking()).filter(has_games))
            .or(latest);
        self.readings += 1;
        self.measure(cx);
        if latest.is_some() {
            cx.ask_to_persist();
        }
        cx.changes().panels = true;
        Ok(())
    }
}

impl RankingList {
    /// The matches won and lost against each level of the bot that has been played to an end.
    pub(crate) fn against_bots(&self) -> BTreeMap<u32, [u32; 2]> {
        let mut record = BTreeMap::<_, [u32; 2]>::new();
        let matches = self.entries.iter().filter(|it| !it.is_unfinished()).filter_map(|it| it.duel);
        for duel in matches.filter(|it| it.bot_level > 0 && it.wins[0] != it.wins[1]) {
            record.entry(duel.bot_level).or_default()[usize::from(duel.wins[0] < duel.wins[1])] +=
                1;
        }
        record
    }

    /// `entries` are of one ranking, and not none. A record that storage has lost is restored.
    fn of(entries: Vec<Entry>, kept: &[NamedRules], values: &mut Values) -> Self {
        let ranking = entries[0].ranking;
        let better = |best, result| ranking.better_of(best, result);
        if let Some(best) = entries.iter().filter_map(Entry::ranked_result).reduce(better) {
            records::submit(ranking, best, &Pace::default(), values);
        }
        let rules_name = kept_rules::name_of(ranking.rules, kept).to_owned();
        Self { ranking, rules_name, best: records::best(ranking, values), entries }
    }
}

/// Of the history it reads the keys alone, which hold all that is listed.
fn read(cx: &mut Context) {
    let mut operations = saves::read_all();
    operations
        .extend([Store::Games, Store::Figures].map(|it| Operation::ReadKeys(it, String::new())));
    cx.transact(Purpose::History(HistoryPurpose::List), operations);
}
