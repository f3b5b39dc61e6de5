//! Draws a game of either engine on the page's main board, whether it is played or watched.

use super::advice;
use super::blocks_view::BlocksView;
use super::duel_view::DuelView;
use super::figures::{self, Readout};
use super::tiles_view::TilesView;
use crate::blocks::Event;
use crate::engine::Engine;
use crate::formats::pace::Pace;
use crate::page::browser::clock::Timing;
use crate::page::browser::dom;
use crate::time::Micros;

pub(crate) enum View {
    Blocks(Box<BlocksView>),
    Duel(Box<DuelView>),
    Tiles { field: TilesView, score: Readout, speed: Readout },
}

impl View {
    /// Takes the page over from whatever was on it.
    pub(crate) fn new(engine: &Engine, best_pace: Pace) -> Self {
        advice::show(None);
        if let Some(duel) = engine.duel() {
            return Self::Duel(Box::new(DuelView::new(duel)));
        }
        let Some(game) = engine.blocks() else {
            figures::arrange(&["score", "best", "speed"]);
            let field = TilesView::new(&dom::by_id("well"));
            return Self::Tiles {
                field,
                score: Readout::new("score"),
                speed: Readout::new("speed"),
            };
        };
        Self::Blocks(Box::new(BlocksView::new(game, best_pace)))
    }

    /// `events` are each seat's since the last draw, and `timing` is `None` while the clock stands.
    pub(crate) fn draw(
        &mut self,
        engine: &Engine,
        events: &[Vec<Event>; 2],
        timing: Option<Timing>,
    ) {
        match (self, engine) {
            (Self::Blocks(view), Engine::Blocks(game)) => view.draw(game, &events[0], timing),
            (Self::Duel(view), Engine::Duel(duel)) => view.draw(duel, events, timing),
            (Self::Tiles { field, score, speed }, Engine::Tiles(game)) => {
                field.draw(game, timing);
                score.show_number(game.score());
                speed.show_number(game.speed());
            }
            _ => unreachable!("a view is made for its engine"),
        }
    }

    /// When the picture is next out of date, even if nothing happens in the game.
    pub(crate) fn next_due(&self, now: Micros) -> Option<Micros> {
        match self {
            Self::Blocks(view) => Some(view.next_due(now)),
            Self::Duel(_) => Some(DuelView::next_due(now)),
            Self::Tiles { .. } => None,
        }
    }
}
