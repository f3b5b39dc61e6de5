//! The dialog that lists past games, with their bests and a chart of progress.

use std::cell::RefCell;

use js_sys::futures::spawn_local;
use web_sys::{Event, HtmlElement};

use super::{backups, records, viewer};
use crate::engine::GameMode;
use crate::formats::history::{Entry, Ranking, Status};
use crate::formats::pace::Pace;
use crate::formats::replay::Replay;
use crate::page::app;
use crate::page::bot::review;
use crate::page::browser::database::{GAMES, Transaction};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::draw::duel_view;
use crate::page::shell::panels;
use crate::page::ui::problems::Problem;
use crate::page::ui::strings::{self, counted, text};
use crate::page::ui::{chart, dialog, format, intl};

const ROWS_AT_A_TIME: usize = 30;
const MOST_CHART_POINTS: usize = 400;

thread_local! {
    /// Oldest first.
    static ENTRIES: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn start() {
    dom::listen(&dom::by_id("history-ranking"), "change", |_: &Event| show_ranking());
    dom::listen(&dom::by_id("history"), "close", |_: &Event| ENTRIES.set(Vec::new()));
}

/// Reads keys alone, which hold all that is listed. A replay is read when it is watched.
pub(crate) async fn open(status: &str) {
    dialog::open("history");
    show_status(status);
    let keys = match Transaction::when_open().await {
        Some(transaction) => transaction.keys(GAMES, "").await,
        None => Vec::new(),
    };
    let entries: Vec<_> = keys.iter().filter_map(|key| Entry::from_text(key)).collect();
    list_rankings(&entries);
    dom::by_id("history").set_attr("data-games", &entries.len().to_string());
    ENTRIES.set(entries);
    show_ranking();
}

fn show_status(status: &str) {
    dom::by_id("history-status").set_text(status);
}

/// Offers each ranking that has games, with its best. A record that storage has lost is restored.
fn list_rankings(entries: &[Entry]) {
    let mut rankings: Vec<(Ranking, Option<u64>)> = Vec::new();
    let order =
        |ranking: Ranking| (GameMode::all().position(|pick| pick == ranking.mode), ranking.variant);
    for entry in entries {
        let place =
            rankings.iter().position(|(known, _)| *known == entry.ranking).unwrap_or_else(|| {
                let place =
                    rankings.partition_point(|&(known, _)| order(known) < order(entry.ranking));
                rankings.insert(place, (entry.ranking, None));
                place
            });
        let best = &mut rankings[place].1;
        *best = entry
            .ranked_result()
            .filter(|&result| entry.ranking.is_better(result, *best))
            .or(*best);
    }
    let mut current = entries.last().map(|entry| entry.ranking);
    app::with(|app| {
        current = Some(app.choice().ranking())
            .filter(|ranking| rankings.iter().any(|(known, _)| known == ranking))
            .or(current)
    });
    let select = dom::by_id("history-ranking");
    select.set_text("");
    for (ranking, best) in rankings {
        best.map(|best| records::submit(ranking, best, &Pace::default()));
        let best = records::best(ranking)
            .map(|best| format!(" ★ {}", records::result_text(ranking, best)));
        let option = select.add("option");
        option.set_attr("value", &ranking.to_text());
        option.set_text(&(records::ranking_name(ranking) + &best.unwrap_or_default()));
        option.set_flag("selected", Some(ranking) == current);
    }
    app::with(|app| panels::show_records(app.choice()));
}

/// The games of the ranking on show, oldest first.
fn shown_entries() -> Vec<Entry> {
    let ranking = Ranking::from_text(&dom::by_id("history-ranking").value());
    ENTRIES.with_borrow(|entries| {
        entries.iter().copied().filter(|entry| Some(entry.ranking) == ranking).collect()
    })
}

fn show_ranking() {
    let entries = shown_entries();
    dom::by_id("history-count").set_text(&counted("history.count", entries.len() as u64));
    dom::by_id("history-rows").set_text("");
    draw_chart(&entries);
    show_more();
}

fn draw_chart(entries: &[Entry]) {
    let figure = dom::by_id("history-chart");
    let results: Vec<_> = entries.iter().filter_map(Entry::ranked_result).collect();
    figure.set_hidden(results.len() < 2);
    let Some((ranking, &lowest)) =
        entries.first().map(|entry| entry.ranking).zip(results.iter().min())
    else {
        return;
    };
    let (mut averages, mut bests, mut best) = (Vec::new(), Vec::new(), results[0]);
    for (index, group) in (0..).zip(results.chunks(results.len().div_ceil(MOST_CHART_POINTS))) {
        best = group.iter().fold(best, |best, &result| {
            if ranking.is_better(result, Some(best)) { result } else { best }
        });
        averages
            .push((index, group.iter().map(|result| (result - lowest) / group.len() as u64).sum()));
        bests.push((index, best - lowest));
    }
    let (_, span) = chart::draw(&figure, &[&bests, &averages]);
    figure.find(".top").set_text(&records::result_text(ranking, lowest.saturating_add(span)));
    figure.find(".bottom").set_text(&records::result_text(ranking, lowest));
}

pub(crate) fn show_more() {
    let (rows, entries) = (dom::by_id("history-rows"), shown_entries());
    let shown = rows.child_element_count() as usize;
    let best = entries.first().and_then(|entry| records::best(entry.ranking));
    for entry in entries.iter().rev().skip(shown).take(ROWS_AT_A_TIME) {
        let row = dom::from_template("history-row");
        strings::fill(&row);
        fill_row(&row, entry, best);
        let _ = rows.append_child(&row);
    }
    dom::by_id("history-more").set_hidden(entries.len() <= shown + ROWS_AT_A_TIME);
}

fn fill_row(row: &HtmlElement, entry: &Entry, best: Option<u64>) {
    let bot_level = entry.duel.map(|duel| duel.bot_level);
    let remark = match entry.status {
        Status::Unfinished => text("history.unfinished"),
        _ if bot_level == Some(0) => String::new(),
        _ if bot_level.is_some() => counted("duel.bot", bot_level.unwrap_or(0)),
        Status::Unranked => text("history.unranked"),
        Status::Ranked if entry.result.is_none() => text("history.lost"),
        Status::Ranked if entry.result == best => text("history.best"),
        Status::Ranked => String::new(),
    };
    let result = match (entry.duel, entry.result) {
        (Some(duel), _) => duel_view::score(duel.wins),
        (None, Some(result)) => records::result_text(entry.ranking, result),
        (None, None) => "–".to_owned(),
    };
    let (date, time) = (intl::date(entry.id.date), format::stopwatch(entry.time, 1));
    let cells = [date, result, remark, time, intl::number(entry.lines.into())];
    row.find_all("td").iter().zip(cells).for_each(|(cell, value)| cell.set_text(&value));
    row.find_all("button").iter().for_each(|button| button.set_attr("value", &entry.to_text()));
    row.find("[data-command=history-review]").set_hidden(!entry.ranking.mode.is_modern());
}

pub(crate) fn watch(key: String) {
    open_game(key, |_, replay| viewer::open(replay));
}

pub(crate) fn review(key: String) {
    open_game(key, |pick, replay| {
        review::open(pick, &replay);
        Ok(())
    });
}

fn open_game(key: String, open: fn(GameMode, Replay) -> Result<(), Problem>) {
    spawn_local(async move {
        let Some(entry) = Entry::from_text(&key) else { return };
        let Some(transaction) = Transaction::when_open().await else { return };
        let replay = transaction.values(GAMES, &key).await.get(0).as_string().unwrap_or_default();
        let replay = Replay::from_text(&replay).map_err(Problem::from);
        report(replay.and_then(|replay| open(entry.ranking.mode, replay)));
    });
}

pub(crate) fn export() {
    spawn_local(async { report(backups::export().await) });
}

fn report(done: Result<(), Problem>) {
    show_status(&done.err().map(|problem| text(problem.0)).unwrap_or_default());
}
