//! Auto-repeat of held Left and Right.

use crate::time::{MS, Micros};

const DELAY: Micros = 167 * MS;
pub(super) const INTERVAL: Micros = 33 * MS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left = -1,
    Right = 1,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ShiftRepeat {
    /// The later of the held sides, and when it next repeats.
    active: Option<(Side, Micros)>,
    /// The earlier one, which takes over if it is held for longer.
    waiting: Option<Side>,
}

impl ShiftRepeat {
    pub(super) fn press(&mut self, side: Side, now: Micros) {
        if let Some((earlier, _)) = self.active.filter(|&(earlier, _)| earlier != side) {
            self.waiting = Some(earlier);
        }
        self.active = Some((side, now + DELAY));
    }

    pub(super) fn release(&mut self, side: Side, now: Micros) {
        let other = self.waiting.take().filter(|&waiting| waiting != side);
        if self.active.is_some_and(|(active, _)| active == side) {
            self.active = other.map(|other| (other, now + DELAY));
        } else {
            self.waiting = other;
        }
    }

    pub(super) fn next(&self) -> Option<(Side, Micros)> {
        self.active
    }

    /// Passes over every repeat up to and including `time`, keeping the rhythm. Repeats against a
    /// wall are skipped this way in one go, however many they are.
    pub(super) fn skip_through(&mut self, time: Micros) {
        if let Some((_, due)) = &mut self.active
            && *due <= time
        {
            *due += ((time - *due) / INTERVAL + 1) * INTERVAL;
        }
    }
}
