//! Turns the page's time into a game's, and says when the page must wake for it.
//!
//! Stamps are milliseconds on the scale of `performance.now()` and `Event.timeStamp`.

use crate::time::{self, Micros, Timing};

/// After a longer silence the player cannot have been playing.
const STALL_MS: f64 = 1000.0;
/// The longest sleep, so that a sleep is never mistaken for a stall.
const HEARTBEAT_MS: f64 = 250.0;
/// A timer this late means a busy page, where earlier key presses may still be queued.
/// In Low Power Mode, iOS has every timer up to 30 ms late.
const LATE_MS: f64 = 40.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Now {
    pub(crate) stamp: f64,
    /// When the event behind the message happened, which on a busy page is a while ago.
    pub(crate) event_stamp: f64,
    /// Milliseconds since 1970. Only this is sure to go on while the machine sleeps.
    pub(crate) date: f64,
}

impl Now {
    /// Some browsers stamp events with 0, or by another clock.
    pub(crate) fn checked(self) -> Self {
        let is_sound = self.event_stamp > 0.0 && self.event_stamp <= self.stamp;
        if is_sound { self } else { Self { event_stamp: self.stamp, ..self } }
    }
}

#[derive(Default)]
pub(crate) struct Clock {
    timing: Timing,
    last_read: Now,
    /// The stamp by which it wants to be read again.
    alarm: Option<f64>,
    is_shared: bool,
}

impl Clock {
    /// One that is at game time `time` at `stamp`.
    pub(crate) fn start(time: Micros, stamp: f64, rate: f64, now: Now) -> Self {
        let timing = Timing { origin: stamp.round() - (time::to_ms(time) / rate).ceil(), rate };
        Self { timing, last_read: now, alarm: None, is_shared: false }
    }

    /// One that others play by too, so that it stops for nothing.
    pub(crate) fn shared(origin: f64, now: Now) -> Self {
        Self { is_shared: true, ..Self::start(0, origin, 1.0, now) }
    }

    pub(crate) fn timing(&self) -> Timing {
        self.timing
    }

    pub(crate) fn alarm(&self) -> Option<f64> {
        self.alarm
    }

    /// Says whether one was set.
    pub(crate) fn clear_alarm(&mut self) -> bool {
        self.alarm.take().is_some()
    }

    /// The game time of `stamp`, in whole milliseconds. `None` if the page has been stalled.
    pub(crate) fn read(&mut self, stamp: f64, now: Now) -> Option<Micros> {
        let then = std::mem::replace(&mut self.last_read, now);
        let silence = (now.stamp - then.stamp).max(now.date - then.date);
        let elapsed = stamp.min(now.stamp).round() - self.timing.origin;
        (silence <= STALL_MS || self.is_shared).then(|| time::from_ms(elapsed * self.timing.rate))
    }

    /// Leaves the time since the last reading out of the game, and says how long that was.
    pub(crate) fn skip_to(&mut self, now: Now) -> f64 {
        if self.is_shared {
            return 0.0;
        }
        let skipped = (now.stamp - std::mem::replace(&mut self.last_read, now).stamp).round();
        self.timing.origin += skipped;
        skipped
    }

    /// Makes sure of a wake by game time `time`.
    pub(crate) fn wake_by(&mut self, time: Micros) {
        self.wake_at(self.timing.origin + (time::to_ms(time) / self.timing.rate).ceil());
    }

    /// An earlier alarm is left alone, which is cheaper than setting the timer for every key.
    pub(crate) fn wake_at(&mut self, stamp: f64) {
        let stamp = stamp.min(self.last_read.stamp + HEARTBEAT_MS);
        self.alarm = Some(self.alarm.map_or(stamp, |alarm| alarm.min(stamp)));
    }
}

/// The page's one timer.
#[derive(Default)]
pub(crate) struct Timer {
    set_for: Option<f64>,
    is_second_call: bool,
}

impl Timer {
    /// Says whether that is a change.
    pub(crate) fn set(&mut self, alarm: Option<f64>) -> bool {
        let is_change = self.set_for != alarm;
        if is_change {
            *self = Self { set_for: alarm, is_second_call: false };
        }
        is_change
    }

    /// Called as it rings. False if it is late and should ring once more, so that queued inputs
    /// are applied at their own times before the clock moves past them.
    pub(crate) fn accept(&mut self, now: Now) -> bool {
        let is_late = self.set_for.is_some_and(|stamp| now.stamp - stamp > LATE_MS);
        if is_late && !self.is_second_call {
            self.is_second_call = true;
            return false;
        }
        *self = Self::default();
        true
    }
}
