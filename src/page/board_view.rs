//! Draws a board: the field, the rows above it, and the effects over it.

use web_sys::HtmlElement;

use super::clock::Timing;
use super::dom::ElementExt;
use super::effects::Effects;
use super::matrix::Matrix;
use super::motion::{Path, Slide};
use crate::blocks::{Extras, Feel, Game, Lock, Mode, Piece};
use crate::time;

pub(super) struct BoardView {
    above: Matrix,
    field: Matrix,
    effects: Effects,
    slides: Vec<Slide>,
    /// A placement to outline.
    pub(super) target: Option<Piece>,
}

/// The rows of headroom on show: those where pieces appear, and one for kicks.
pub(super) fn rows_above(mode: &Mode) -> u8 {
    mode.headroom.min(3)
}

impl BoardView {
    pub(super) fn new(well: &HtmlElement, mode: &Mode) -> Self {
        Self {
            above: Matrix::new(well.find(".above"), mode.width, rows_above(mode)),
            field: Matrix::new(well.find(".field"), mode.width, mode.height),
            effects: Effects::new(well),
            slides: Vec::new(),
            target: None,
        }
    }

    pub(super) fn draw(&mut self, game: &Game, has_ghost: bool, timing: Option<Timing>) {
        let mode = game.mode();
        let ghost = has_ghost && mode.feel == Feel::Modern;
        let cells =
            game.grid_with(Extras { rows_above: rows_above(mode), ghost, target: self.target });
        let (above, field) = cells.split_at(usize::from(rows_above(mode) * mode.width));
        self.above.draw(above);
        self.field.draw(field);

        self.slides.clear();
        let Some((piece, glide)) = game.piece().zip(game.glide()) else { return };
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

    pub(super) fn flash(&self, lock: &Lock) {
        self.effects.show(lock, &self.field);
    }
}
