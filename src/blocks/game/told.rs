//! A game that was played elsewhere, by rules that this engine need not know. It is told what happened.

use super::Game;
use super::falling::Falling;
use crate::blocks::event::{Ending, Event};
use crate::blocks::input::Told;
use crate::blocks::piece::{Dealt, Piece, centred_at};
use crate::blocks::play_kind::PlayKind;

impl Game {
    /// Whether what it was told is known to differ from what happened.
    pub(crate) fn is_inexact(&self) -> bool {
        self.is_inexact
    }

    /// Practice can be told how another game stood.
    pub(super) fn believes(&self, told: &Told) -> bool {
        match told {
            Told::Waiting(_) | Told::Streaks(_) => {
                matches!(self.kind, PlayKind::Imported | PlayKind::Practice)
            }
            Told::Place { holes, .. } => {
                let fits = self.placed_by(told).is_some_and(|piece| self.board.fits(piece));
                self.kind == PlayKind::Imported
                    && fits
                    && holes.iter().all(|&hole| hole < self.board.width())
            }
            Told::Pieces(_) | Told::Inexact | Told::Lose => self.kind == PlayKind::Imported,
        }
    }

    pub(super) fn hear(&mut self, told: &Told) {
        match *told {
            Told::Pieces(ref kinds) => {
                self.dealer.start_over(kinds.iter().copied().map(Dealt::upright).collect());
                self.report(Event::Edited);
                self.begin_turn(&[]);
            }
            Told::Place { spin, attack, ref holes, .. } => {
                let Some((from, piece)) = self.piece().zip(self.placed_by(told)) else { return };
                let mut falling = Falling::new(piece, self.now);
                (falling.spin, falling.hard_drop) =
                    (spin, Some(from.corner.y.abs_diff(piece.corner.y)));
                self.settle(falling, false, Some(attack));
                if !holes.is_empty() {
                    holes.iter().for_each(|&hole| _ = self.board.raise(hole));
                    self.report(Event::GarbageRose);
                }
                self.can_hold = true;
                if self.lines_left() == Some(0) {
                    self.end(Ending::Finished)
                } else {
                    self.begin_turn(&[])
                }
            }
            Told::Waiting(lines) => self.incoming.replace(lines, self.now, &self.board),
            Told::Streaks(streaks) => self.streaks = streaks,
            Told::Inexact => self.is_inexact = true,
            Told::Lose => self.end(Ending::TopOut),
        }
    }

    fn placed_by(&self, told: &Told) -> Option<Piece> {
        let &Told::Place { orientation, centre, .. } = told else { return None };
        Some(centred_at(self.piece()?.kind, orientation, centre))
    }
}
