//! How one piece's turn ends and the next begins.

use super::falling::Falling;
use super::{Game, State};
use crate::blocks::event::{Ending, Event, Lock};
use crate::blocks::piece::{Dealt, Piece};
use crate::blocks::rules::{Feel, Goal, Gravity};

const LINES_A_LEVEL: u32 = 10;

impl Game {
    pub(super) fn begin_turn(&mut self) {
        if self.garbage.top_up(&mut self.board) {
            let dealt = self.dealer.deal();
            self.spawn(dealt);
        } else {
            self.end(Ending::TopOut);
        }
    }

    pub(super) fn hold(&mut self, falling: Falling) {
        let incoming = self.held().unwrap_or_else(|| self.dealer.deal());
        (self.held, self.can_hold) = (Some(falling.piece.kind), false);
        self.score += self.mode.scoring.for_drops(falling.drop_points);
        self.report(Event::Held);
        self.spawn(incoming);
    }

    pub(super) fn lock(&mut self, falling: Falling) {
        let piece = falling.piece;
        // Under instant gravity a piece must climb the stack, which takes other presses.
        let is_judged = self.mode.feel == Feel::Modern && self.gravity_interval() != Some(0);
        let is_fault =
            is_judged && self.judge.is_fault(piece, falling.presses, self.mode, &self.board);
        if is_fault && self.trains_finesse {
            self.report(Event::GivenBack(piece));
            return self.spawn(Dealt::upright(piece.kind));
        }
        let rows = self.settle(falling, is_fault);
        self.can_hold = true;
        if self.lines_left() == Some(0) {
            self.end(Ending::Finished);
        } else if rows == 0 && piece.bottom() >= self.mode.height as i8 {
            self.end(Ending::LockOut);
        } else if self.board.stack_height() > self.board.height() - self.mode.fatal_rows {
            self.end(Ending::Overflow);
        } else if rows == 0 && !self.take_garbage() {
            self.end(Ending::TopOut);
        } else {
            self.raise_level();
            self.begin_turn();
        }
        self.mark_turn(None);
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.score = self.score();
        self.state = State::Over(ending);
        self.release_all();
        self.report(Event::Ended(ending));
    }

    /// Makes the piece part of the board and scores it. Returns the rows cleared.
    fn settle(&mut self, falling: Falling, is_fault: bool) -> u8 {
        let Falling { piece, spin, drop_points, .. } = falling;
        self.board.place(piece);
        let cleared = self.board.clear_full_rows();
        let clear = self.chain.extend(cleared.count(), spin, self.board.stack_height() == 0);
        self.score += self.mode.scoring.for_drops(drop_points)
            + self.mode.scoring.for_clear(clear, self.level);
        self.sent += self.incoming.cancel(clear.attack().into());
        self.goal_lines += match self.mode.goal {
            Goal::RaceGarbage(_) => self.garbage.dig(cleared),
            _ => clear.rows.into(),
        };
        // Its drop points are in the score now, and must not be added again should the game end.
        self.state = State::Falling(Falling::new(piece, self.now));
        self.down_due = None;
        let (time, progress) = (self.now, self.progress());
        self.report(Event::Locked(Lock { time, piece, cleared, clear, is_fault, progress }));
        clear.rows
    }

    /// False if it pushed a cell off the top.
    fn take_garbage(&mut self) -> bool {
        let risen = self.incoming.rise(self.now, &mut self.board);
        if risen != Some(0) {
            self.report(Event::GarbageRose);
        }
        risen.is_some()
    }

    fn raise_level(&mut self) {
        let earned = 1 + self.lines() / LINES_A_LEVEL;
        if self.mode.gravity == Gravity::Rising && earned > self.level {
            self.level = earned;
            self.report(Event::LevelRose);
        }
    }

    pub(super) fn spawn(&mut self, dealt: Dealt) {
        self.spawned = dealt;
        let mut piece = Piece::new(dealt, self.mode.spawn, self.mode.shapes);
        let fits = self.board.fits(piece);
        if self.mode.feel == Feel::Modern {
            piece =
                Some(piece.moved(0, -1)).filter(|&lower| self.board.fits(lower)).unwrap_or(piece);
            self.gravity_from = self.now;
            self.shift.cut(self.now, &self.handling);
        }
        self.state = State::Falling(Falling::new(piece, self.now));
        if !fits {
            self.end(Ending::BlockOut);
        }
    }
}
