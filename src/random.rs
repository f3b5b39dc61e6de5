//! Seeded random numbers. A seed must deal the same game in every version.

use rand_pcg::{Pcg32, rand_core::Rng};

/// Each purpose draws from a stream of its own, so that one never disturbs another.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Pieces = 0,
    Lanes = 1,
    Holes = 2,
    Attacks = 3,
    /// Where a weak bot errs. No replay depends on it.
    Slips = 4,
    Exercises = 5,
    /// The seeds of a room's matches.
    Matches = 6,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Random(Pcg32);

impl Random {
    pub(crate) fn new(seed: u32, stream: Stream) -> Self {
        Self(Pcg32::new(seed.into(), stream as u64))
    }

    /// A uniform number in `0..bound`. Not `rand`'s ranges, which may change between versions.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        let unbiased = u32::MAX - u32::MAX % bound;
        loop {
            let drawn = self.0.next_u32();
            if drawn < unbiased {
                return (drawn % bound) as usize;
            }
        }
    }
}
