//! What each input does.

use super::falling::Falling;
use super::{Game, State};
use crate::blocks::action::Action;
use crate::blocks::event::{Ending, Event};
use crate::blocks::input::Input;
use crate::blocks::piece::Piece;
use crate::blocks::play_kind::PlayKind;
use crate::blocks::repeat::Side;
use crate::blocks::rules::controls::{EarlyKeys, SoftDrop};
use crate::blocks::rules::rotation::Turn;
use crate::blocks::rules::spins::Spin;
use crate::blocks::rules::timing::LockReset;

pub(super) const SOFT_DROP_POINTS: u32 = 1;
const HARD_DROP_POINTS: u32 = 2;

impl Game {
    /// Applies an input at the game's clock, and whatever falls due at once because of it. False
    /// if the input is one that the game, as it stands, ignores.
    pub(crate) fn apply(&mut self, input: &Input) -> bool {
        self.apply_within(input, u64::MAX)
    }

    /// See `advance_within`.
    pub(crate) fn apply_within(&mut self, input: &Input, most_timers: u64) -> bool {
        if !self.heeds(input) {
            return false;
        }
        match *input {
            Input::Press(action) => self.press(action),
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
            Input::Trainer(is_on) => (self.trains_finesse, self.was_helped) = (is_on, true),
            Input::Undo => self.undo(),
            Input::Redo => self.redo(),
            Input::Level(level) => self.set_level(level),
            Input::Edit(ref edit) => self.edit(edit),
            Input::Fact(ref fact) => self.apply_fact(fact),
            Input::Garbage(lines) if self.kind == PlayKind::Room => self.receive(&[lines]),
            Input::Garbage(lines) => {
                self.incoming.add(lines, self.now, &self.board);
                self.was_helped = true;
            }
            Input::Resign | Input::Forfeit => self.end(Ending::Resigned),
        }
        self.advance_within(self.now, most_timers);
        true
    }

    /// Whether releasing the action would change anything.
    pub(crate) fn is_holding(&self, action: Action) -> bool {
        match action.side() {
            Some(side) => self.shift.holds(side),
            None if action == Action::SoftDrop => self.is_soft_dropping || self.down_due.is_some(),
            None => {
                self.rules.controls.style.early_keys == EarlyKeys::Held
                    && self.early_keys.contains(&action)
            }
        }
    }

    fn heeds(&self, input: &Input) -> bool {
        let controls = self.rules.controls;
        match *input {
            Input::Undo => self.can_undo(),
            Input::Redo => self.can_redo(),
            Input::Level(level) => self.kind == PlayKind::Practice && level != self.level,
            Input::Edit(_) => self.kind == PlayKind::Practice,
            _ if self.ending().is_some() => false,
            Input::Fact(ref fact) => self.accepts_fact(fact),
            Input::Garbage(_) if self.kind != PlayKind::Room => {
                self.kind != PlayKind::Imported && !self.rules.goal.is_duel()
            }
            Input::Garbage(_) | Input::Resign | Input::Forfeit => self.kind == PlayKind::Room,
            Input::Trainer(_) if self.kind == PlayKind::Room => false,
            Input::Press(action) => self.rules.allows(action),
            Input::Release(action) => self.is_holding(action),
            Input::ReleaseAll => Action::ALL.into_iter().any(|action| self.is_holding(action)),
            Input::Charged(..) => controls.style.soft_drop != SoftDrop::Repeats,
            Input::Drag(_) => self.rules.counts_faults(),
            Input::Handling(handling) => controls.are_the_players() && handling != self.handling,
            Input::Trainer(is_on) => self.rules.judges_finesse() && is_on != self.trains_finesse,
        }
    }

    pub(super) fn release_all(&mut self) {
        (self.shift, self.down_due, self.is_soft_dropping, self.early_keys) = Default::default();
    }

