//! The network in real numbers, fitted to lessons by gradient descent with Adam's step sizes.

use std::array::from_fn;

use super::lesson::Lesson;
use crate::bot::features::{FEATURE_COUNT, Features};
use crate::bot::network::{MOST_BLOCKS, Network, Row, SCALE, UNITS};
use crate::random::Random;

const ROWS: usize = 1 + FEATURE_COUNT;
/// The most that a byte can store.
const LIMIT: f32 = i8::MAX as f32 / SCALE;
/// One surprise counts for no more than this.
const MOST_ERROR: f32 = 20.0;
/// The bias has much further to go than any other weight.
const BIAS_HASTE: f32 = 10.0;

type Units = [f32; UNITS];

/// Running means of a gradient and of its square.
#[derive(Clone, Copy)]
struct Moments(f32, f32);

impl Moments {
    /// A large square makes the first steps short.
    const FIRST: Self = Self(0.0, 100.0);

    /// The change to make at a rate of 1. The gradient starts again from 0.
    fn step(&mut self, gradient: &mut f32) -> f32 {
        const KEPT: (f32, f32) = (0.9, 0.995);
        // Keep the means of a rare feature out of the slow subnormal numbers, and its steps short.
        const FLOORS: (f32, f32) = (1e-12, 0.1);
        let gradient = std::mem::take(gradient) + FLOORS.0;
        self.0 = KEPT.0 * self.0 + (1.0 - KEPT.0) * gradient;
        self.1 = KEPT.1 * self.1 + (1.0 - KEPT.1) * (gradient * gradient + FLOORS.1);
        -self.0 / self.1.sqrt()
    }
}

pub(super) struct Learner {
    /// Laid out as the network's blocks are.
    weights: Vec<Units>,
    gradients: Vec<Units>,
    moments: Vec<[Moments; UNITS]>,
    /// With its gradient.
    bias: (f32, f32, Moments),
}

impl Learner {
    pub(super) fn of(network: &Network) -> Self {
        let rows = network.blocks.iter().flatten();
        Self::with(network.bias, rows.map(|row| row.0.map(|it| f32::from(it) / SCALE)).collect())
    }

    pub(super) fn random(blocks: usize, random: &mut Random) -> Self {
        // In stored units, for output rows and for the others.
        const SPREADS: (usize, usize) = (16, 3);
        let row = |index| {
            let spread = if index % ROWS == 0 { SPREADS.0 } else { SPREADS.1 };
            from_fn(|_| (random.below(2 * spread + 1) as f32 - spread as f32) / SCALE)
        };
        Self::with(0.0, (0..blocks.clamp(1, MOST_BLOCKS) * ROWS).map(row).collect())
    }

    fn with(bias: f32, weights: Vec<Units>) -> Self {
        Self {
            gradients: vec![[0.0; UNITS]; weights.len()],
            moments: vec![[Moments::FIRST; UNITS]; weights.len()],
            weights,
            bias: (bias, 0.0, Moments::FIRST),
        }
    }

    pub(super) fn network(&self) -> Network {
        let rounded = |row: Units| Row(row.map(|weight| (weight * SCALE).round() as i16));
        let blocks = self.weights.chunks(ROWS).map(|block| from_fn(|row| rounded(block[row])));
        Network { bias: self.bias.0, blocks: blocks.collect() }
    }

    /// Adds to the gradient of the squared error.
    pub(super) fn study(&mut self, lesson: &Lesson) {
        let (of_bag, of_state) = (Features::of_bag(lesson.bag), Features::of(&lesson.state));
        let rows = || of_bag.indices().iter().chain(of_state.indices()).map(|&it| 1 + it as usize);
        let mut hidden = [[0.0; UNITS]; MOST_BLOCKS];
        let mut value = self.bias.0;
        for (hidden, block) in hidden.iter_mut().zip(self.weights.chunks(ROWS)) {
            *hidden = rows().fold([0.0; UNITS], |sum, row| add(sum, block[row]));
            *hidden = hidden.map(|unit| unit.max(0.0));
            value += hidden.iter().zip(block[0]).map(|(unit, weight)| unit * weight).sum::<f32>();
        }
        let error = (value - lesson.worth).clamp(-MOST_ERROR, MOST_ERROR);
        self.bias.1 += error;
        let blocks = self.weights.chunks(ROWS).zip(self.gradients.chunks_mut(ROWS));
        for (hidden, (block, gradients)) in hidden.iter().zip(blocks) {
            gradients[0] = add(gradients[0], hidden.map(|unit| error * unit));
            let blame = from_fn(|it| if hidden[it] > 0.0 { error * block[0][it] } else { 0.0 });
            for row in rows() {
                gradients[row] = add(gradients[row], blame);
            }
        }
    }

    /// Takes one step down the gradient.
    pub(super) fn adjust(&mut self, rate: f32) {
        let gradients = self.gradients.as_flattened_mut().iter_mut();
        let slopes = gradients.zip(self.moments.as_flattened_mut());
        for (weight, (gradient, moments)) in self.weights.as_flattened_mut().iter_mut().zip(slopes)
        {
            *weight = (*weight + rate * moments.step(gradient)).clamp(-LIMIT, LIMIT);
        }
        let (bias, gradient, moments) = &mut self.bias;
        *bias += BIAS_HASTE * rate * moments.step(gradient);
    }
}

fn add(a: Units, b: Units) -> Units {
    from_fn(|unit| a[unit] + b[unit])
}
