//! What happens by itself as the clock runs.

use std::ops::Range;

use super::Game;
use super::controls::SOFT_DROP_POINTS;
use super::falling::Falling;
use crate::blocks::event::Ending;
use crate::blocks::repeat::Side;
use crate::blocks::rules::{Feel, Gravity};
use crate::time::Micros;

/// In the order that they run within one instant.
#[derive(Clone, Copy, PartialEq)]
enum Timer {
    Shift(Side),
    Down,
    Gravity,
    Lock,
    TimeLimit,
}

impl Game {
    /// When the game next changes by itself.
    pub(crate) fn next_due(&self) -> Option<Micros> {
        self.next_timer().map(|(due, ..)| due)
    }

    /// Runs all that is due up to and including `time`. The clock never goes back.
    pub(crate) fn advance_to(&mut self, time: Micros) {
        let time = time.max(self.now);
        while let Some((due, timer, falling)) = self.next_timer().filter(|&(due, ..)| due <= time) {
            self.run(due, timer, falling);
        }
        if self.ending().is_none() {
            self.now = time;
            self.shift.skip_to(time + 1, &self.handling);
            self.skip_gravity_to(time + 1);
        }
    }

    /// Runs the clock to the next gravity step or lock, if one is coming.
    pub(crate) fn tick(&mut self) {
        if self.fall_interval().is_none() {
            return;
        }
        while let Some((due, timer, falling)) = self.next_timer() {
            self.run(due, timer, falling);
            if matches!(timer, Timer::Gravity | Timer::Lock) {
                break;
            }
        }
        self.advance_to(self.now);
    }

    /// From when to when the piece is drawn sliding down into its row. It is drawn still where
    /// the slide would take it through a settled cell.
    pub(crate) fn glide(&self) -> Option<Range<Micros>> {
        let above = self.piece().filter(|_| self.mode.glides)?.moved(0, 1);
        let is_clear = above.cells().into_iter().all(|cell| self.board.block(cell).is_none());
        is_clear.then_some(self.gravity_from..self.gravity_from + self.fall_interval()?)
    }

    /// The time a row without a soft drop. `None` is no gravity, and 0 an instant fall.
    pub(super) fn gravity_interval(&self) -> Option<Micros> {
        self.mode.gravity.interval(self.timer_steps, self.level)
    }

    fn fall_interval(&self) -> Option<Micros> {
        if !self.is_soft_dropping {
            return self.gravity_interval();
        }
        let interval = self.gravity_interval().unwrap_or(Gravity::LEVEL_ONE);
        Some(self.handling.sdf.map_or(0, |factor| interval / Micros::from(factor)))
    }

    /// A repeat or a fall that is blocked is not due: it waits for something else to change.
    fn next_timer(&self) -> Option<(Micros, Timer, Falling)> {
        let falling = self.falling()?;
        let can_move = |dx, dy| self.board.fits(falling.piece.moved(dx, dy));
        let shift = self.shift.next().filter(|&(side, _)| can_move(side as i8, 0));
        let descent = if self.mode.feel == Feel::Stepped || can_move(0, -1) {
            self.fall_interval().map(|interval| (self.gravity_from + interval, Timer::Gravity))
        } else {
            self.gravity_interval().map(|_| (falling.lock_due(), Timer::Lock))
        };
        let timers = [
            shift.map(|(side, due)| (due, Timer::Shift(side))),
            self.down_due.map(|due| (due, Timer::Down)),
            descent,
            self.mode.goal.time_limit().map(|limit| (limit, Timer::TimeLimit)),
        ];
        let pending =
            timers.into_iter().flatten().map(|(due, timer)| (due.max(self.now), timer, falling));
        pending.min_by_key(|&(due, ..)| due)
    }

    fn run(&mut self, time: Micros, timer: Timer, falling: Falling) {
        self.now = time;
        // Auto-repeat has now had its turn at this instant, but gravity may not have.
        self.shift.skip_to(time + 1, &self.handling);
        self.skip_gravity_to(time);
        match timer {
            Timer::Shift(side) if self.handling.arr == 0 => {
                self.shift_to(falling, self.board.slide(falling.piece, side as i8, 0));
            }
            Timer::Shift(side) => self.shift_to(falling, falling.piece.moved(side as i8, 0)),
            Timer::Down => self.step_and_repeat(falling),
            Timer::Gravity => self.fall(falling),
            Timer::Lock => {
                self.guarded_until = time + self.handling.guard;
                self.lock(falling);
            }
            Timer::TimeLimit => self.end(Ending::TimeUp),
        }
    }

    fn fall(&mut self, falling: Falling) {
        self.gravity_from = self.now;
        self.timer_steps += 1;
        if self.mode.feel == Feel::Stepped {
            return self.step(falling);
        }
        let is_instant = self.fall_interval() == Some(0);
        let lowered =
            if is_instant { self.board.landing(falling.piece) } else { falling.piece.moved(0, -1) };
        let earns_points = self.is_soft_dropping && self.gravity_interval() != Some(0);
        self.lower_to(falling, lowered, if earns_points { SOFT_DROP_POINTS } else { 0 });
    }

    /// Passes over the steps before `time` that a resting piece could not make, keeping the rhythm,
    /// so that no input holds gravity back.
    fn skip_gravity_to(&mut self, time: Micros) {
        match self.fall_interval() {
            Some(interval @ 1..) => {
                self.gravity_from +=
                    time.saturating_sub(self.gravity_from + interval).next_multiple_of(interval);
            }
            _ => self.gravity_from = self.now,
        }
    }
}
