//! The room's clock, as far as a client can know it.

use std::collections::VecDeque;

use crate::time::{MS, Micros};

/// Few enough that a clock which runs fast gains little on the oldest.
const READINGS: usize = 5;
/// A board's clock is left alone for less than this.
const TOLERANCE: u64 = 40 * MS;

/// It goes by the least delayed of the latest readings. So it is behind by that delay, which costs a
/// player nothing, and not ahead.
#[derive(Default)]
pub(super) struct RoomClock {
    /// Each is how far the client's clock was ahead as a reading arrived.
    readings: VecDeque<i64>,
    offset: i64,
}

impl RoomClock {
    pub(super) fn read(&mut self, room_time: Micros, now: Micros) {
        self.readings.push_front(now.wrapping_sub(room_time) as i64);
        self.readings.truncate(READINGS);
        let best = self.readings.iter().copied().min().unwrap_or_default();
        if best.abs_diff(self.offset) > TOLERANCE {
            self.offset = best;
        }
    }

    /// On the client's clock, which may have begun later.
    pub(super) fn local(&self, room_time: Micros) -> i64 {
        (room_time as i64).wrapping_add(self.offset)
    }
}
