//! The two sideways keys, and when they repeat.

use super::options::Handling;
use crate::blocks::Side;
use crate::moves::WIDTH;

/// In frames.
#[derive(Clone, Copy, Default)]
struct Charge {
    is_down: bool,
    waited: f64,
    since_repeat: f64,
}

pub(super) struct Sideways {
    handling: Handling,
    /// Left, then right.
    charges: [Charge; 2],
    /// The one that counts while both are down.
    pub(super) side: Side,
}

fn place_of(side: Side) -> usize {
    usize::from(side == Side::Right)
}

impl Sideways {
    pub(super) fn new(handling: Handling) -> Self {
        Self { handling, charges: Default::default(), side: Side::Left }
    }

    pub(super) fn press(&mut self, side: Side, is_charged: bool) {
        let Handling { das, arr, dcd, .. } = self.handling;
        let waited = if is_charged { das - dcd } else { 0.0 };
        self.charges[place_of(side)] = Charge { is_down: true, waited, since_repeat: arr };
        self.side = side;
    }

    pub(super) fn release(&mut self, side: Side) {
        let opposite = if side == Side::Left { Side::Right } else { Side::Left };
        self.charges[place_of(side)].is_down = false;
        let other = &mut self.charges[place_of(opposite)];
        if other.is_down {
            self.side = opposite;
        }
        if self.handling.cancels {
            (other.waited, other.since_repeat) = (0.0, self.handling.arr);
        }
    }

    /// The pause after a piece appears or turns.
    pub(super) fn cut(&mut self) {
        let Handling { das, arr, dcd, .. } = self.handling;
        if dcd > 0.0 {
            for charge in &mut self.charges {
                (charge.waited, charge.since_repeat) = (charge.waited.min(das - dcd), arr);
            }
        }
    }

    /// The steps that fall due in so many frames.
    pub(super) fn repeats_in(&mut self, frames: f64) -> usize {
        let (Handling { das, arr, .. }, charge) =
            (self.handling, &mut self.charges[place_of(self.side)]);
        if !charge.is_down {
            return 0;
        }
        let repeating = (frames - (das - charge.waited).max(0.0)).max(0.0);
        charge.waited = (charge.waited + frames).min(das);
        if charge.waited < das {
            return 0;
        } else if arr == 0.0 {
            return WIDTH;
        }
        charge.since_repeat += repeating;
        let steps = (charge.since_repeat / arr).floor();
        charge.since_repeat -= arr * steps;
        (steps as usize).min(WIDTH)
    }
}
