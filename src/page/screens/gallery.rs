//! The other boards of a match in a room, live or in the viewer, and each board's name and score.

use web_sys::HtmlElement;

use super::controls::BOARD_WORDS;
use crate::app::App;
use crate::app::activity::{Controller, OnBoard, Player};
use crate::app::context::Changes;
use crate::app::screens::room::Room;
use crate::blocks::{Contest, Ending, Game, PlayKind, Rules, Seat};
use crate::page::board::{Board, Frame, Look, Options};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{self, counted, text};
use crate::page::ui::{Shown, announcer, names};

pub(super) struct GalleryView {
    /// By seat. That of the main board is hidden.
    tiles: Vec<Tile>,
    main_tag: Tag,
    /// The main seat, the number of boards, and whether another can be made the main one.
    layout: Shown<Option<(Seat, usize, bool)>>,
    /// Also whether it is still being played, and whether that is now.
    round: Shown<(u32, bool, bool)>,
}

struct Tile {
    button: HtmlElement,
    board: Board,
    rules: Shown<Rules>,
    /// Whether it shows the present round yet.
    has_begun: bool,
    tag: Tag,
}

/// What is written by a board.
struct Tag {
    element: HtmlElement,
    facts: Shown<Facts>,
}

#[derive(Clone, PartialEq)]
struct Facts {
    name: String,
    wins: u32,
    lines_left: Option<u32>,
    /// The outer `None` is for a replay.
    delay_ms: Option<Option<u32>>,
    verdict: Option<&'static str>,
}

impl GalleryView {
    pub(super) fn mount() -> Self {
        strings::fill(&dom::by_id("gallery"));
        let main_tag = Tag::new(&dom::by_id("well"));
        Self { tiles: Vec::new(), main_tag, layout: Shown::default(), round: Shown::default() }
    }

    pub(super) fn draw(
        &mut self,
        app: &App,
        on_board: &OnBoard,
        main_board: &Board,
        changes: &Changes,
    ) {
        let contest = on_board.contest.filter(|it| it.play_kind() == PlayKind::Room);
        let (main, can_follow) =
            (on_board.main, on_board.main_player().controller != Controller::Keys);
        let layout = contest.and(Some((main, on_board.seats.len(), can_follow)));
        let is_stale = self.layout.becomes(layout) || changes.board || changes.language;
        if is_stale {
            self.arrange(layout);
        }
        let Some(contest) = contest else { return };
        let is_running =
            app.stack.activity_as::<Room>().is_some_and(|it| it.running_match().is_some());
        let is_live = is_running && contest.is_in_round();
        let is_new_round = self.round.becomes((contest.round(), contest.is_in_round(), is_live));
        // A board is hundreds of divs. While more drawings are sure to come, each begins only one.
        let mut may_begin = !(is_live && is_stale);
        for (&seat, player) in contest.seats().iter().zip(&on_board.seats) {
            let Some(game) = player.board.blocks() else { continue };
            let facts = Facts::of(contest, seat, game, player);
            if self.tiles.len() == seat as usize {
                self.tiles.push(Tile::new(seat));
                self.arrange(layout);
            }
            let tile = &mut self.tiles[seat as usize];
            if seat == main {
                if is_new_round && !contest.is_in_round() {
                    let verdict = text(&format!("round.{}", facts.verdict.unwrap_or("drawn")));
                    announcer::say(&[verdict, names::match_score(contest.score(main))]);
                }
                self.main_tag.draw(facts, main_board);
                continue;
            } else if is_stale || is_new_round {
                tile.has_begun = false;
            }
            if may_begin && !tile.has_begun {
                if tile.rules.becomes(*game.rules()) {
                    tile.board.set_up(Some(game.rules()), Look::default());
                }
                tile.board.forget();
                (tile.has_begun, may_begin) = (true, !is_live);
            }
            if tile.has_begun {
                let events = &changes.events[seat as usize];
                tile.board.draw(game, Frame { events, ..Frame::default() });
            }
            tile.tag.draw(facts, &tile.board);
        }
    }

    fn arrange(&mut self, layout: Option<(Seat, usize, bool)>) {
        let (main, count, can_follow) = layout.unwrap_or_default();
        let app = dom::by_id("app");
        app.set_flag("data-watcher", can_follow);
        match layout {
            Some(_) => app.set_attr("data-rivals", &(count - 1).to_string()),
            None => app.set_flag("data-rivals", false),
        }
        for (index, Tile { button, tag, .. }) in self.tiles.iter_mut().enumerate() {
            button.set_hidden(index >= count || index == main as usize);
            button.set_flag("disabled", !can_follow);
            tag.facts.forget();
        }
        self.main_tag.facts.forget();
    }
}

impl Tile {
    fn new(seat: Seat) -> Self {
        let button = dom::by_id("gallery").add_copy("gallery-tile");
        button.set_attr("value", &(seat as u8).to_string());
        let board =
            Board::mount(button.find(".well"), Options { words: Some(BOARD_WORDS), panels: None });
        Self { tag: Tag::new(&button), button, board, rules: Shown::default(), has_begun: false }
    }
}

impl Tag {
    fn new(parent: &HtmlElement) -> Self {
        Self { element: parent.add_copy("name-tag"), facts: Shown::default() }
    }

    fn draw(&mut self, facts: Facts, board: &Board) {
        if !self.facts.becomes(facts.clone()) {
            return;
        }
        let part = |selector| self.element.find(selector);
        part("bdi").update_text(&facts.name);
        part("b").update_text(&facts.wins.to_string());
        part("b").set_attr("title", &counted("room.rounds", facts.wins));
        let left = facts.lines_left.map(|lines| counted("goal.lines", lines));
        part("small").update_text(&left.unwrap_or_default());
        part(".signal").set_hidden(facts.delay_ms.is_none());
        draw_signal(&part(".signal"), facts.delay_ms.flatten());
        board.draw_verdict(facts.verdict);
    }
}

impl Facts {
    fn of(contest: &Contest, seat: Seat, game: &Game, player: &Player) -> Self {
        let verdict = match contest.round_winner() {
            _ if contest.is_in_round() => {
                game.ending().filter(|&ending| ending != Ending::Finished).map(|_| "out")
            }
            Some(winner) => Some(if winner == seat { "won" } else { "lost" }),
            None => Some("drawn"),
        };
        Self {
            name: names::player(contest, seat),
            wins: contest.wins(seat),
            lines_left: game.lines_left(),
            delay_ms: (player.controller != Controller::Recording).then_some(player.delay_ms),
            verdict,
        }
    }
}

/// Three bars, of which a longer round trip lights fewer. `None` is for someone who is away.
pub(super) fn draw_signal(signal: &HtmlElement, delay_ms: Option<u32>) {
    const SLOWEST_MS: [u32; 3] = [u32::MAX, 300, 120];
    let bars = SLOWEST_MS.iter().filter(|&&slowest| delay_ms.is_some_and(|it| it <= slowest));
    let words = delay_ms.map_or_else(|| text("room.away"), |ms| counted("room.delay", ms));
    signal.set_attr("data-bars", &bars.count().to_string());
    signal.set_attr("aria-label", &words);
    signal.set_attr("title", &words);
}
