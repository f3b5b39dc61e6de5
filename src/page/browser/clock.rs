//! Turns the browser's time into a game's, and wakes the page when the game needs it.
//!
//! Stamps are milliseconds on the scale of `performance.now()` and `Event.timeStamp`.

use js_sys::{Date, Function};
use wasm_bindgen::prelude::*;
use web_sys::Performance;

use super::dom;
use crate::time::{self, Micros};

/// After a longer silence the player cannot have been playing.
const STALL_MS: f64 = 1000.0;
/// The longest sleep, so that a sleep is never mistaken for a stall.
const HEARTBEAT_MS: f64 = 250.0;
/// A timer this late means a busy page, where earlier key presses may still be queued.
const LATE_MS: f64 = 20.0;

pub(crate) struct Clock {
    performance: Performance,
    on_wake: Function,
    timing: Timing,
    /// When the page last ran, by `performance.now()` and by the date: only the date is sure to
    /// go on while the machine sleeps.
    last_seen: (f64, f64),
    alarm: Option<Alarm>,
}

/// How game time follows the page's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Timing {
    /// The stamp of game time 0.
    pub(crate) origin: f64,
    pub(crate) rate: f64,
}

impl Drop for Clock {
    fn drop(&mut self) {
        self.stop();
    }
}

struct Alarm {
    id: JsValue,
    stamp: f64,
    is_second_call: bool,
}

impl Clock {
    pub(crate) fn new(on_wake: fn()) -> Self {
        Self {
            performance: dom::window().performance().expect("a performance clock"),
            on_wake: dom::callback(Box::new(move |_| on_wake())),
            timing: Timing { origin: 0.0, rate: 1.0 },
            last_seen: (0.0, 0.0),
            alarm: None,
        }
    }

    pub(crate) fn now(&self) -> f64 {
        self.performance.now()
    }

    pub(crate) fn timing(&self) -> Timing {
        self.timing
    }

    /// Runs on from game time `time`, as of `stamp`.
    pub(crate) fn start(&mut self, time: Micros, stamp: f64) {
        self.start_at_rate(time, stamp, 1.0);
    }

    pub(crate) fn start_at_rate(&mut self, time: Micros, stamp: f64, rate: f64) {
        self.last_seen = (self.now(), Date::now());
        self.timing = Timing { origin: stamp.round() - (time::to_ms(time) / rate).ceil(), rate };
    }

    pub(crate) fn stop(&mut self) {
        if let Some(alarm) = self.alarm.take() {
            clear_timeout(&alarm.id);
        }
    }

    /// The game time of `stamp`, in whole milliseconds. `None` if the page has been stalled.
    pub(crate) fn read(&mut self, stamp: f64) -> Option<Micros> {
        let (now, date) = (self.now(), Date::now());
        let (then, date_then) = std::mem::replace(&mut self.last_seen, (now, date));
        let silence = (now - then).max(date - date_then);
        (silence <= STALL_MS).then(|| {
            time::from_ms((stamp.min(now).round() - self.timing.origin) * self.timing.rate)
        })
    }

    /// Makes sure of a wake by game time `time`. An earlier alarm is left alone, which is cheaper
    /// than setting one for every key.
    pub(crate) fn wake_by(&mut self, time: Micros) {
        self.wake_at(self.timing.origin + (time::to_ms(time) / self.timing.rate).ceil());
    }

    pub(crate) fn wake_at(&mut self, stamp: f64) {
        let stamp = stamp.min(self.last_seen.0 + HEARTBEAT_MS);
        if self.alarm.as_ref().is_none_or(|alarm| stamp < alarm.stamp) {
            self.set_alarm(stamp, false);
        }
    }

    /// Answers the alarm with the present stamp. A late alarm rings once more instead, so that
    /// queued inputs are applied at their own times before the clock moves past them.
    pub(crate) fn answer_alarm(&mut self) -> Option<f64> {
        let (alarm, now) = (self.alarm.take()?, self.now());
        if now - alarm.stamp > LATE_MS && !alarm.is_second_call {
            self.set_alarm(now + 1.0, true);
            return None;
        }
        Some(now)
    }

    fn set_alarm(&mut self, stamp: f64, is_second_call: bool) {
        self.stop();
        let id = set_timeout(&self.on_wake, (stamp - self.now()).ceil());
        self.alarm = Some(Alarm { id, stamp, is_second_call });
    }
}

// web-sys cuts the handle to 32 bits, which breaks where timers are wrapped or faked.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, delay_ms: f64) -> JsValue;

    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(id: &JsValue);
}
