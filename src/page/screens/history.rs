//! The dialog that lists past games, with their bests and a chart of progress.

use web_sys::HtmlElement;

use super::{controls, trends};
use crate::app::Overview;
use crate::app::screens::history::{History, Message, RankingList, Status};
use crate::app::screens::{Problem, ScreenMessage};
use crate::app::storage::SaveKey;
use crate::app::storage::database::GamePurpose;
use crate::engine::Totals;
use crate::formats::figures::Trend;
use crate::formats::history::{self, Entry, Ranking};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{self, counted, text, text_with};
use crate::page::ui::{Shown, format, locale, names};

#[derive(Default)]
pub(super) struct HistoryView {
    readings: Shown<u32>,
    ranking: Shown<Ranking>,
    /// The trend, and the batches of figures that had come in.
    chart: Shown<(Option<Trend>, u32)>,
    rows: usize,
}

impl HistoryView {
    pub(super) fn mount() -> Self {
        controls::on_command("history", |command, button| {
            let value = button.attr("value");
            let open = |purpose| Some(Message::Open(Entry::from_text(&value)?.into(), purpose));
            Some(ScreenMessage::History(match command {
                "history-more" => Message::ShowMore,
                "history-watch" => open(GamePurpose::Watch)?,
                "history-review" => open(GamePurpose::Review)?,
                "history-resume" => open(GamePurpose::Resume)?,
                "history-delete" => open(GamePurpose::Delete)?,
                "history-undo" => Message::UndoDelete,
                "resume-save" => Message::ResumeSave(SaveKey::from_text(&value)?),
                "export-table" => Message::ExportTable,
                "export" => Message::Export,
                _ => return None,
            }))
        });
        controls::on("history-ranking", "change", |list| {
            Some(ScreenMessage::History(Message::ChooseRanking(
                Ranking::from_text(&list.value())?.into(),
            )))
        });
        controls::on("history-trend", "change", |list| {
            let trend = Trend::ALL.into_iter().find(|trend| trend.name() == list.value());
            Some(ScreenMessage::History(Message::ChooseTrend(trend)))
        });
        Self::default()
    }

    pub(super) fn draw(&mut self, history: &History, overview: &Overview, is_stale: bool) {
        let status = dom::by_id("history-status");
        status.update_text(&history.status.map(words).unwrap_or_default());
        status.set_class_name(if matches!(history.status, Some(Status::Failed(_))) {
            "problem"
        } else {
            ""
        });
        dom::by_id("history-undo").set_hidden(history.status != Some(Status::Deleted));
        let is_imported = matches!(history.status, Some(Status::Imported(_)));
        dom::by_id("history-restore").set_hidden(!is_imported || !overview.can_restore_preferences);
        if self.readings.becomes(history.readings) || is_stale {
            draw_unfinished(&history.unfinished);
            draw_rankings(history.lists.as_deref());
            self.ranking.forget();
        }
        let Some(list) = history.chosen_list() else { return };
        if self.ranking.becomes(list.ranking) {
            dom::by_id("history-ranking").set_value(&list.ranking.to_text());
            let count = counted("history.count", list.entries.len() as u64);
            dom::by_id("history-count").set_text(&count);
            trends::draw_record(list);
            self.chart.forget();
            dom::by_id("history-rows").set_text("");
            self.rows = 0;
        }
        if self.chart.becomes((history.trend, history.trends.batches)) {
            trends::draw(history, list);
        }
        trends::draw_progress(history);
        for entry in list.entries.iter().rev().take(history.most_rows).skip(self.rows) {
            fill_row(&dom::by_id("history-rows").add_copy("history-row"), entry, list.best);
            self.rows += 1;
        }
        dom::by_id("history-more").set_hidden(self.rows == list.entries.len());
    }
}

fn words(status: Status) -> String {
    match status {
        Status::Failed(Problem(key)) => text(key),
        Status::Deleted => text("history.deleted"),
        Status::Imported(counts) => {
            let [added, known, skipped] =
                [counts.added, counts.known, counts.skipped].map(|it| locale::number(it.into()));
            let values = [("added", &*added), ("known", &known), ("skipped", &skipped)];
            text_with("history.imported", &values)
        }
    }
}

fn draw_unfinished(games: &[(SaveKey, Totals)]) {
    let list = dom::by_id("unfinished-list");
    list.parent().set_hidden(games.is_empty());
    list.set_text("");
    for (key, totals) in games {
        let row = list.add_copy("unfinished-row");
        strings::fill(&row);
        row.find("b").set_text(&names::mode(key.mode));
        row.find(".note").set_text(&format!(
            "{} · {}",
            locale::date(key.id.date),
            progress_of(totals)
        ));
        row.find("button").set_attr("value", &key.to_text());
    }
}

/// Of an unfinished game.
pub(super) fn progress_of(totals: &Totals) -> String {
    format!("{} · {}", format::clock(totals.time), counted("history.pieces", totals.pieces))
}

/// `None` until they have been read.
fn draw_rankings(lists: Option<&[RankingList]>) {
    match lists.map(|lists| lists.iter().map(|list| list.entries.len()).sum::<usize>()) {
        Some(games) => dom::by_id("history").set_attr("data-games", &games.to_string()),
        None => dom::by_id("history").set_flag("data-games", false),
    }
    let select = dom::by_id("history-ranking");
    select.set_text("");
    dom::by_id("history-rows").set_text("");
    for RankingList { ranking, rules_name, best, .. } in lists.unwrap_or_default() {
        let best = best.map(|best| format!(" ★ {}", names::result(ranking.measure(), best)));
        let option = select.add("option");
        option.set_attr("value", &ranking.to_text());
        option.set_text(&(names::ranking(*ranking, rules_name) + &best.unwrap_or_default()));
    }
}

fn fill_row(row: &HtmlElement, entry: &Entry, best: Option<u64>) {
    let remark = match (entry.status, entry.duel) {
        (history::Status::Left, None) if best.is_some() && entry.result == best => {
            text("history.best")
        }
        _ if entry.is_unfinished() => text("history.unfinished"),
        (_, Some(duel)) if duel.bot_level == 0 => String::new(),
        (_, Some(duel)) => counted("duel.bot", duel.bot_level),
        (history::Status::Unranked, _) => text("history.unranked"),
        _ if entry.result.is_none() => text("history.lost"),
        _ if entry.result == best => text("history.best"),
        _ => String::new(),
    };
    let result = match (entry.duel, entry.result) {
        (Some(duel), _) => names::match_score(duel.wins),
        (None, Some(result)) => names::result(entry.ranking.measure(), result),
        (None, None) => "–".to_owned(),
    };
    let (date, (time, lines)) = (locale::date(entry.id.date), entry.shown());
    let values = [date, result, remark, format::stopwatch(time, 1), locale::number(lines.into())];
    strings::fill(row);
    for (cell, value) in row.find_all("td").iter().zip(values) {
        cell.set_text(&value);
    }
    for button in row.find_all("button") {
        button.set_attr("value", &entry.to_text());
    }
    row.find("[data-command=history-resume]").set_hidden(!entry.can_go_on());
    row.find("[data-command=history-review]").set_hidden(!entry.ranking.mode.takes_rules());
}
