//! Auto-repeat of held Left and Right.

use super::handling::Handling;
use crate::time::Micros;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left = -1,
    Right = 1,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Held {
    side: Side,
    /// When the delay before the first repeat is over.
    charged: Micros,
    due: Micros,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ShiftRepeat {
    /// The later of the held sides.
    active: Option<Held>,
    /// The earlier one, which takes over if it is held for longer.
    waiting: Option<Side>,
    /// What was left of the wait for a repeat when it last stood still.
    kept: Option<Micros>,
}

impl ShiftRepeat {
    pub(super) fn press(&mut self, side: Side, charged: Micros) {
        if let Some(earlier) = self.active.filter(|earlier| earlier.side != side) {
            self.waiting = Some(earlier.side);
        }
        self.active = Some(Held { side, charged, due: charged });
    }

    pub(super) fn release(&mut self, side: Side, now: Micros, handling: &Handling) {
        self.waiting.take_if(|waiting| *waiting == side);
        if self.active.take_if(|active| active.side == side).is_some()
            && let Some(other) = self.waiting.take()
        {
            self.press(other, now + handling.das);
        }
    }

    pub(super) fn holds(&self, side: Side) -> bool {
        self.waiting == Some(side) || self.active.is_some_and(|active| active.side == side)
    }

    pub(super) fn next(&self) -> Option<(Side, Micros)> {
        self.active.map(|held| (held.side, held.due))
    }

    /// Notes how far the repeat has charged, for `restore_charge`.
    pub(super) fn keep_charge(&mut self, now: Micros) {
        self.kept = self.active.map(|held| held.due.saturating_sub(now)).or(self.kept);
    }

    /// Gives the kept charge to whichever side is held by now.
    pub(super) fn restore_charge(&mut self, now: Micros, handling: &Handling) {
        self.repeat_at(now + self.kept.unwrap_or(handling.das));
    }

    pub(super) fn repeat_at(&mut self, time: Micros) {
        if let Some(held) = &mut self.active {
            held.due = time;
        }
    }

    /// The pause after a spawn or a turn.
    pub(super) fn cut(&mut self, now: Micros, handling: &Handling) {
        if let Some(held) = self.active.as_mut().filter(|held| held.charged <= now) {
            held.due = held.due.max(now + handling.dcd);
        }
    }

    /// Passes over the repeats before `time`, keeping the rhythm. Repeats against a wall are
    /// skipped this way in one go, however many they are. With no interval, one is always due.
    pub(super) fn skip_to(&mut self, time: Micros, handling: &Handling) {
        if let Some(held) = &mut self.active
            && handling.arr > 0
        {
            held.due += time.saturating_sub(held.due).next_multiple_of(handling.arr);
        }
    }
}
