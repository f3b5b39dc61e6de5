//! The history's chart, of results or of one figure by date, and its record against the bot.

use crate::app::screens::history::{History, RankingList};
use crate::dom::{self, ElementExt};
use crate::formats::figures::Trend;
use crate::formats::history::Entry;
use crate::page::ui::strings::{counted, text};
use crate::page::ui::{chart, format, locale, names, rule_words};

const MOST_POINTS: usize = 400;

/// For one list. With more, their bests have its place.
pub(super) fn draw(history: &History) {
    let list = history.only_list();
    let bests = dom::by_id("history-bests");
    bests.parent().set_hidden(list.is_some() || bests.child_element_count() == 0);
    dom::by_id("history-progress").set_hidden(list.is_none());
    if let Some(list) = list {
        dom::by_id("history-list").set_text(&rule_words::ranking(list.ranking, &list.rules_name));
        dom::by_id("history-clear").set_hidden(!list.has_stray_record());
        draw_chart(history, list);
        draw_record(list);
    }
}

fn draw_chart(history: &History, list: &RankingList) {
    let (figure, ranking) = (dom::by_id("history-chart"), list.ranking);
    // Games from elsewhere have no result that is ranked.
    let has_results = list.entries.iter().any(|entry| entry.ranked_result().is_some());
    let trend = history.trend.or((!has_results).then_some(Trend::Pps));
    dom::by_id("history-trend").find("option").set_flag("disabled", !has_results);
    let value = |entry: &Entry| match trend {
        Some(trend) => {
            trend.of(entry, history.measures.figures.get(&entry.id)?, history.accuracies.of(entry))
        }
        None => entry.ranked_result(),
    };
    let games: Vec<_> =
        list.entries.iter().filter_map(|it| Some((it.id.date, value(it)?))).collect();
    dom::by_id("history-trend").update_value(trend.map_or("", Trend::name));
    figure.set_hidden(games.len() < 2);
    dom::by_id("history-few").set_hidden(games.len() >= 2);
    let Some(lowest) = games.iter().map(|&(_, value)| value).min() else { return };
    let ((first, mut best), (last, _)) = (games[0], games[games.len() - 1]);
    let better = |best: u64, &(_, value): &(u64, u64)| match trend {
        Some(_) => best.max(value),
        None => ranking.better_of(best, value),
    };
    let (mut averages, mut bests) = (Vec::new(), Vec::new());
    for group in games.chunks(games.len().div_ceil(MOST_POINTS)) {
        best = group.iter().fold(best, better);
        let (since, shares) =
            (group[0].0 - first, group.iter().map(|(_, it)| (it - lowest) / group.len() as u64));
        averages.push((since, shares.sum()));
        bests.push((since, best - lowest));
    }
    let (_, span) = chart::draw(&figure, &[&bests, &averages]);
    let name = |value| match trend {
        Some(Trend::Finesse | Trend::Accuracy) => format!("{}%", format::ratio(value, 100, 0)),
        Some(_) => format::ratio(value, 100, 2),
        None => names::result(ranking.measure(), value),
    };
    figure.find(".top").set_text(&name(lowest.saturating_add(span)));
    figure.find(".bottom").set_text(&name(lowest));
    for (label, date) in figure.find_all("time").iter().zip([first, last]) {
        label.set_text(&locale::short_date(date));
    }
}

fn draw_record(list: &RankingList) {
    let rows = dom::by_id("history-bots");
    rows.set_text("");
    for (level, wins) in list.against_bots() {
        let row = rows.add("div");
        row.add("dt").set_text(&counted("duel.bot", level));
        row.add("dd").set_text(&names::match_score(wins));
    }
    rows.parent().set_hidden(rows.child_element_count() == 0);
}

pub(super) fn draw_progress(history: &History) {
    let awaits_chart =
        history.accuracies.in_hand.is_some() && history.trend == Some(Trend::Accuracy);
    let words = (history.measures.job.is_some() || awaits_chart).then(|| text("history.measuring"));
    dom::by_id("history-measuring").update_text(&words.unwrap_or_default());
}
