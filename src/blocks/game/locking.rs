//! How a piece's turn ends, and with it perhaps the game.

use super::falling::Falling;
use super::{Game, State};
use crate::blocks::event::{Ending, Event, Lock};
use crate::blocks::piece::Dealt;
use crate::blocks::rules::TopOut;
use crate::blocks::rules::attack::{Attack, Landing};
use crate::blocks::rules::goal::GoalKind;
use crate::blocks::rules::gravity::{Curve, MASTER_TOP_LEVEL};
use crate::blocks::rules::scoring::Circumstances;

impl Game {
    pub(super) fn lock(&mut self, falling: Falling) {
        let piece = falling.piece;
        // Under instant gravity a piece must climb the stack, which takes other presses.
        let is_judged = self.rules.judges_finesse() && self.gravity_interval() != Some(0);
        let is_fault =
            is_judged && self.judge.is_fault(piece, falling.presses, &self.rules, &self.board);
        if is_fault && self.trains_finesse {
            self.report(Event::GivenBack(piece));
            return self.spawn(Dealt::upright(piece.kind));
        }
        let (lock, level) = self.settle(falling, is_fault, None);
        (self.can_hold, self.down_due) = (true, None);
        self.keep_charge();
        let goal = self.rules.goal;
        if goal.kind == GoalKind::ScoreToTopLevel && level == MASTER_TOP_LEVEL {
            self.raise_level(level);
            self.end(Ending::Finished);
        } else if self.lines_left() == Some(0) || goal.pieces() == Some(self.stats.pieces) {
            self.end(Ending::Finished);
        } else if let Some(ending) = self.loss_by(&lock) {
            self.end(ending);
        } else if lock.clear.rows == 0 && !self.take_garbage() {
            self.end(Ending::TopOut);
        } else {
            self.raise_level(level);
            self.await_next_piece(&lock);
        }
        self.mark_turn(None);
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.score = self.score();
        self.state = State::Over(ending);
        self.release_all();
        self.report(Event::Ended(ending));
    }

    /// Makes the piece part of the board and scores it. Also gives the level that it earns.
    pub(super) fn settle(
        &mut self,
        falling: Falling,
        is_fault: bool,
        known_attack: Option<u32>,
    ) -> (Lock, u32) {
        let Falling { piece, spin, drop_points, hard_drop, .. } = falling;
        self.board.place(piece);
        let clears_garbage = self.board.full_rows().iter().any(|y| self.board.has_grey_in_row(y));
        let cleared = self.board.clear_full_rows();
        let (rows, leaves_nothing) = (cleared.count(), self.board.stack_height() == 0);
        let (landing, boost) =
            (Landing { rows, spin, leaves_nothing, clears_garbage }, self.boost());
        let mut clear = self.rules.attack.judge(landing, &mut self.streaks, boost);
        clear.attack = known_attack.map_or(clear.attack, Attack::of);
        let lines = self.lines() + u32::from(rows);
        let circumstances = Circumstances {
            level_before: self.level,
            level_after: self.rules.gravity.level_after_clear(self.level, rows, lines),
            drop_points,
            combo_rows: self.stats.combo_rows + u32::from(rows),
        };
        let scoring = self.rules.scoring;
        self.score += scoring.for_drops(drop_points) + scoring.for_clear(clear, circumstances);
        let uncancelled = self.send(clear.attack);
        let sent = if self.rules.goal.is_duel() { uncancelled } else { 0 };
        let dug = self.floor.dig(cleared);
        self.goal_lines += if self.rules.goal.is_dig() { dug } else { rows.into() };
        // Its drop points are in the score now, and must not be added again should the game end.
        self.state = State::Entering { until: self.now };
        let (time, progress) = (self.now, self.progress());
        let lock =
            Lock { time, piece, cleared, clear, hard_drop, uncancelled, sent, is_fault, progress };
        self.report(Event::Locked(lock));
        (lock, circumstances.level_after)
    }

    /// Gives the lines that have cancelled nothing.
    fn send(&mut self, attack: Attack) -> u32 {
        let is_opening = self.stats.pieces < self.rules.attack.opening_pieces;
        let share = u64::from(self.rules.garbage.backfire);
        // Of all that was sent, so that rounding loses nothing.
        let backfired = |game: &Self| u64::from(game.incoming.sent()) * share / 100;
        let (before, mut sent) = (backfired(self), 0);
        for lines in attack.parts() {
            let left = self.incoming.cancel(lines, is_opening);
            if left > 0 && self.rules.goal.is_duel() {
                self.outgoing.push(left);
            }
            sent += left;
        }
        self.receive(&[(backfired(self) - before) as u32]);
        sent
    }

    fn loss_by(&self, lock: &Lock) -> Option<Ending> {
        let field = self.rules.field;
        match field.top_out {
            TopOut::Strict if lock.clear.rows == 0 && lock.piece.bottom() >= field.height as i8 => {
                Some(Ending::LockOut)
            }
            TopOut::Ceiling(rows) if self.board.stack_height() > field.height - rows => {
                Some(Ending::Overflow)
            }
            _ => None,
        }
    }

    /// False if it pushed a cell off the top.
    fn take_garbage(&mut self) -> bool {
        let risen = self.incoming.rise(self.now, &mut self.board, self.rules.garbage);
        if risen != Some(0) {
            self.floor.add(risen.unwrap_or(0));
            self.report(Event::GarbageRose);
        }
        risen.is_some()
    }

    /// Where every row is a level, only a new hundred is news.
    fn raise_level(&mut self, level: u32) {
        let before = std::mem::replace(&mut self.level, level);
        let section = |level| if level == MASTER_TOP_LEVEL { 10 } else { level / 100 };
        if self.rules.gravity.curve != Curve::Master {
            if level > before {
                self.report(Event::LevelRose);
            }
        } else if section(level) > section(before) {
            self.sections.0.push((self.now, self.score));
            self.report(Event::LevelRose);
        }
    }
}
