//! One board of a room's match, with its player's name and score.

use web_sys::HtmlElement;

use crate::app::activity::{Controller, OnBoard};
use crate::blocks::{Contest, Ending, Event, Game, Rules, Seat};
use crate::board::{Board, Frame, Look, Options};
use crate::dom::ElementExt;
use crate::dom::Shown;
use crate::page::screens::controls::BOARD_WORDS;
use crate::page::screens::marks;
use crate::page::ui::names;
use crate::page::ui::strings::counted;

pub(in crate::page::screens) struct Tile {
    pub(in crate::page::screens) element: HtmlElement,
    board: Board,
    rules: Shown<Rules>,
    /// Whether it shows the present round yet.
    pub(in crate::page::screens) has_begun: bool,
    tag: Tag,
}

/// What is written by a board.
pub(super) struct Tag {
    element: HtmlElement,
    facts: Shown<Facts>,
}

#[derive(Clone, PartialEq)]
pub(in crate::page::screens) struct Facts {
    name: String,
    team: Option<u8>,
    is_bot: bool,
    wins: u32,
    /// In a race: those cleared, and the goal.
    lines: Option<(u32, u32)>,
    /// The outer `None` is for a replay.
    delay_ms: Option<Option<u32>>,
    pub(super) verdict: Option<&'static str>,
}

impl Tile {
    /// `element` has a `.well`.
    pub(in crate::page::screens) fn new(element: HtmlElement) -> Self {
        let options = Options { words: Some(BOARD_WORDS), panels: None };
        let (board, tag) = (Board::mount(element.find(".well"), options), Tag::new(&element));
        Self { element, board, rules: Shown::default(), has_begun: false, tag }
    }

    pub(in crate::page::screens) fn begin(&mut self, game: &Game) {
        if self.rules.becomes(*game.rules()) {
            self.board.set_up(Some(game.rules()), Look::default());
        }
        self.board.forget();
        self.tag.forget();
        self.has_begun = true;
    }

    pub(in crate::page::screens) fn draw(&mut self, game: &Game, events: &[Event], facts: Facts) {
        if self.has_begun {
            self.board.draw(game, Frame { events, ..Frame::default() });
        }
        self.tag.draw(facts, &self.board);
    }
}

impl Tag {
    pub(super) fn new(parent: &HtmlElement) -> Self {
        Self { element: parent.add_copy("name-tag"), facts: Shown::default() }
    }

    pub(super) fn forget(&mut self) {
        self.facts.forget();
    }

    pub(super) fn draw(&mut self, facts: Facts, board: &Board) {
        if !self.facts.becomes(facts.clone()) {
            return;
        }
        let part = |selector| self.element.find(selector);
        marks::draw_name(&self.element, &facts.name, facts.team, facts.is_bot);
        // For the walls of its board.
        self.element.parent().set_attr("data-team", &part(".team").attr("data-team"));
        part("b").update_text(&facts.wins.to_string());
        part("b").set_attr("title", &counted("room.rounds", facts.wins));
        let lines = facts.lines.map(|(cleared, goal)| format!("{cleared}/{goal}"));
        part("small").update_text(&lines.unwrap_or_default());
        part(".signal").set_hidden(facts.delay_ms.is_none());
        marks::draw_signal(&part(".signal"), facts.delay_ms.flatten());
        board.draw_verdict(facts.verdict);
    }
}

impl Facts {
    pub(in crate::page::screens) fn of(
        on_board: &OnBoard,
        contest: &Contest,
        seat: Seat,
        game: &Game,
    ) -> Self {
        let (player, entrant) = (on_board.seats[seat as usize], contest.entrant(seat));
        let verdict = match contest.round_winner() {
            _ if contest.has_forfeited(seat) => Some("forfeit"),
            _ if contest.is_in_round() => {
                game.ending().filter(|&ending| ending != Ending::Finished).map(|_| "out")
            }
            Some(winner) => Some(if contest.are_allies(winner, seat) { "won" } else { "lost" }),
            None => Some("drawn"),
        };
        Self {
            name: names::player(contest, seat),
            team: entrant.and_then(|it| it.team),
            is_bot: entrant.is_some_and(|it| it.is_bot),
            wins: contest.wins(seat),
            lines: game.goal().map(|goal| (game.counted_lines(), goal)),
            delay_ms: (player.controller != Controller::Recording).then_some(player.delay_ms),
            verdict,
        }
    }
}
