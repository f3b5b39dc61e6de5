//! The page on which the bot goes over a game: its state, and the one move on show.

mod round;

use super::controls::{self, Drawing};
use crate::app::problem::Problem;
use crate::app::screens::review::{Message, Review, ReviewedGame, Shown as Line, State, Study};
use crate::blocks::{PlayKind, Seat, Spin};
use crate::moves::WIDTH;
use crate::page::board::{Board, Options};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{counted, text, text_with};
use crate::page::ui::{Shown, format, locale, names};
use crate::review::report::{Judged, Move};
use crate::time::SECOND;

struct ReviewView {
    board: Board,
    has_game: Shown<bool>,
    /// Whose report it is, and the round.
    round: Shown<(Seat, u32)>,
}

pub(super) fn mount() -> impl FnMut(&Review, Drawing) {
    let mut view = ReviewView::mount();
    move |screen, drawing| view.draw(screen, drawing)
}

impl ReviewView {
    fn mount() -> Self {
        controls::on_command::<Review>("review", |command, button| {
            let index = || button.attr("value").parse().ok();
            Some(match command {
                "move-back" => Message::StepBy(-1),
                "move-forward" => Message::StepBy(1),
                "go-to" => {
                    // On a phone the board is above the list.
                    dom::by_id("pages").set_scroll_top(0);
                    Message::GoTo(index()?)
                }
                "show-played" => Message::Show(Line::Played),
                "show-better" => Message::Show(Line::Better),
                "show-other" => Message::Show(Line::Alternative(index()?)),
                "what-if" => Message::WhatIf,
                "retry" => Message::Retry,
                "watch-move" => Message::Watch,
                "habit" => Message::Learn(index()?),
                _ => return None,
            })
        });
        controls::on::<Review>("review", "input", |field| {
            Some(match field.id().as_str() {
                "review-seat" => {
                    Message::ChooseSeat(*Seat::ALL.get(field.value().parse::<usize>().ok()?)?)
                }
                "review-round" => Message::ChooseRound(field.value().parse().ok()?),
                _ => Message::GoTo(js_sys::parse_float(&field.value()) as usize),
            })
        });
        let options = Options::default();
        let board = Board::mount(dom::by_id("review-board"), options);
        Self { board, has_game: Shown::default(), round: Shown::default() }
    }

    fn draw(&mut self, review: &Review, Drawing { is_stale, .. }: Drawing) {
        if self.has_game.becomes(review.game.is_some()) || is_stale {
            self.round.forget();
            draw_heading(review.game.as_ref());
        }
        let seat = review.game.as_ref().map(|it| it.recording.seat).unwrap_or_default();
        dom::by_id("review-seat").update_value(&(seat as u8).to_string());
        let (state, status) = match &review.state {
            State::LookingForGame => ("looking", String::new()),
            State::NoGame => ("empty", String::new()),
            State::Working { percent } => {
                dom::by_id("review-progress").set_attr("value", &percent.to_string());
                ("working", text("review.working"))
            }
            State::Failed(Problem(key)) => ("failed", text(key)),
            State::Done(study) => {
                if self.round.becomes((seat, study.judged().round)) {
                    round::draw(study);
                }
                round::draw_place(study);
                self.board.draw_cells(WIDTH as u8, &study.cells());
                draw_move(study);
                draw_lines(study, review.is_asking());
                ("done", round::summary(study))
            }
        };
        dom::by_id("review").set_attr("data-state", state);
        dom::by_id("review-status").update_text(&status);
    }
}

fn draw_heading(game: Option<&ReviewedGame>) {
    let (title, seats) = (dom::by_id("review-title"), dom::by_id("review-seat"));
    title.parent().set_hidden(game.is_none());
    let Some(ReviewedGame { mode, names: players, rival, recording, .. }) = game else { return };
    title.find("span").set_text(&names::mode(*mode));
    title
        .find("small")
        .set_text(&recording.id.map(|id| locale::short_date(id.date)).unwrap_or_default());
    let players = match mode.kind() {
        PlayKind::Imported if mode.is_duo() => {
            vec![text("duel.you"), rival.clone().unwrap_or_else(|| text("duel.opponent"))]
        }
        _ if mode.is_duo() => Vec::from_iter((1..=2u8).map(|it| counted("duel.player", it))),
        _ => players.clone(),
    };
    seats.set_hidden(players.is_empty());
    seats.set_text("");
    for (index, name) in players.iter().enumerate() {
        let option = seats.add("option");
        option.set_attr("value", &index.to_string());
        option.set_text(name);
    }
}

fn draw_move(study: &Study) {
    let Judged { piece, took, situation, severity, .. } = study.judged();
    let seconds = text_with("review.seconds", &[("seconds", &format::ratio(*took, SECOND, 1))]);
    dom::by_id("review-piece")
        .update_text(&format!("{} · {seconds}", counted("review.piece", *piece)));
    let verdict = dom::by_id("review-verdict");
    verdict.set_attr("data-severity", severity.map_or("", |it| it.name()));
    verdict
        .update_text(&study.mistake().map_or_else(|| names::severity(*severity), names::verdict));
    dom::by_id("review-reason")
        .update_text(&study.mistake().map(names::reason).unwrap_or_default());
    let letters: String =
        situation.position.queue.iter().flat_map(|kind| [' ', kind.letter()]).collect();
    let hold = situation.position.hold.map_or('–', |kind| kind.letter());
    let pieces = format!("{} {hold} · {}{letters}", text("panel.hold"), text("review.queue"));
    dom::by_id("review-facts").update_text(&[pieces, names::facts(situation)].join("\n"));
}

fn draw_lines(study: &Study, is_asking: bool) {
    let (panel, line) = (dom::by_id("review-move"), study.line());
    let button = |command| panel.find(&format!("[data-command={command}]"));
    button("show-played").set_state("aria-pressed", study.shown == Line::Played);
    button("show-better").set_state("aria-pressed", study.shown == Line::Better);
    button("show-better").set_hidden(study.mistake().is_none());
    button("what-if").set_state("aria-busy", is_asking);
    for (index, button) in panel.find_all("[data-command=show-other]").iter().enumerate() {
        button.set_hidden(index >= study.alternatives.len());
        button.set_state("aria-pressed", study.shown == Line::Alternative(index));
        if let Some(other) = study.alternatives.get(index) {
            let loss =
                (other.loss > 0).then(|| format!(" −{}", format::ratio(other.loss.into(), 10, 1)));
            button.set_text(&format!(
                "{}. {}{}",
                index + 1,
                other.line[0].kind.letter(),
                loss.unwrap_or_default()
            ));
        }
    }
    let count = (line.len() > 1).then(|| format!("{}/{} ", study.step + 1, line.len()));
    dom::by_id("review-caption")
        .set_text(&(count.unwrap_or_default() + &caption(line[study.step])));
}

fn caption(Move { kind, holds, rows, spin, .. }: Move) -> String {
    let letter = kind.letter().to_string();
    let piece =
        if holds { text_with("review.held", &[("piece", &letter)]) } else { letter.clone() };
    if rows == 0 {
        return piece;
    }
    let rows = text(&format!("clear.{rows}"));
    let spun = |key| text_with(key, &[("piece", &letter), ("rows", &rows)]);
    let clear = match spin {
        Spin::None => rows.clone(),
        Spin::Mini => spun("clear.mini"),
        Spin::Full => spun("clear.spin"),
    };
    format!("{piece}: {clear}")
}
