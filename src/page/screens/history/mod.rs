//! The dialog that lists past games, with their bests and a chart of progress.

mod trends;

use web_sys::HtmlElement;

use super::controls::{self, Drawing};
use crate::app::problem::Problem;
use crate::app::screens::history::{GameAction, History, Message, RankingList, Status};
use crate::app::storage::SaveKey;
use crate::app::storage::copies::StoredGame;
use crate::app::storage::deleted::Deleted;
use crate::engine::Totals;
use crate::formats::figures::Trend;
use crate::formats::history::{self, DuelScore, Entry, Ranking};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{self, counted, text, text_with};
use crate::page::ui::{Shown, format, locale, names, rule_words};

#[derive(Default)]
struct HistoryView {
    readings: Shown<u32>,
    ranking: Shown<Ranking>,
    /// The trend, and the batches of figures that had come in.
    chart: Shown<(Option<Trend>, u32)>,
    rows: usize,
}

pub(super) fn mount() -> impl FnMut(&History, Drawing) {
    let mut view = HistoryView::mount();
    move |screen, drawing| view.draw(screen, drawing)
}

impl HistoryView {
    fn mount() -> Self {
        controls::on_command::<History>("history", |command, button| {
            let value = button.attr("value");
            let open = |action| Some(Message::Game(Entry::from_text(&value)?.into(), action));
            Some(match command {
                "history-more" => Message::ShowMore,
                "history-watch" => open(GameAction::Watch)?,
                "history-review" => open(GameAction::Review)?,
                "history-resume" => open(GameAction::Resume)?,
                "history-delete" => Message::Delete(StoredGame::from_text(&value)?),
                "history-clear" => Message::ClearRecord,
                "history-undo" => Message::UndoDelete,
                "export-table" => Message::ExportTable,
                "export" => Message::Export,
                _ => return None,
            })
        });
        controls::on::<History>("history-ranking", "change", |list| {
            Some(Message::ChooseRanking(Ranking::from_text(&list.value())?.into()))
        });
        controls::on::<History>("history-trend", "change", |list| {
            let trend = Trend::ALL.into_iter().find(|trend| trend.name() == list.value());
            Some(Message::ChooseTrend(trend))
        });
        Self::default()
    }

    fn draw(&mut self, history: &History, Drawing { app, is_stale, .. }: Drawing) {
        let status = dom::by_id("history-status");
        status.update_text(&history.status.map(words).unwrap_or_default());
        let has_failed = matches!(history.status, Some(Status::Failed(_)));
        status.set_class_name(if has_failed { "problem" } else { "" });
        let deleted = history.deleted.as_ref().and_then(what_was_deleted);
        dom::by_id("history-deleted").parent().set_hidden(deleted.is_none());
        dom::by_id("history-deleted").update_text(&deleted.unwrap_or_default());
        let is_imported = matches!(history.status, Some(Status::Imported(_)));
        dom::by_id("history-restore")
            .set_hidden(!is_imported || !app.overview.can_restore_preferences);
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
            dom::by_id("history-clear").set_hidden(!list.has_stray_record());
            trends::draw_record(list);
            self.chart.forget();
            dom::by_id("history-rows").set_text("");
            self.rows = 0;
        }
        if self.chart.becomes((history.trend, history.trends.batches)) {
            trends::draw(history, list);
        }
        trends::draw_progress(history);
        for entry in list.entries.iter().rev().take(history.most_rows()).skip(self.rows) {
            fill_row(&dom::by_id("history-rows").add_copy("history-row"), entry, list.best);
            self.rows += 1;
        }
        dom::by_id("history-more").set_hidden(self.rows == list.entries.len());
    }
}

fn words(status: Status) -> String {
    match status {
        Status::Failed(Problem(key)) => text(key),
        Status::Imported(counts) => {
            let [added, known, skipped] =
                [counts.added, counts.known, counts.skipped].map(|it| locale::number(it.into()));
            let values = [("added", &*added), ("known", &known), ("skipped", &skipped)];
            let mut sentences = vec![text_with("history.imported", &values)];
            sentences
                .extend((counts.updated > 0).then(|| counted("history.updated", counts.updated)));
            sentences.join(" ")
        }
    }
}

fn what_was_deleted(Deleted { game, record, .. }: &Deleted) -> Option<String> {
    let Some((game, _)) = game else {
        let record = record.as_ref()?;
        let best = names::result(record.ranking.measure(), record.best);
        return Some(text_with("history.cleared", &[("best", &best)]));
    };
    let (mut mode, date) = (names::mode(game.mode()), locale::date(game.id().date));
    if let StoredGame::InHistory(entry) = game
        && let Some(DuelScore { wins: [own, other], .. }) = entry.duel
    {
        mode += &format!(" ({own} : {other})");
    }
    let key = if record.is_some() { "history.deletedBest" } else { "history.deleted" };
    Some(text_with(key, &[("mode", &mode), ("date", &date)]))
}

fn draw_unfinished(games: &[(SaveKey, Totals)]) {
    let list = dom::by_id("unfinished-list");
    list.parent().set_hidden(games.is_empty());
    list.set_text("");
    for (key, totals) in games {
        let row = list.add_copy("unfinished-row");
        strings::fill(&row);
        row.find("b").set_text(&names::mode(key.mode));
        let (date, progress) = (locale::date(key.id.date), names::progress(totals));
        row.find(".note").set_text(&format!("{date} · {progress}"));
        row.find("button").set_attr("data-open", &format!("resume={}", key.to_text()));
        row.find("[data-command]").set_attr("value", &key.to_text());
    }
}

/// `None` until they have been read.
fn draw_rankings(lists: Option<&[RankingList]>) {
    match lists.map(|lists| lists.iter().map(|list| list.entries.len()).sum::<usize>()) {
        Some(games) => dom::by_id("history").set_attr("data-games", &games.to_string()),
        None => dom::by_id("history").set_flag("data-games", false),
    }
    dom::by_id("history-games").set_hidden(lists.is_none_or(<[_]>::is_empty));
    let select = dom::by_id("history-ranking");
    select.set_text("");
    dom::by_id("history-rows").set_text("");
    for RankingList { ranking, rules_name, best, .. } in lists.unwrap_or_default() {
        let best = best.map(|best| format!(" ★ {}", names::result(ranking.measure(), best)));
        let option = select.add("option");
        option.set_attr("value", &ranking.to_text());
        option.set_text(&(rule_words::ranking(*ranking, rules_name) + &best.unwrap_or_default()));
    }
}

fn fill_row(row: &HtmlElement, entry: &Entry, best: Option<u64>) {
    let remark = match (entry.status, entry.duel) {
        (history::Status::Left, None) if best.is_some() && entry.result == best => {
            text("history.best")
        }
        _ if entry.is_unfinished() => text("history.unfinished"),
        (_, Some(duel)) if duel.bot_level == 0 => String::new(),
        (_, Some(duel)) if entry.result.is_some_and(|level| level < duel.bot_level.into()) => {
            counted("history.slowedBot", duel.bot_level)
        }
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
