//! Draws a board: the field, the rows above it, and the effects over it.

use web_sys::HtmlElement;

use super::effects::Effects;
use super::matrix::Matrix;
use crate::blocks::{Extras, Feel, Game, Lock, Mode, Piece};
use crate::page::browser::clock::Timing;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::motion::{Path, Slide};
use crate::time;

pub(crate) struct BoardView {
    above: Matrix,
    field: Matrix,
    effects: Effects,
    slides: Vec<Slide>,
    glides: bool,
    /// A placement to outline.
    pub(crate) target: Option<Piece>,
}

/// The rows of headroom on show: those where pieces appear, and one for kicks.
pub(crate) fn rows_above(mode: &Mode) -> u8 {
    mode.headroom.min(3)
}

impl BoardView {
    pub(crate) fn new(well: &HtmlElement, mode: &Mode) -> Self {
        Self {
            above: Matrix::new(well.find(".above"), mode.width, rows_above(mode)),
            field: Matrix::new(well.find(".field"), mode.width, mode.height),
            effects: Effects::new(well),
            slides: Vec::new(),
            glides: mode.glides && !dom::matches("(prefers-reduced-motion: reduce)"),
            target: None,
        }
    }

    pub(crate) fn draw(&mut self, game: &Game, has_ghost: bool, timing: Option<Timing>) {
        let mode = game.mode();
        let ghost = has_ghost && mode.feel == Feel::Modern;
        let cells =
            game.grid_with(Extras { rows_above: rows_above(mode), ghost, target: self.target });
        let (above, field) = cells.split_at(usize::from(rows_above(mode) * mode.width));
        self.above.draw(above);
        self.field.draw(field);

        self.slides.clear();
        let Some((piece, glide)) = game.piece().filter(|_| self.glides).zip(game.glide()) else {
            return;
        };
        let path = Path {
            ends: ["translateY(-100%)", "none"],
            start_ms: time::to_ms(glide.start),
            duration_ms: time::to_ms(glide.end - glide.start),
        };
        for index in piece.cells().into_iter().filter_map(|at| self.field.index_of(at)) {
            self.slides.push(Slide::new(
                self.field.cell(index),
                path,
                time::to_ms(game.now()),
                timing,
            ));
        }
    }

    pub(crate) fn flash(&self, lock: &Lock) {
        self.effects.show(lock, &self.field);
    }
}
