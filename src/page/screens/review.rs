//! The dialog in which the bot goes over a game.

use web_sys::HtmlElement;

use super::controls;
use crate::app::screens::review::{Message, Review, State};
use crate::app::screens::{Problem, ScreenMessage};
use crate::blocks::{Block, Cell, Point, Seat, practice};
use crate::formats::report::{Mistake, Move, Report};
use crate::formats::worker::RequestId;
use crate::page::board::{Board, Options, Role};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{self, counted, text, text_with};
use crate::page::ui::{Shown, chart, locale};

const BEST_RATING: u64 = 100;
/// A diagram has at least this many rows, and one to spare above all that is in it.
const FEWEST_ROWS: i8 = 6;

#[derive(Default)]
pub(super) struct ReviewView {
    /// The request that it answered.
    report: Shown<RequestId>,
}

impl ReviewView {
    pub(super) fn mount() -> Self {
        controls::on_command("review-mistakes", |_, button| {
            Some(ScreenMessage::Review(Message::Retry(button.attr("value").parse().ok()?)))
        });
        controls::on("review-seat", "change", |list| {
            let seat = if list.value() == "0" { Seat::First } else { Seat::Second };
            Some(ScreenMessage::Review(Message::ChooseSeat(seat)))
        });
        Self::default()
    }

    pub(super) fn draw(&mut self, review: &Review, is_stale: bool) {
        let seats = dom::by_id("review-seat");
        seats.set_hidden(!review.has_two_players);
        seats.update_value(&(review.seat as u8).to_string());
        let (state, status) = match &review.state {
            State::Working { percent } => {
                dom::by_id("review-progress").set_attr("value", &percent.to_string());
                ("working", text("review.working"))
            }
            State::Failed(Problem(key)) => ("failed", text(key)),
            State::Done(report) => {
                if self.report.becomes(review.request) || is_stale {
                    draw_report(report);
                }
                let [sound, pieces] =
                    [report.sound.into(), report.ratings.len() as u64].map(locale::number);
                ("done", text_with("review.summary", &[("sound", &sound), ("pieces", &pieces)]))
            }
        };
        dom::by_id("review").set_attr("data-state", state);
        dom::by_id("review-status").update_text(&status);
    }
}

fn draw_report(report: &Report) {
    draw_chart(report);
    let list = dom::by_id("review-mistakes");
    list.set_text("");
    for (index, mistake) in report.mistakes.iter().enumerate() {
        fill_card(&list.add_copy("mistake"), mistake, index);
    }
    dom::by_id("review-clean").set_hidden(!report.mistakes.is_empty());
}

fn draw_chart(Report { first_piece, ratings, mistakes, .. }: &Report) {
    let (figure, pieces) = (dom::by_id("review-chart"), ratings.len() as u32);
    // The first rating is drawn twice, so that a game of one piece has a line too.
    let line = ratings.first().into_iter().chain(ratings).map(|&rating| u64::from(rating));
    let points: Vec<_> = (0..).zip(line).collect();
    chart::draw(&figure, &[&points, &[(pieces.into(), BEST_RATING)]]);
    figure.find(".end").set_text(&counted("review.piece", first_piece + pieces - 1));
    let marks = figure.find(".marks");
    marks.set_text("");
    for (rank, mistake) in (1_u32..).zip(mistakes) {
        let place = mistake.piece.saturating_sub(*first_piece);
        let (mark, rating) = (marks.add("i"), ratings.get(place as usize).unwrap_or(&0));
        mark.set_text(&rank.to_string());
        mark.set_style("left", &format!("calc({}% / {pieces})", (place + 1) * 100));
        mark.set_style("bottom", &format!("{rating}%"));
    }
}

fn fill_card(card: &HtmlElement, mistake: &Mistake, index: usize) {
    let Mistake { piece, severity, position, played, better, reason } = mistake;
    let supply = practice().rules_with(position.rules).supply;
    let previews = position.queue.chars().skip(1).take(supply.previews.into());
    let next: String = previews.flat_map(|letter| [' ', letter]).collect();
    let hold = position.hold.map_or('–', |kind| kind.letter());
    let advice = match (better.holds, played.holds) {
        (true, false) => "review.better.held",
        (false, true) => "review.better.unheld",
        _ => "review.better",
    };
    strings::fill(card);
    for (selector, words) in [
        (".rank", (index + 1).to_string()),
        (".reason", counted(reason.key(), reason.count().unwrap_or(0))),
        (".piece", format!("{} · {}", counted("review.piece", *piece), text(severity.key()))),
        (".queue", format!("{} {hold} · {}{next}", text("panel.hold"), text("panel.next"))),
        (".better figcaption", text(advice)),
    ] {
        card.find(selector).set_text(&words);
    }
    card.find("button").set_attr("value", &index.to_string());
    for (well, placement) in card.find_all(".well").into_iter().zip([played, better]) {
        let board = Board::mount(well, Options { role: Role::Diagram, panels: None });
        board.draw_cells(practice().rules.field.width, &diagram(mistake, placement));
    }
}

/// The stack in grey, with one of the mistake's two placements. Both diagrams are of one height.
fn diagram(Mistake { position, played, better, .. }: &Mistake, placement: &Move) -> Vec<Cell> {
    let stack: Vec<_> = position.board.rsplit('/').filter(|row| !row.is_empty()).collect();
    let tops = played.cells.iter().chain(&better.cells).map(|cell| cell.y + 1);
    let rows = tops.fold(stack.len() as i8, i8::max).saturating_add(1).max(FEWEST_ROWS);
    let symbol_at = |at: Point| stack.get(at.y as usize)?.as_bytes().get(at.x as usize);
    let cell_at = |at| match symbol_at(at) {
        _ if placement.cells.contains(&at) => Cell::Current(placement.kind),
        None | Some(b'.') => Cell::Empty,
        Some(_) => Cell::Done(Block::Grey),
    };
    let row = |y| (0..practice().rules.field.width as i8).map(move |x| Point { x, y });
    (0..rows).rev().flat_map(row).map(cell_at).collect()
}