    fn press(&mut self, action: Action) {
        self.stats.presses = self.stats.presses.saturating_add(1);
        self.note_as_down(action);
        let Some(mut falling) = self.falling() else { return };
        falling.presses = falling.presses.saturating_add(match action {
            Action::SoftDrop | Action::HardDrop | Action::SonicDrop | Action::Hold => 0,
            Action::HalfTurn => 2,
            _ => 1,
        });
        self.state = State::Falling(falling);
        let piece = falling.piece;
        match action {
            Action::Left => self.tap_towards(falling, Side::Left),
            Action::Right => self.tap_towards(falling, Side::Right),
            Action::ToLeftWall => self.slide_towards(falling, Side::Left),
            Action::ToRightWall => self.slide_towards(falling, Side::Right),
            Action::Clockwise => self.turn(falling, Turn::Clockwise),
            Action::Anticlockwise => self.turn(falling, Turn::Anticlockwise),
            Action::HalfTurn => self.turn(falling, Turn::Half),
            Action::SoftDrop if self.is_soft_dropping => {
                self.gravity_from = self.now;
                self.step(falling, SOFT_DROP_POINTS);
            }
            Action::SoftDrop => self.step_and_repeat(falling),
            Action::SonicDrop => {
                self.lower_to(falling, self.board.landing(piece), SOFT_DROP_POINTS)
            }
            Action::HardDrop if self.now >= self.guarded_until => {
                let landed = self.board.landing(piece);
                let mut dropped = falling.lowered(landed, HARD_DROP_POINTS, self.now);
                dropped.hard_drop = Some(piece.corner.y.abs_diff(landed.corner.y));
                self.lock(dropped);
            }
            Action::Hold if self.can_hold => self.hold(falling),
            Action::HardDrop | Action::Hold => {}
        }
    }

    /// What a key does by being down, whether or not there is a piece for its press.
    fn note_as_down(&mut self, action: Action) {
        let style = self.rules.controls.style;
        let is_early = match style.early_keys {
            EarlyKeys::None => false,
            EarlyKeys::PressedInDelay => self.falling().is_none(),
            EarlyKeys::Held => true,
        };
        if let Some(side) = action.side() {
            self.shift.press(side, self.now + self.handling.das);
        } else if action == Action::SoftDrop {
            self.is_soft_dropping = style.soft_drop != SoftDrop::Repeats;
        } else if is_early && (action == Action::Hold || Turn::of(action).is_some()) {
            self.early_keys.retain(|&key| key != action);
            self.early_keys.push(action);
        }
    }

    fn release(&mut self, action: Action) {
        if let Some(side) = action.side() {
            if self.falling().is_some() {
                self.keep_charge();
            }
            self.shift.release(side, self.now, &self.handling);
        } else if action == Action::SoftDrop {
            (self.down_due, self.is_soft_dropping) = (None, false);
        } else {
            self.early_keys.retain(|&key| key != action);
        }
    }

    pub(super) fn keep_charge(&mut self) {
        if self.rules.controls.style.keeps_charge {
            self.shift.keep_charge(self.now);
        }
    }

    fn turn(&mut self, falling: Falling, turn: Turn) {
        if let Some(turned) = self.rules.rotation.turn(falling.piece, turn, &self.board) {
            let spin = self.rules.spins.judge(turned, &self.board);
            self.put_in_play(falling.steered(turned.piece, spin, self.now));
            self.shift.cut(self.now, &self.handling);
            self.report(Event::Turned);
        }
    }

    fn tap_towards(&mut self, falling: Falling, side: Side) {
        let shifted = falling.piece.moved(side as i8, 0);
        if self.rules.controls.style.keeps_charge && !self.board.fits(shifted) {
            self.shift.repeat_at(self.now);
        }
        self.shift_to(falling, shifted);
    }

    pub(super) fn slide_towards(&mut self, falling: Falling, side: Side) {
        self.shift_to(falling, self.board.slide(falling.piece, side as i8, 0));
    }

    pub(super) fn shift_to(&mut self, falling: Falling, shifted: Piece) {
        if shifted != falling.piece && self.board.fits(shifted) {
            self.put_in_play(falling.steered(shifted, Spin::None, self.now));
            self.report(Event::Shifted);
        }
    }

    /// The piece must fit there.
    pub(super) fn lower_to(&mut self, falling: Falling, lowered: Piece, points_a_row: u32) {
        if lowered != falling.piece {
            self.put_in_play(falling.lowered(lowered, points_a_row, self.now));
            self.report(Event::Fell);
        }
    }

    pub(super) fn step_and_repeat(&mut self, falling: Falling) {
        self.down_due = Some(self.now + self.handling.arr);
        self.step(falling, 0);
    }

    pub(super) fn step(&mut self, falling: Falling, points_a_row: u32) {
        if !self.rests(falling.piece) {
            self.lower_to(falling, falling.piece.moved(0, -1), points_a_row);
        } else if self.rules.locking.reset == LockReset::NoDelay {
            self.lock(falling);
        }
    }

    pub(super) fn rests(&self, piece: Piece) -> bool {
        !self.board.fits(piece.moved(0, -1))
    }

    pub(super) fn put_in_play(&mut self, falling: Falling) {
        let rests = self.rests(falling.piece);
        self.state = State::Falling(if rests { falling.touched_down(self.now) } else { falling });
    }
}
