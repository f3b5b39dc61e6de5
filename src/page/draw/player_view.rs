//! Draws what one player has: a board with its effects and words, the previews and the hold.

use web_sys::HtmlElement;

use super::board_view::BoardView;
use super::callout;
use super::previews::Previews;
use crate::blocks::{Event, Feel, Game, Lock, Piece, Seat};
use crate::page::browser::clock::Timing;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::preferences::settings;
use crate::page::ui::announcer;

pub(crate) struct PlayerView {
    seat: Seat,
    pub(crate) well: HtmlElement,
    board: BoardView,
    previews: Previews,
    /// The timing at the last draw, if that still holds.
    drawn_for: Option<Option<Timing>>,
}

impl PlayerView {
    pub(crate) fn new(game: &Game, seat: Seat) -> Self {
        let [well, next, hold] = match seat {
            Seat::First => ["well", "previews", "held"],
            Seat::Second => ["rival-well", "rival-previews", "rival-held"],
        }
        .map(dom::by_id);
        well.find(".callout").set_text("");
        let (board, previews) =
            (BoardView::new(&well, game.mode()), Previews::new(game, &next, hold));
        Self { seat, well, board, previews, drawn_for: None }
    }

    /// Has the next draw do everything.
    pub(crate) fn forget(&mut self) {
        self.drawn_for = None;
    }

    pub(crate) fn outline(&mut self, target: Option<Piece>) {
        self.board.target = target;
        self.forget();
    }

    /// Says whether more has changed than the place of the piece.
    pub(crate) fn draw(&mut self, game: &Game, events: &[Event], timing: Option<Timing>) -> bool {
        let is_stale = self.drawn_for.replace(timing) != Some(timing);
        for (index, event) in events.iter().enumerate() {
            if let Event::Locked(lock) = event {
                self.show_lock(game, lock, events.get(index + 1) == Some(&Event::LevelRose));
            }
        }
        if is_stale || !events.is_empty() {
            self.board.draw(game, settings::get().ghost, timing);
        }
        let has_changed = is_stale || events.iter().any(Event::changes_turn);
        if has_changed {
            self.previews.draw(game);
        }
        has_changed
    }

    fn show_lock(&self, game: &Game, lock: &Lock, has_new_level: bool) {
        self.board.flash(lock);
        let mut lines = Vec::new();
        if game.mode().feel == Feel::Modern {
            lines = callout::lines(lock.clear, has_new_level.then(|| game.level()));
            callout::show(&self.well.find(".callout"), &lines);
        }
        if self.seat == Seat::First && (lock.clear.rows > 0 || !lines.is_empty()) {
            // A plain clear is not worth words on the board, but a listener has nothing else.
            if game.mode().feel == Feel::Stepped || callout::name(lock.clear).is_none() {
                lines.insert(0, callout::rows_name(lock.clear));
            }
            announcer::say(&lines);
        }
    }
}
