//! The dialog that lists past games, with their bests and a chart of progress.

use web_sys::HtmlElement;

use super::controls;
use crate::app::screens::history::{History, Message, RankingList, Status};
use crate::app::screens::{Problem, ScreenMessage};
use crate::formats::history::{self, Entry, Ranking};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{self, counted, text, text_with};
use crate::page::ui::{Shown, chart, format, locale, names};

const MOST_CHART_POINTS: usize = 400;

#[derive(Default)]
pub(super) struct HistoryView {
    /// How many there are in all. `None` until they have been read.
    games: Shown<Option<usize>>,
    ranking: Shown<Ranking>,
    rows: usize,
}

impl HistoryView {
    pub(super) fn mount() -> Self {
        controls::on_command("history", |command, button| {
            let entry = || Entry::from_text(&button.attr("value"));
            Some(ScreenMessage::History(match command {
                "history-more" => Message::ShowMore,
                "history-watch" => Message::Watch(entry()?),
                "history-review" => Message::Review(entry()?),
                "export" => Message::Export,
                _ => return None,
            }))
        });
        controls::on("history-ranking", "change", |list| {
            Some(ScreenMessage::History(Message::ChooseRanking(Ranking::from_text(&list.value())?)))
        });
        Self::default()
    }

    pub(super) fn draw(&mut self, history: &History, is_stale: bool) {
        dom::by_id("history-status").update_text(&history.status.map(words).unwrap_or_default());
        let lists = history.lists.as_deref();
        let games = lists.map(|lists| lists.iter().map(|list| list.entries.len()).sum());
        if self.games.becomes(games) || is_stale {
            draw_rankings(lists.unwrap_or_default(), games);
            self.ranking.forget();
        }
        let Some(list) = history.chosen_list() else { return };
        if self.ranking.becomes(list.ranking) {
            dom::by_id("history-ranking").set_value(&list.ranking.to_text());
            let count = counted("history.count", list.entries.len() as u64);
            dom::by_id("history-count").set_text(&count);
            draw_chart(list);
            dom::by_id("history-rows").set_text("");
            self.rows = 0;
        }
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
        Status::Imported(counts) => {
            let [added, known, skipped] =
                [counts.added, counts.known, counts.skipped].map(|it| locale::number(it.into()));
            let values = [("added", &*added), ("known", &known), ("skipped", &skipped)];
            text_with("history.imported", &values)
        }
    }
}

fn draw_rankings(lists: &[RankingList], games: Option<usize>) {
    match games {
        Some(games) => dom::by_id("history").set_attr("data-games", &games.to_string()),
        None => dom::by_id("history").set_flag("data-games", false),
    }
    let select = dom::by_id("history-ranking");
    select.set_text("");
    dom::by_id("history-rows").set_text("");
    for RankingList { ranking, best, .. } in lists {
        let best = best.map(|best| format!(" ★ {}", names::result(ranking.mode, best)));
        let option = select.add("option");
        option.set_attr("value", &ranking.to_text());
        option.set_text(&(names::ranking(*ranking) + &best.unwrap_or_default()));
    }
}

fn draw_chart(RankingList { ranking, entries, .. }: &RankingList) {
    let figure = dom::by_id("history-chart");
    let results: Vec<_> = entries.iter().filter_map(Entry::ranked_result).collect();
    figure.set_hidden(results.len() < 2);
    let Some(&lowest) = results.iter().min() else { return };
    let (mut averages, mut bests, mut best) = (Vec::new(), Vec::new(), results[0]);
    for (index, group) in (0..).zip(results.chunks(results.len().div_ceil(MOST_CHART_POINTS))) {
        best = group.iter().fold(best, |best, &result| ranking.better_of(best, result));
        let shares = group.iter().map(|result| (result - lowest) / group.len() as u64);
        averages.push((index, shares.sum()));
        bests.push((index, best - lowest));
    }
    let (_, span) = chart::draw(&figure, &[&bests, &averages]);
    figure.find(".top").set_text(&names::result(ranking.mode, lowest.saturating_add(span)));
    figure.find(".bottom").set_text(&names::result(ranking.mode, lowest));
}

fn fill_row(row: &HtmlElement, entry: &Entry, best: Option<u64>) {
    let remark = match (entry.status, entry.duel) {
        (history::Status::Unfinished, _) => text("history.unfinished"),
        (_, Some(duel)) if duel.bot_level == 0 => String::new(),
        (_, Some(duel)) => counted("duel.bot", duel.bot_level),
        (history::Status::Unranked, _) => text("history.unranked"),
        _ if entry.result.is_none() => text("history.lost"),
        _ if entry.result == best => text("history.best"),
        _ => String::new(),
    };
    let result = match (entry.duel, entry.result) {
        (Some(duel), _) => names::match_score(duel.wins),
        (None, Some(result)) => names::result(entry.ranking.mode, result),
        (None, None) => "–".to_owned(),
    };
    let (date, time) = (locale::date(entry.id.date), format::stopwatch(entry.time, 1));
    let values = [date, result, remark, time, locale::number(entry.lines.into())];
    strings::fill(row);
    for (cell, value) in row.find_all("td").iter().zip(values) {
        cell.set_text(&value);
    }
    for button in row.find_all("button") {
        button.set_attr("value", &entry.to_text());
    }
    row.find("[data-command=history-review]").set_hidden(!entry.ranking.mode.is_modern());
}
