//! Draws a falling-block game for one: its player's board, its figures and any advice.

use super::advice::{self, Advice};
use super::blocks_figures::BlocksFigures;
use super::player_view::PlayerView;
use crate::blocks::{self, Event, Game, Seat};
use crate::formats::pace::Pace;
use crate::page::browser::clock::Timing;
use crate::time::Micros;

pub(crate) struct BlocksView {
    player: PlayerView,
    figures: BlocksFigures,
    advice: Option<Advice>,
}

impl BlocksView {
    pub(crate) fn new(game: &Game, best_pace: Pace) -> Self {
        let player = PlayerView::new(game, Seat::First);
        Self { player, figures: BlocksFigures::new(game, best_pace), advice: None }
    }

    pub(crate) fn next_due(&self, now: Micros) -> Micros {
        self.figures.next_due(now)
    }

    /// It stays until the piece is placed.
    pub(crate) fn advise(&mut self, advice: Option<Advice>) {
        advice::show(advice.as_ref());
        self.player.outline(advice.as_ref().map(|advice| advice.target));
        self.advice = advice;
    }

    pub(crate) fn draw(&mut self, game: &Game, events: &[Event], timing: Option<Timing>) {
        for event in events.iter().filter(|event| event.changes_turn()) {
            if let Some(advice) = self.advice.take() {
                self.advise(advice.after_hold().filter(|_| *event == Event::Held));
            }
            match *event {
                Event::Locked(ref lock) => self.figures.compare_with_best(lock),
                Event::GivenBack(piece) => {
                    let presses = blocks::shortest(piece, game.mode());
                    self.advise(Some(Advice::of_trainer(piece, &presses)));
                }
                _ => {}
            }
        }
        let has_changed = self.player.draw(game, events, timing);
        self.figures.draw(game, has_changed);
    }
}
