//! Draws a falling-block game: its board, its preview and its figures.

use super::dom::{self, ElementExt, Readout};
use super::effects::Effects;
use super::matrix::Matrix;
use crate::blocks::{Event, Game, PREVIEW_SIZE};
use crate::time::{Micros, SECOND};

pub(super) struct BlocksView {
    board: Matrix,
    next: Matrix,
    effects: Effects,
    score: Readout,
    lines: Readout,
    time: Readout,
}

impl BlocksView {
    pub(super) fn new() -> Self {
        let mut next = Matrix::new(dom::by_id("next"));
        next.resize(PREVIEW_SIZE, PREVIEW_SIZE);
        Self {
            board: Matrix::new(dom::by_id("game")),
            next,
            effects: Effects::new(&dom::by_id("effects")),
            score: Readout::new("score"),
            lines: Readout::new("lines"),
            time: Readout::new("time"),
        }
    }

    /// Draws a game that has not been shown before.
    pub(super) fn open(&mut self, game: &Game) {
        let (mode, app) = (game.mode(), dom::by_id("app"));
        app.set_style("--columns", &mode.width.to_string());
        app.set_style("--rows", &mode.height.to_string());
        self.board.resize(mode.width, mode.height);
        self.board.draw(&game.grid());
        self.draw_preview(game);
        self.draw_figures(game);
    }

    /// Draws what `events` have changed.
    pub(super) fn update(&mut self, game: &Game, events: &[Event]) {
        if !events.is_empty() {
            self.board.draw(&game.grid());
        }
        for event in events {
            if let Event::Locked(lock) = event {
                self.effects.show(lock, game, &self.board);
                self.draw_preview(game);
            }
        }
        self.draw_figures(game);
    }

    /// When the time on show is next out of date.
    pub(super) fn next_due(&self, game: &Game) -> Micros {
        (game.now() / SECOND + 1) * SECOND
    }

    fn draw_preview(&mut self, game: &Game) {
        self.next.draw(&game.preview_grid(game.preview(0)));
        self.next.centre();
    }

    fn draw_figures(&mut self, game: &Game) {
        self.score.show(game.score());
        self.lines.show(game.lines().into());
        self.time.show(game.now() / SECOND);
    }
}
