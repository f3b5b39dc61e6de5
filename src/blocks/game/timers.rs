//! What happens by itself as the clock runs.

use std::ops::Range;

use super::controls::SOFT_DROP_POINTS;
use super::falling::Falling;
use super::{Game, State};
use crate::blocks::event::{Ending, Event};
use crate::blocks::repeat::Side;
use crate::blocks::rules::controls::SoftDrop;
use crate::blocks::rules::gravity::{Curve, ESCALATES_FROM};
use crate::blocks::rules::timing::LockReset;
use crate::time::{Micros, SECOND};

/// In the order that they run within one instant.
#[derive(Clone, Copy, PartialEq)]
enum Timer {
    Delay,
    Shift(Side),
    Down,
    Gravity,
    Lock,
    Garbage,
    Escalation,
    TimeLimit,
}

impl Game {
    /// When the game, or the ripeness of its garbage, next changes by itself.
    pub(crate) fn next_due(&self) -> Option<Micros> {
        let ripens =
            if self.ending().is_none() { self.incoming.ripens_after(self.now) } else { None };
        [self.next_timer().map(|(due, _)| due), ripens].into_iter().flatten().min()
    }

    /// Runs all that is due up to and including `time`. The clock never goes back.
    pub(crate) fn advance_to(&mut self, time: Micros) {
        self.advance_within(time, u64::MAX);
    }

    /// Is interrupted after so many timers. It must then be advanced before it gets an input.
    pub(crate) fn advance_within(&mut self, time: Micros, mut most_timers: u64) {
        let time = time.max(self.now);
        self.is_interrupted = false;
        while let Some((due, timer)) = self.next_timer().filter(|&(due, _)| due <= time) {
            if most_timers == 0 {
                self.is_interrupted = true;
                return;
            }
            most_timers -= 1;
            self.run(due, timer);
        }
        if self.ending().is_none() {
            self.now = time;
            self.skip_repeats_to(time + 1);
            self.skip_gravity_to(time + 1);
        }
    }

    /// Runs the clock to the next gravity step, lock or new piece, if one is coming.
    pub(crate) fn tick(&mut self) {
        let turn = |game: &Self| (game.stats.pieces, game.falling().is_some());
        let before = turn(self);
        while let Some((due, timer)) = self.next_timer()
            && (self.fall_interval().is_some() || self.falling().is_none())
        {
            self.run(due, timer);
            if matches!(timer, Timer::Gravity | Timer::Lock) || turn(self) != before {
                break;
            }
        }
        self.advance_to(self.now);
    }

    /// From when to when the piece could be drawn sliding down into its row. `None` where the
    /// slide would take it through a settled cell.
    pub(crate) fn glide(&self) -> Option<Range<Micros>> {
        let above = self.piece()?.moved(0, 1);
        let is_clear = above.cells().into_iter().all(|cell| self.board.block(cell).is_none());
        is_clear.then_some(self.gravity_from..self.gravity_from + self.fall_interval()?)
    }

    /// From when to when the lock delay runs, while the piece rests and will lock by itself.
    pub(crate) fn lock_delay(&self) -> Option<Range<Micros>> {
        let (due, timer) = self.descent(self.falling()?)?;
        (timer == Timer::Lock).then(|| due.saturating_sub(self.rules.locking.delay)..due)
    }

    /// The time a row without a soft drop. `None` is no gravity, and 0 an instant fall.
    pub(super) fn gravity_interval(&self) -> Option<Micros> {
        self.rules.gravity.interval(self.level, self.timer_steps, self.escalations)
    }

    fn fall_interval(&self) -> Option<Micros> {
        let usual = self.gravity_interval();
        if !self.is_soft_dropping {
            return usual;
        }
        let usual = usual.unwrap_or(SECOND);
        Some(match self.rules.controls.style.soft_drop {
            SoftDrop::Every(interval) | SoftDrop::EveryAndLocks(interval) => usual.min(interval),
            _ => self.handling.sdf.map_or(0, |factor| usual / Micros::from(factor)),
        })
    }

