//! When a piece locks, and how long the next one takes to come.

use crate::time::{Micros, SECOND};

const MOST_RESETS: u32 = 15;
/// An entry delay grows with the height of the lock in this many steps, of four rows each.
const HEIGHT_STEPS: Micros = 4;

pub(crate) const fn retro_frames(count: Micros) -> Micros {
    count * 16_639
}

pub(crate) const fn master_frames(count: Micros) -> Micros {
    (count * SECOND + 30) / 60
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Locking {
    pub(crate) reset: LockReset,
    pub(crate) delay: Micros,
}

/// What starts the lock delay afresh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LockReset {
    /// Any move, up to 15 times at each new depth.
    Moving,
    Falling,
    /// There is no delay: a step down that fails locks.
    NoDelay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Delays {
    /// From a lock in the lowest two rows to the next piece.
    pub(crate) entry: Micros,
    /// What each four rows higher add.
    pub(crate) by_height: Micros,
    /// What a clear adds.
    pub(crate) clear: Micros,
}

impl Locking {
    pub(crate) fn delay_after(self, resets: u32) -> Micros {
        if self.reset == LockReset::Moving && resets >= MOST_RESETS { 0 } else { self.delay }
    }
}

impl Delays {
    pub(crate) const NONE: Self = Self { entry: 0, by_height: 0, clear: 0 };

    /// `bottom` is the y of the locked piece's lowest cell.
    pub(crate) fn entry_after(self, bottom: i8) -> Micros {
        self.entry + self.by_height * ((bottom as Micros + 2) / 4).min(HEIGHT_STEPS)
    }
}
