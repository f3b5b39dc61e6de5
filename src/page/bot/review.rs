//! The dialog in which the bot goes over a game.

use std::cell::RefCell;

use web_sys::{Event, HtmlElement};

use super::worker::BotWorker;
use crate::blocks::{Block, Cell, Kind, Options, practice};
use crate::engine::GameMode;
use crate::formats::replay::Replay;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::draw::matrix::Matrix;
use crate::page::shell::practice;
use crate::page::ui::strings::{self, counted, text, text_with};
use crate::page::ui::{chart, dialog, intl};

/// How well a position can stand.
const BEST_STANDING: u64 = 100;

#[derive(Default)]
struct Review {
    replay: String,
    /// Dropping it cancels the work.
    worker: Option<BotWorker>,
    /// As the bot sent it.
    report: String,
}

thread_local! {
    static REVIEW: RefCell<Review> = RefCell::default();
}

pub(crate) fn start() {
    dom::listen(&dom::by_id("review"), "close", |_: &Event| {
        if !dom::by_id("review").has_attribute("open") {
            REVIEW.with_borrow_mut(|review| review.worker = None);
        }
    });
    dom::listen(&dom::by_id("review-seat"), "change", |_: &Event| begin());
}

pub(crate) fn open(pick: GameMode, replay: &Replay) {
    let replay = replay.to_text().unwrap_or_default();
    if REVIEW.with_borrow(|review| review.replay == replay && !review.report.is_empty()) {
        return open_again();
    }
    REVIEW.set(Review { replay, ..Review::default() });
    dom::by_id("review-seat").set_hidden(!pick.is_duo());
    dom::by_id("review-seat").set_value("0");
    dialog::open("review");
    begin();
}

pub(crate) fn open_again() {
    dialog::open("review");
    match REVIEW.with_borrow(|review| review.report.clone()) {
        report if report.is_empty() => begin(),
        report => _ = show_report(&report),
    }
}

fn begin() {
    enter("working", &text("review.working"));
    dom::by_id("review-progress").set_attr("value", "0");
    let worker = BotWorker::start(hear);
    if worker.is_none() {
        enter("failed", &text("bot.failed"));
    }
    REVIEW.with_borrow_mut(|review| {
        let request = format!("review {} {}", dom::by_id("review-seat").value(), review.replay);
        worker.iter().for_each(|worker| worker.ask(&request));
        (review.worker, review.report) = (worker, String::new());
    });
}

fn enter(state: &str, status: &str) {
    dom::by_id("review").set_attr("data-state", state);
    dom::by_id("review-status").set_text(status);
}

fn hear(message: Option<String>) {
    let report = match message.as_deref().and_then(|message| message.split_once(' ')) {
        Some(("progress", percent)) => {
            return dom::by_id("review-progress").set_attr("value", percent);
        }
        Some(("report", report)) if show_report(report).is_some() => report,
        other => {
            enter("failed", &text(other.map_or("bot.failed", |_| "problem.replay.damaged")));
            ""
        }
    };
    REVIEW.with_borrow_mut(|review| (review.worker, review.report) = (None, report.to_owned()));
}

fn show_report(report: &str) -> Option<()> {
    let mut lines = report.lines();
    let numbers: Vec<u64> = lines.next()?.split(' ').filter_map(|word| word.parse().ok()).collect();
    let [first_piece, sound, ref standings @ ..] = numbers[..] else { return None };
    let pieces = standings.len() as u64;
    if pieces == 0 {
        enter("failed", &text("review.empty"));
        return Some(());
    }
    let values = [("sound", &*intl::number(sound)), ("pieces", &intl::number(pieces))];
    enter("done", &text_with("review.summary", &values));

    let (figure, list) = (dom::by_id("review-chart"), dom::by_id("review-mistakes"));
    // The first standing is drawn twice, so that a game of one piece has a line too.
    let points: Vec<_> = (0..).zip(standings[..1].iter().chain(standings).copied()).collect();
    chart::draw(&figure, &[&points, &[(pieces, BEST_STANDING)]]);
    figure.find(".end").set_text(&counted("review.piece", first_piece + pieces - 1));
    let marks = figure.find(".marks");
    marks.set_text("");
    list.set_text("");
    for (index, line) in lines.enumerate() {
        let (card, piece) = mistake_card(line, index)?;
        let _ = list.append_child(&card);
        let (mark, place) = (marks.add("i"), piece.checked_sub(first_piece)?);
        mark.set_text(&(index + 1).to_string());
        mark.set_style("left", &format!("calc({}% / {pieces})", (place + 1) * 100));
        mark.set_style("bottom", &format!("{}%", standings.get(place as usize)?));
    }
    dom::by_id("review-clean").set_hidden(list.child_element_count() > 0);
    Some(())
}

/// With the number of the piece.
fn mistake_card(line: &str, index: usize) -> Option<(HtmlElement, u64)> {
    let [_, queue, hold, piece, severity, reason, count, played, better, advice] =
        line.split('\t').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let (card, piece) = (dom::from_template("mistake"), piece.parse().ok()?);
    strings::fill(&card);
    card.find(".rank").set_text(&(index + 1).to_string());
    card.find(".reason").set_text(&counted(reason, count.parse::<u32>().ok()?));
    card.find(".piece").set_text(&format!(
        "{} · {}",
        counted("review.piece", piece),
        text(severity)
    ));
    let previews = queue.chars().skip(1).take(practice().previews.into());
    let next: String = previews.flat_map(|letter| [' ', letter]).collect();
    let hold = if hold.is_empty() { "–" } else { hold };
    card.find(".queue").set_text(&format!(
        "{} {hold} · {}{next}",
        text("panel.hold"),
        text("panel.next")
    ));
    card.find(".better figcaption").set_text(&text(advice));
    card.find("button").set_attr("value", &index.to_string());
    for (well, picture) in card.find_all(".well").iter().zip([played, better]) {
        draw_picture(well, picture);
    }
    Some((card, piece))
}

fn draw_picture(well: &HtmlElement, picture: &str) {
    let cell = |symbol: char| match (symbol, Kind::from_letter(symbol)) {
        ('.', _) => Cell::Empty,
        (_, Some(kind)) => Cell::Current(kind),
        (_, None) => Cell::Done(Block::Grey),
    };
    let (cells, width) = (picture.chars().map(cell).collect::<Vec<_>>(), practice().width);
    let rows = cells.len() as u32 / u32::from(width);
    well.set_style("--rows", &rows.to_string());
    Matrix::new(well.find(".matrix"), width, rows as u8).draw(&cells);
}

/// Opens the position before a mistake in Practice.
pub(crate) fn retry(index: &str) {
    let position = REVIEW.with_borrow(|review| {
        let mut fields = review.report.lines().nth(index.parse::<usize>().ok()? + 1)?.split('\t');
        let (board, queue) = (fields.next()?.to_owned(), fields.next()?.to_owned());
        let hold = fields.next()?.chars().next().and_then(Kind::from_letter);
        Some(Options { board, queue, hold, ..Options::default() })
    });
    position.into_iter().for_each(|options| practice::open_position(options, None));
    dom::by_id("back-to-review").set_hidden(false);
}
