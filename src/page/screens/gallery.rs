//! The other boards of a match in a room, live or in the viewer, and each board's name and score.

use web_sys::HtmlElement;

use super::controls;
use crate::app::context::Changes;
use crate::app::screens::ScreenMessage;
use crate::app::{App, Gallery};
use crate::blocks::{Ending, Rules, Seat};
use crate::page::board::{self, Board, Frame, Look, Options, Role};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{counted, text};
use crate::page::ui::{Shown, announcer, names};

pub(super) struct GalleryView {
    /// By seat. That of the main board is hidden.
    tiles: Vec<Tile>,
    main_tag: Tag,
    /// The main seat, the number of boards, and whether another can be made the main one.
    layout: Shown<Option<(Seat, usize, bool)>>,
    /// Also whether it is still being played.
    round: Shown<(u32, bool)>,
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
    well: HtmlElement,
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
        controls::on_command("gallery", |_, button| {
            Some(ScreenMessage::Follow(
                *Seat::ALL.get(button.attr("value").parse::<usize>().ok()?)?,
            ))
        });
        let well = dom::by_id("well");
        let main_tag = Tag::new(&well, well.clone());
        Self { tiles: Vec::new(), main_tag, layout: Shown::default(), round: Shown::default() }
    }

    pub(super) fn draw(&mut self, app: &App, changes: &Changes) {
        let gallery = app.gallery();
        let layout = gallery.as_ref().map(|it| (it.main, it.boards.len(), it.can_follow));
        let is_stale = self.layout.becomes(layout) || changes.board || changes.language;
        if is_stale {
            self.arrange(layout);
        }
        let Some(gallery) = gallery else { return };
        let contest = gallery.contest;
        let is_new_round = self.round.becomes((contest.round(), gallery.is_in_round));
        // A board is hundreds of divs. While more drawings are sure to come, each begins only one.
        let is_live = gallery.is_in_round && !gallery.delays.is_empty();
        let mut may_begin = !(is_live && is_stale);
        for (&seat, game) in contest.seats().iter().zip(&gallery.boards) {
            if self.tiles.len() == seat as usize {
                self.tiles.push(Tile::new(seat));
                self.arrange(layout);
            }
            let tile = &mut self.tiles[seat as usize];
            if seat == gallery.main {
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
                let place = if seat == Seat::First { gallery.main } else { seat };
                let events = &changes.events[place as usize];
                tile.board.draw(game, Frame { events, ..Frame::default() });
            }
            tile.tag.draw(Facts::of(&gallery, seat));
        }
        self.main_tag.draw(Facts::of(&gallery, gallery.main));
        if is_new_round && !contest.is_in_round() {
            let verdict = Facts::of(&gallery, gallery.main).verdict.unwrap_or("drawn");
            let score = names::match_score(contest.score(gallery.main));
            announcer::say(&[text(&format!("round.{verdict}")), score]);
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
        let well = button.find(".well");
        let board = Board::mount(well.clone(), Options { role: Role::Rival, panels: None });
        Self {
            tag: Tag::new(&button, well),
            button,
            board,
            rules: Shown::default(),
            has_begun: false,
        }
    }
}

impl Tag {
    fn new(parent: &HtmlElement, well: HtmlElement) -> Self {
        Self { element: parent.add_copy("name-tag"), well, facts: Shown::default() }
    }

    fn draw(&mut self, facts: Facts) {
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
        board::draw_verdict(&self.well, facts.verdict);
    }
}

impl Facts {
    fn of(gallery: &Gallery, seat: Seat) -> Self {
        let (contest, game) = (gallery.contest, gallery.boards[seat as usize]);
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
            delay_ms: gallery.delays.get(seat as usize).copied(),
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
