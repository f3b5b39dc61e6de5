//! The evaluation: a network with one hidden layer, in whole numbers so that it is quick and gives
//! the same answer everywhere. Each fact that holds adds its row of weights to the hidden units.

use std::sync::{Arc, LazyLock};

use super::features::{FEATURE_COUNT, Features};
use crate::aim::Aim;

/// Hidden units come in blocks of as many as fit in a few vector registers.
pub(super) const UNITS: usize = 32;
/// A stored weight is this many times its real value.
pub(super) const SCALE: f32 = 64.0;
pub(super) const MOST_BLOCKS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [i16; UNITS]);

/// The output weights, and then a row for each feature.
pub(super) type Block = [Row; 1 + FEATURE_COUNT];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Network {
    pub(super) bias: f32,
    pub(super) blocks: Vec<Block>,
}

/// The hidden units with some features already added.
#[derive(Clone, Copy)]
pub(super) struct Primed([Row; MOST_BLOCKS]);

impl Network {
    /// The built-in one.
    pub(super) fn of(aim: Aim) -> Arc<Self> {
        macro_rules! weights {
            ($file:literal) => {
                LazyLock::new(|| {
                    Network::from_bytes(include_bytes!($file)).unwrap_or_default().into()
                })
            };
        }
        static NETWORKS: [LazyLock<Arc<Network>>; Aim::ALL.len()] = [
            weights!("weights/attack.bin"),
            weights!("weights/score.bin"),
            weights!("weights/sprint.bin"),
            weights!("weights/dig.bin"),
            weights!("weights/league.bin"),
        ];
        Arc::clone(&NETWORKS[aim as usize])
    }

    /// A little-endian `f32`, the bias, and then the blocks with one signed byte for each weight.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        const BLOCK_BYTES: usize = UNITS * (1 + FEATURE_COUNT);
        let (bias, weights) = bytes.split_first_chunk()?;
        let bias = Some(f32::from_le_bytes(*bias)).filter(|bias| bias.is_finite())?;
        let count = weights.len() / BLOCK_BYTES;
        if weights.len() % BLOCK_BYTES != 0 || !(1..=MOST_BLOCKS).contains(&count) {
            return None;
        }
        let mut blocks = vec![[Row([0; UNITS]); 1 + FEATURE_COUNT]; count];
        for (weight, &byte) in blocks.iter_mut().flatten().flat_map(|row| &mut row.0).zip(weights) {
            *weight = (byte as i8).into();
        }
        Some(Self { bias, blocks })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let weights = self.blocks.iter().flatten().flat_map(|row| row.0).map(|it| it as u8);
        self.bias.to_le_bytes().into_iter().chain(weights).collect()
    }

    pub(super) fn prime(&self, features: &Features) -> Primed {
        let mut primed = Primed([Row([0; UNITS]); MOST_BLOCKS]);
        for (hidden, block) in primed.0.iter_mut().zip(&self.blocks) {
            *hidden = sum(*hidden, block, features);
        }
        primed
    }

    /// What the moves from here on are expected to earn.
    #[inline]
    pub(super) fn value(&self, primed: &Primed, features: &Features) -> f32 {
        let mut total = 0;
        for (&hidden, block) in primed.0.iter().zip(&self.blocks) {
            total += output(&sum(hidden, block, features), &block[0]);
        }
        self.bias + total as f32 / (SCALE * SCALE)
    }
}

#[inline(always)]
fn sum(mut hidden: Row, block: &Block, features: &Features) -> Row {
    for &index in features.indices() {
        let row = &block[1 + usize::from(index)];
        // Bytes, and fewer than 256 of them, so nothing wraps. `from_fn` is slow in test builds.
        for (unit, &weight) in hidden.0.iter_mut().zip(&row.0) {
            *unit = unit.wrapping_add(weight);
        }
    }
    hidden
}

#[inline(never)]
fn output(hidden: &Row, weights: &Row) -> i32 {
    (0..UNITS).map(|unit| i32::from(hidden.0[unit].max(0)) * i32::from(weights.0[unit])).sum()
}
