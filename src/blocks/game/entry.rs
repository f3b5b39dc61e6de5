//! How a piece comes into play.

use super::falling::Falling;
use super::{Game, State};
use crate::blocks::action::Action;
use crate::blocks::event::{Ending, Event, Lock};
use crate::blocks::piece::{Dealt, Piece};
use crate::blocks::play_kind::PlayKind;
use crate::blocks::rules::TopOut;
use crate::blocks::rules::controls::EarlyKeys;
use crate::blocks::rules::rotation::Turn;
use crate::blocks::rules::timing::LockReset;

impl Game {
    /// Begins whatever delay follows a lock, or else the next turn.
    pub(super) fn await_next_piece(&mut self, lock: &Lock) {
        let delays = self.rules.delays;
        let entry = delays.entry_after(lock.piece.bottom());
        if lock.clear.rows > 0 && delays.clear > 0 {
            let until = self.now + delays.clear;
            self.state = State::Clearing { rows: lock.cleared, until, entry };
        } else if entry > 0 {
            self.state = State::Entering { until: self.now + entry };
        } else {
            self.begin_turn(&[]);
        }
    }

    pub(super) fn end_delay(&mut self) {
        self.report(Event::DelayEnded);
        if let State::Clearing { entry: entry @ 1.., .. } = self.state {
            self.state = State::Entering { until: self.now + entry };
            return;
        }
        let early_keys = match self.rules.controls.style.early_keys {
            EarlyKeys::Held => self.early_keys.clone(),
            _ => std::mem::take(&mut self.early_keys),
        };
        self.begin_turn(&early_keys);
    }

    pub(super) fn begin_turn(&mut self, early_keys: &[Action]) {
        if !self.floor.top_up(&mut self.board, &self.rules) {
            return self.end(Ending::TopOut);
        }
        if self.stats.pieces > 0 {
            self.level = self.rules.gravity.level_at_entry(self.level);
        }
        if self.rules.controls.style.keeps_charge {
            self.shift.restore_charge(self.now, &self.handling);
        }
        let mut dealt = self.dealer.deal();
        if early_keys.contains(&Action::Hold) {
            dealt = self.swap_with_hold(dealt);
        }
        self.spawn_turned(dealt, early_keys.iter().rev().find_map(|&key| Turn::of(key)));
    }

    pub(super) fn hold(&mut self, falling: Falling) {
        let dealt = self.swap_with_hold(Dealt::upright(falling.piece.kind));
        self.score += self.rules.scoring.for_drops(falling.drop_points);
        self.spawn(dealt);
    }

    pub(super) fn spawn(&mut self, dealt: Dealt) {
        self.spawn_turned(dealt, None);
    }

    fn swap_with_hold(&mut self, outgoing: Dealt) -> Dealt {
        let incoming = self.held().unwrap_or_else(|| self.dealer.deal());
        (self.held, self.can_hold) = (Some(outgoing.kind), false);
        self.report(Event::Held);
        incoming
    }

    /// A turn as the piece appears has no kicks, and is left out if it does not fit.
    fn spawn_turned(&mut self, dealt: Dealt, turn: Option<Turn>) {
        self.spawned = dealt;
        let rotation = self.rules.rotation;
        let unturned = self.rules.new_piece(dealt);
        let turned = turn.map(|turn| unturned.turned(turn as u8, rotation.shapes));
        let placed = turned.filter(|&it| self.board.fits(it)).or_else(|| self.room_for(unturned));
        let mut piece = placed.unwrap_or(unturned);
        if rotation.enters_above && !self.rests(piece) {
            piece = piece.moved(0, -1);
        }
        if self.rules.gravity.restarts_with_each_piece() {
            self.gravity_from = self.now;
        }
        // Or one press would run on, and lock piece after piece.
        self.is_soft_dropping &= self.rules.locking.reset != LockReset::NoDelay;
        self.shift.cut(self.now, &self.handling);
        self.put_in_play(Falling::new(piece, self.now));
        if placed.is_none() && self.kind != PlayKind::Imported {
            self.end(Ending::BlockOut);
        }
    }

    fn room_for(&self, piece: Piece) -> Option<Piece> {
        let may_rise = self.kind == PlayKind::Imported
            || self.rules.field.top_out == TopOut::Lenient && self.streaks.clears_in_a_row > 0;
        let most = if may_rise { self.rules.field.headroom() as i8 } else { 0 };
        (0..=most).map(|rows| piece.moved(0, rows)).find(|&raised| self.board.fits(raised))
    }
}
