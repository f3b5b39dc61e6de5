//! A game that was played elsewhere, by rules that this engine need not know, is made of facts
//! about what happened.

use super::falling::Falling;
use super::{Game, State};
use crate::blocks::event::{Ending, Event};
use crate::blocks::input::Fact;
use crate::blocks::piece::{Piece, centred_at};
use crate::blocks::play_kind::PlayKind;

impl Game {
    /// Whether its facts are known to differ from what happened.
    pub(crate) fn is_inexact(&self) -> bool {
        self.is_inexact
    }

    /// Practice takes the facts that a position begins with.
    pub(super) fn accepts_fact(&self, fact: &Fact) -> bool {
        match fact {
            Fact::Waiting(_) | Fact::Streaks(_) => {
                matches!(self.kind, PlayKind::Imported | PlayKind::Practice)
            }
            Fact::Place { holes, .. } => {
                let fits = self.placed_by(fact).is_some_and(|piece| self.board.fits(piece));
                self.kind == PlayKind::Imported
                    && fits
                    && holes.iter().all(|&hole| hole < self.board.width())
            }
            _ => self.kind == PlayKind::Imported,
        }
    }

    pub(super) fn apply_fact(&mut self, fact: &Fact) {
        match *fact {
            Fact::Pieces(ref kinds) => {
                self.dealer.start_over(kinds);
                self.report(Event::Edited);
                self.begin_turn(&[]);
            }
            Fact::Place { spin, attack, ref holes, .. } => {
                let Some((from, piece)) = self.falling().zip(self.placed_by(fact)) else { return };
                let is_fault = self.judge.is_fault(piece, from.presses, &self.rules, &self.board);
                let mut falling = Falling::new(piece, self.now);
                (falling.spin, falling.hard_drop) =
                    (spin, Some(from.piece.corner.y.abs_diff(piece.corner.y)));
                self.settle(falling, is_fault, Some(attack));
                if !holes.is_empty() {
                    for &hole in holes {
                        self.board.raise(hole);
                    }
                    self.report(Event::GarbageRose);
                }
                self.can_hold = true;
                if self.lines_left() == Some(0) {
                    self.end(Ending::Finished)
                } else {
                    self.begin_turn(&[])
                }
            }
            Fact::Waiting(lines) => self.incoming.replace(lines, self.now, &self.board),
            Fact::Streaks(streaks) => self.streaks = streaks,
            Fact::Inexact => self.is_inexact = true,
            Fact::Lose => self.end(Ending::TopOut),
            Fact::Presses(presses) => {
                if let State::Falling(falling) = &mut self.state {
                    falling.presses = presses;
                }
            }
            Fact::Score(score) => self.score = score,
        }
    }

    fn placed_by(&self, fact: &Fact) -> Option<Piece> {
        let &Fact::Place { orientation, centre, .. } = fact else { return None };
        Some(centred_at(self.piece()?.kind, orientation, centre))
    }
}
