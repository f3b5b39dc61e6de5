//! A replay that runs on a second board, to race against.

use super::board_view::BoardView;
use super::tiles_view::TilesView;
use crate::engine::Engine;
use crate::formats::replay::Playback;
use crate::page::browser::clock::Timing;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::counted;
use crate::time::Micros;

enum Field {
    Blocks(BoardView),
    Tiles(TilesView),
}

pub(crate) struct Rival {
    playback: Playback,
    field: Field,
    /// The timing and the count of moves at the last draw.
    drawn_for: Option<(Option<Timing>, u32)>,
}

impl Rival {
    pub(crate) fn new(playback: Playback) -> Self {
        let well = dom::by_id("rival-well");
        let field = match playback.engine() {
            Engine::Blocks(game) => Field::Blocks(BoardView::new(&well, game.mode())),
            _ => Field::Tiles(TilesView::new(&well)),
        };
        Self { playback, field, drawn_for: None }
    }

    pub(crate) fn next_due(&self) -> Option<Micros> {
        self.playback.next_due()
    }

    pub(crate) fn draw(&mut self, time: Micros, timing: Option<Timing>) {
        self.playback.advance_to(time);
        let has_moved = !self.playback.take_events().is_empty();
        let state = (timing.filter(|_| self.next_due().is_some()), self.playback.moves());
        let is_stale = self.drawn_for.replace(state) != Some(state);
        let engine = self.playback.engine();
        match (&mut self.field, engine) {
            (Field::Blocks(board), Engine::Blocks(game)) if has_moved || is_stale => {
                board.draw(game, false, state.0)
            }
            (Field::Tiles(field), Engine::Tiles(game)) => field.draw(game, state.0),
            _ => {}
        }
        if is_stale {
            let is_race = engine.blocks().filter(|game| game.mode().goal.is_race());
            let (key, count) = is_race.map_or(("rival.score", engine.totals().score), |game| {
                ("rival.lines", game.progress())
            });
            dom::by_id("rival-caption").set_text(&counted(key, count));
        }
    }
}
