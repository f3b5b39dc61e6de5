//! Tuning by self-play. The bot plays with the weights as they are, and the weights are moved
//! towards what each state then turned out to be worth.

mod learner;
mod lesson;
mod self_play;
mod table;

use std::collections::VecDeque;
use std::sync::Arc;

use super::network::Network;
use crate::aim::Aim;
use crate::random::{Random, Stream};
use learner::Learner;
use lesson::Lesson;
pub(crate) use self_play::Tally;

/// Lessons are drawn from so many of the latest.
const MEMORY: usize = 200_000;
/// Moves between two updates of the weights that play.
const ROUND: u64 = 2000;
const BATCH: usize = 256;
/// How often each lesson is drawn, on average.
const REHEARSALS: usize = 10;

pub(crate) struct Tuner {
    aim: Aim,
    learner: Learner,
    lessons: VecDeque<Lesson>,
    random: Random,
}

impl Tuner {
    /// Starts from the built-in weights.
    pub(crate) fn new(aim: Aim, seed: u32) -> Self {
        Self::with(aim, Learner::of(&Network::of(aim)), seed)
    }

    /// Starts from a file of weights. `None` if the bytes are not one.
    pub(crate) fn resume(aim: Aim, bytes: &[u8], seed: u32) -> Option<Self> {
        Some(Self::with(aim, Learner::of(&Network::from_bytes(bytes)?), seed))
    }

    /// Starts from small random weights, with so many blocks of hidden units.
    pub(crate) fn afresh(aim: Aim, blocks: usize, seed: u32) -> Self {
        Self::with(aim, Learner::random(blocks, &mut Random::new(seed, Stream::Lanes)), seed)
    }

    fn with(aim: Aim, learner: Learner, seed: u32) -> Self {
        Self { aim, learner, lessons: VecDeque::new(), random: Random::new(seed, Stream::Holes) }
    }

    /// Plays a few games at so many nodes a move, and learns from them at this rate.
    pub(crate) fn round(&mut self, nodes: u32, rate: f32, tally: &mut Tally) {
        let network = Arc::new(self.learner.network());
        let (until, known) = (tally.moves + ROUND, self.lessons.len());
        while tally.moves < until {
            self.lessons.extend(self_play::game(
                self.aim,
                &network,
                nodes,
                &mut self.random,
                tally,
            ));
        }
        for _ in 0..(self.lessons.len() - known) * REHEARSALS / BATCH {
            for _ in 0..BATCH {
                let lesson = self.lessons[self.random.below(self.lessons.len())];
                let is_mirrored = self.random.below(2) == 0;
                self.learner.study(&if is_mirrored { lesson.mirrored() } else { lesson });
            }
            self.learner.adjust(rate);
        }
        self.lessons.drain(..self.lessons.len().saturating_sub(MEMORY));
    }

    /// The content of the aim's file in `src/bot/weights/`.
    pub(crate) fn weights(&self) -> Vec<u8> {
        self.learner.network().to_bytes()
    }
}

fn pick<Item: Copy>(random: &mut Random, items: &[Item]) -> Item {
    items[random.below(items.len())]
}

fn chance(random: &mut Random, in_a_hundred: usize) -> bool {
    random.below(100) < in_a_hundred
}
