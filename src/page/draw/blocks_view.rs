//! Draws a falling-block game with all that goes around its board.

use super::blocks_figures::BlocksFigures;
use super::board_view::BoardView;
use super::callout;
use super::previews::Previews;
use crate::blocks::{self, Event, Feel, Game};
use crate::page::browser::clock::Timing;
use crate::page::browser::dom;
use crate::page::library::pace::Pace;
use crate::page::preferences::settings;
use crate::time::Micros;

pub(crate) struct BlocksView {
    board: BoardView,
    previews: Previews,
    figures: BlocksFigures,
    /// The timing at the last draw, if there has been one.
    drawn_for: Option<Option<Timing>>,
}

impl BlocksView {
    pub(crate) fn new(game: &Game, best_pace: Pace) -> Self {
        Self {
            board: BoardView::new(&dom::by_id("well"), game.mode()),
            previews: Previews::new(game),
            figures: BlocksFigures::new(game, best_pace),
            drawn_for: None,
        }
    }

    pub(crate) fn next_due(&self, now: Micros) -> Micros {
        self.figures.next_due(now)
    }

    pub(crate) fn draw(&mut self, game: &Game, events: &[Event], timing: Option<Timing>) {
        let is_stale = self.drawn_for.replace(timing) != Some(timing);
        for (index, event) in events.iter().enumerate().filter(|(_, event)| event.changes_turn()) {
            self.show(game, event, events.get(index + 1));
        }
        if is_stale || !events.is_empty() {
            self.board.draw(game, settings::get().ghost, timing);
        }
        let turn_changed = events.iter().any(Event::changes_turn);
        if turn_changed {
            self.previews.draw(game);
        }
        self.figures.draw(game, is_stale || turn_changed);
    }

    fn show(&mut self, game: &Game, event: &Event, next: Option<&Event>) {
        if self.board.target.take().is_some() {
            callout::advise(None);
        }
        match event {
            Event::Locked(lock) => {
                self.board.flash(lock);
                if game.mode().feel == Feel::Modern {
                    callout::announce(
                        lock.clear,
                        (next == Some(&Event::LevelRose)).then(|| game.level()),
                    );
                    self.figures.compare_with_best(lock);
                }
            }
            Event::GivenBack(piece) => {
                self.board.target = Some(*piece);
                callout::advise(Some(&blocks::shortest(*piece, game.mode())));
            }
            _ => {}
        }
    }
}
