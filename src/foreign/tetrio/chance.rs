//! Park and Miller's generator, from which both the pieces and the holes come.

use crate::blocks::Kind;

const MODULUS: u64 = 2_147_483_647;
const MULTIPLIER: u64 = 16_807;

pub(super) struct Chance(u64);

impl Chance {
    pub(super) fn new(seed: u64) -> Self {
        Self(Some(seed % MODULUS).filter(|&state| state > 0).unwrap_or(MODULUS - 1))
    }

    /// From 0 up to 1.
    pub(super) fn fraction(&mut self) -> f64 {
        self.0 = self.0 * MULTIPLIER % MODULUS;
        (self.0 - 1) as f64 / (MODULUS - 1) as f64
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        (self.fraction() * bound as f64) as usize
    }

    pub(super) fn bag(&mut self) -> [Kind; 7] {
        let mut bag = [Kind::Z, Kind::L, Kind::O, Kind::S, Kind::I, Kind::J, Kind::T];
        for last in (1..bag.len()).rev() {
            bag.swap(last, self.below(last + 1));
        }
        bag
    }
}
