//! A falling-block game on the page.

use super::dom::{self, Readout};
use super::effects::Effects;
use super::matrix::Matrix;
use super::motion::{Path, Slide};
use super::panels;
use super::stage::{Control, Outcome, Stage};
use crate::blocks::{Ending, Event, Game, Input, PREVIEW_SIZE};
use crate::time::{self, Micros, SECOND};

pub(super) struct BlocksStage {
    game: Game,
    board: Matrix,
    next: Matrix,
    effects: Effects,
    slides: Vec<Slide>,
    /// The clock's origin when the board was last drawn.
    drawn_for: Option<f64>,
    score: Readout,
    lines: Readout,
    time: Readout,
}

impl BlocksStage {
    pub(super) fn new(game: Game) -> Self {
        panels::show_figures(&["score", "best", "lines", "time"]);
        let mut stage = Self {
            board: Matrix::new(dom::by_id("game"), game.mode().width, game.mode().height),
            next: Matrix::new(dom::by_id("next"), PREVIEW_SIZE, PREVIEW_SIZE),
            effects: Effects::new(&dom::by_id("effects")),
            slides: Vec::new(),
            drawn_for: None,
            score: Readout::new("score"),
            lines: Readout::new("lines"),
            time: Readout::new("time"),
            game,
        };
        stage.draw_board(None);
        stage.draw_preview();
        stage
    }

    fn draw_board(&mut self, origin: Option<f64>) {
        let game = &self.game;
        self.drawn_for = origin;
        self.board.draw(&game.grid());
        self.slides.clear();
        let Some((piece, glide)) = game.piece().zip(game.glide()) else { return };
        let path = Path {
            ends: ["translateY(-100%)", "none"],
            start_ms: time::to_ms(glide.start),
            duration_ms: time::to_ms(glide.end - glide.start),
        };
        for index in piece.cells().into_iter().filter_map(|at| game.grid_index(at)) {
            self.slides.push(Slide::new(
                self.board.cell(index),
                path,
                time::to_ms(game.now()),
                origin,
            ));
        }
    }

    fn draw_preview(&mut self) {
        self.next.draw(&self.game.preview_grid(self.game.preview(0)));
        self.next.centre();
    }
}

impl Stage for BlocksStage {
    fn now(&self) -> Micros {
        self.game.now()
    }

    fn advance_to(&mut self, time: Micros) {
        self.game.advance_to(time);
    }

    fn next_due(&self) -> Micros {
        let next_second = (self.game.now() / SECOND + 1) * SECOND;
        self.game.next_due().map_or(next_second, |due| due.min(next_second))
    }

    fn press(&mut self, control: Control, _: Micros) {
        if let Control::Piece(action) = control {
            self.game.apply(Input::Press(action));
        }
    }

    fn release(&mut self, control: Control) {
        if let Control::Piece(action) = control {
            self.game.apply(Input::Release(action));
        }
    }

    fn release_all(&mut self) {
        self.game.apply(Input::ReleaseAll);
    }

    fn draw(&mut self, origin: Option<f64>) {
        let events = self.game.take_events();
        if !events.is_empty() || origin != self.drawn_for {
            self.draw_board(origin);
        }
        for event in &events {
            if let Event::Locked(lock) = event {
                self.effects.show(lock, &self.game, &self.board);
                self.draw_preview();
            }
        }
        self.score.show(self.game.score());
        self.lines.show(self.game.lines().into());
        self.time.show(self.game.now() / SECOND);
    }

    fn outcome(&self) -> Option<Outcome> {
        let cause = match self.game.ending()? {
            Ending::BlockOut => "ending.blockOut",
            Ending::Overflow => "ending.overflow",
        };
        Some(Outcome { cause, score: self.game.score(), unranked: None, alignment: "center" })
    }
}