    /// A repeat or a fall that is blocked is not due: it waits for something else to change.
    fn next_timer(&self) -> Option<(Micros, Timer)> {
        let (first, descent, garbage) = match self.state {
            State::Over(_) => return None,
            State::Clearing { until, .. } | State::Entering { until } => {
                (Some((until, Timer::Delay)), None, None)
            }
            State::Falling(falling) => {
                let can_shift = |side: Side| self.board.fits(falling.piece.moved(side as i8, 0));
                let shift = self.shift.next().filter(|&(side, _)| can_shift(side));
                let shift = shift.map(|(side, due)| (due, Timer::Shift(side)));
                (shift, self.descent(falling), self.floor.next_due())
            }
        };
        let timers = [
            first,
            self.down_due.map(|due| (due, Timer::Down)),
            descent,
            garbage.map(|due| (due, Timer::Garbage)),
            self.next_escalation().map(|due| (due, Timer::Escalation)),
            self.rules.goal.time_limit().map(|limit| (limit, Timer::TimeLimit)),
        ];
        let pending = timers.into_iter().flatten().map(|(due, timer)| (due.max(self.now), timer));
        pending.min_by_key(|&(due, _)| due)
    }

    fn descent(&self, falling: Falling) -> Option<(Micros, Timer)> {
        let (locking, soft_drop) = (self.rules.locking, self.rules.controls.style.soft_drop);
        if locking.reset == LockReset::NoDelay || !self.rests(falling.piece) {
            self.fall_interval().map(|interval| (self.gravity_from + interval, Timer::Gravity))
        } else if self.is_soft_dropping && matches!(soft_drop, SoftDrop::EveryAndLocks(_)) {
            Some((self.now, Timer::Lock))
        } else if self.gravity_interval().is_some() || !self.rules.controls.has_hard_drop {
            Some((falling.lock_due(locking), Timer::Lock))
        } else {
            None
        }
    }

    fn next_escalation(&self) -> Option<Micros> {
        let can_grow = self.rules.escalates
            && self.rules.gravity.curve == Curve::Steady
            && self.gravity_interval() != Some(0);
        can_grow.then(|| ESCALATES_FROM + Micros::from(self.escalations + 1) * SECOND)
    }

    fn run(&mut self, time: Micros, timer: Timer) {
        self.now = time;
        // Auto-repeat has now had its turn at this instant, but gravity may not have.
        self.skip_repeats_to(time + 1);
        self.skip_gravity_to(time);
        match (timer, self.falling()) {
            (Timer::Escalation, _) => self.escalations += 1,
            (Timer::TimeLimit, _) => self.end(Ending::TimeUp),
            (Timer::Delay, _) | (_, None) => self.end_delay(),
            (Timer::Shift(side), Some(falling)) => self.repeat_shift(falling, side),
            (Timer::Down, Some(falling)) => self.step_and_repeat(falling),
            (Timer::Gravity, Some(falling)) => self.fall(falling),
            (Timer::Lock, Some(falling)) => {
                self.guarded_until = time + self.handling.guard;
                self.lock(falling);
            }
            (Timer::Garbage, Some(falling)) => self.raise_floor(falling),
        }
    }

    fn repeat_shift(&mut self, falling: Falling, side: Side) {
        if self.rules.controls.style.keeps_charge {
            self.shift.repeat_at(self.now + self.handling.arr);
        }
        match self.handling.arr {
            0 => self.slide_towards(falling, side),
            _ => self.shift_to(falling, falling.piece.moved(side as i8, 0)),
        }
    }

    fn fall(&mut self, falling: Falling) {
        self.gravity_from = self.now;
        self.timer_steps += 1;
        let earns_points = self.is_soft_dropping && self.gravity_interval() != Some(0);
        let points_a_row = if earns_points { SOFT_DROP_POINTS } else { 0 };
        if self.fall_interval() == Some(0) && !self.rests(falling.piece) {
            self.lower_to(falling, self.board.landing(falling.piece), points_a_row);
        } else {
            self.step(falling, points_a_row);
        }
    }

    /// The stack lifts a piece that it runs into.
    fn raise_floor(&mut self, falling: Falling) {
        let had_room = self.floor.raise_on_timer(&mut self.board, &self.rules);
        let lifted = falling.over_risen_stack((!self.board.fits(falling.piece)).into(), self.now);
        self.report(Event::GarbageRose);
        if had_room && self.board.fits(lifted.piece) {
            self.put_in_play(lifted);
        } else {
            self.end(Ending::TopOut);
        }
    }

    /// Unless a blocked repeat stays charged.
    fn skip_repeats_to(&mut self, time: Micros) {
        if !self.rules.controls.style.keeps_charge {
            self.shift.skip_to(time, &self.handling);
        }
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
