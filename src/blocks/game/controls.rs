//! What each input does.

use super::falling::Falling;
use super::{Game, State};
use crate::blocks::event::Event;
use crate::blocks::input::{Action, Input};
use crate::blocks::kicks::{self, Turn};
use crate::blocks::piece::Piece;
use crate::blocks::rules::Feel;
use crate::blocks::spin::Spin;

pub(super) const SOFT_DROP_POINTS: u32 = 1;
const HARD_DROP_POINTS: u32 = 2;

impl Game {
    /// Applies an input at the game's clock, and whatever falls due at once because of it. False
    /// if the input is one that the game, as it stands, ignores.
    pub(crate) fn apply(&mut self, input: &Input) -> bool {
        if !self.heeds(input) {
            return false;
        }
        match *input {
            Input::Press(action) => {
                if let Some(falling) = self.falling() {
                    self.press(action, falling);
                }
            }
            Input::Release(action) => self.release(action),
            Input::ReleaseAll => self.release_all(),
            Input::Charged(side, time) => {
                self.shift.press(side, self.now + self.handling.das.saturating_sub(time));
                self.shift.cut(self.now, &self.handling);
            }
            Input::Drag(side) => {
                if let Some(falling) = self.falling() {
                    self.shift_to(falling, falling.piece.moved(side as i8, 0));
                }
            }
            Input::Handling(handling) => self.handling = handling,
            Input::Trainer(is_on) => (self.trains_finesse, self.was_trained) = (is_on, true),
            Input::Undo => self.undo(),
            Input::Redo => self.redo(),
            Input::Level(level) => self.set_level(level),
            Input::Edit(ref edit) => self.edit(edit),
        }
        self.advance_to(self.now);
        true
    }

    /// Whether releasing the action would change anything.
    pub(crate) fn is_holding(&self, action: Action) -> bool {
        match action.side() {
            Some(side) => self.shift.holds(side),
            None => {
                action == Action::SoftDrop && (self.is_soft_dropping || self.down_due.is_some())
            }
        }
    }

    fn heeds(&self, input: &Input) -> bool {
        let is_modern = self.mode.feel == Feel::Modern;
        match *input {
            Input::Undo => self.can_undo(),
            Input::Redo => self.can_redo(),
            Input::Level(level) => self.mode.is_editable && level != self.level,
            Input::Edit(_) => self.mode.is_editable,
            _ if self.ending().is_some() => false,
            Input::Press(action) => self.mode.allows(action),
            Input::Release(action) => self.is_holding(action),
            Input::ReleaseAll => Action::ALL.into_iter().any(|action| self.is_holding(action)),
            Input::Charged(..) => is_modern,
            Input::Drag(_) => self.mode.counts_faults(),
            Input::Handling(handling) => is_modern && handling != self.handling,
            Input::Trainer(is_on) => is_modern && is_on != self.trains_finesse,
        }
    }

    pub(super) fn release_all(&mut self) {
        (self.shift, self.down_due, self.is_soft_dropping) = Default::default();
    }

    fn press(&mut self, action: Action, mut falling: Falling) {
        self.stats.presses = self.stats.presses.saturating_add(1);
        falling.presses = falling.presses.saturating_add(match action {
            Action::Left | Action::Right | Action::Clockwise | Action::Anticlockwise => 1,
            Action::HalfTurn => 2,
            Action::SoftDrop | Action::HardDrop | Action::Hold => 0,
        });
        self.state = State::Falling(falling);
        if let Some(side) = action.side() {
            self.shift.press(side, self.now + self.handling.das);
            self.shift_to(falling, falling.piece.moved(side as i8, 0));
        }
        match action {
            Action::Clockwise => self.turn(falling, Turn::Clockwise),
            Action::Anticlockwise => self.turn(falling, Turn::Anticlockwise),
            Action::HalfTurn => self.turn(falling, Turn::Half),
            Action::SoftDrop if self.mode.feel == Feel::Stepped => self.step_and_repeat(falling),
            Action::SoftDrop => {
                (self.is_soft_dropping, self.gravity_from) = (true, self.now);
                self.lower_to(falling, falling.piece.moved(0, -1), SOFT_DROP_POINTS);
            }
            Action::HardDrop if self.now >= self.guarded_until => {
                self.lock(falling.lowered(
                    self.board.landing(falling.piece),
                    HARD_DROP_POINTS,
                    self.now,
                ));
            }
            Action::Hold if self.can_hold => self.hold(falling),
            Action::Left | Action::Right | Action::HardDrop | Action::Hold => {}
        }
    }

    fn release(&mut self, action: Action) {
        if let Some(side) = action.side() {
            self.shift.release(side, self.now, &self.handling);
        } else if action == Action::SoftDrop {
            (self.down_due, self.is_soft_dropping) = (None, false);
        }
    }

    fn turn(&mut self, falling: Falling, turn: Turn) {
        if let Some((turned, kick)) = kicks::turn(falling.piece, turn, self.mode, &self.board) {
            let spin = match self.mode.feel {
                Feel::Modern => Spin::after_turn(turned, turn, kick, &self.board),
                Feel::Stepped => Spin::None,
            };
            self.state = State::Falling(falling.steered(turned, spin, self.now));
            self.shift.cut(self.now, &self.handling);
            self.report(Event::Turned);
        }
    }

    pub(super) fn shift_to(&mut self, falling: Falling, shifted: Piece) {
        if self.board.fits(shifted) {
            self.state = State::Falling(falling.steered(shifted, Spin::None, self.now));
            self.report(Event::Shifted);
        }
    }

    /// False if the piece does not fit there.
    pub(super) fn lower_to(&mut self, falling: Falling, lowered: Piece, points_a_row: u32) -> bool {
        let fits = self.board.fits(lowered);
        if fits {
            self.state = State::Falling(falling.lowered(lowered, points_a_row, self.now));
            self.report(Event::Fell);
        }
        fits
    }

    pub(super) fn step_and_repeat(&mut self, falling: Falling) {
        self.down_due = Some(self.now + self.handling.arr);
        self.step(falling);
    }

    pub(super) fn step(&mut self, falling: Falling) {
        if !self.lower_to(falling, falling.piece.moved(0, -1), 0) {
            self.lock(falling);
        }
    }
}
