//! How held keys behave.

use crate::time::{MS, Micros};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handling {
    /// From a press to its first repeat.
    pub(crate) das: Micros,
    /// Between repeats. 0 goes straight to the wall.
    pub(crate) arr: Micros,
    /// How many times faster a soft drop is than gravity. `None` is infinite.
    pub(crate) sdf: Option<u8>,
    /// The pause in a charged repeat after a spawn or a turn.
    pub(crate) dcd: Micros,
    /// How long a hard drop is ignored after a piece has locked by itself.
    pub(crate) guard: Micros,
}

impl Handling {
    /// The small games always play by these.
    pub(crate) const DEFAULT: Self =
        Self { das: 167 * MS, arr: 33 * MS, sdf: Some(20), dcd: 0, guard: 100 * MS };
    pub(crate) const MAX_SDF: u8 = 100;
    pub(crate) const MAX_TIME: Micros = 1000 * MS;
    pub(crate) const TIME_STEP: Micros = MS / 10;

    /// A time in milliseconds, rounded to a step. `None` if it is out of range.
    pub(crate) fn time_from_ms(ms: f64) -> Option<Micros> {
        let steps = ms * (MS / Self::TIME_STEP) as f64;
        let in_range = (0.0..=(Self::MAX_TIME / Self::TIME_STEP) as f64).contains(&steps);
        in_range.then(|| steps.round() as Micros * Self::TIME_STEP)
    }
}

impl Default for Handling {
    fn default() -> Self {
        Self::DEFAULT
    }
}
