//! The part of the search that lies a given number of moves ahead.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::bot::state::State;
use crate::moves::Placement;

/// A move that has been evaluated. Its state is worked out again if it is ever taken up.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// What the moves from the root earn, with what is expected after them.
    pub(super) value: f32,
    /// An index into the nodes of the level before.
    pub(super) parent: u32,
    pub(super) placement: Placement,
}

/// A candidate whose own moves have been evaluated.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) origin: Candidate,
    pub(super) state: State,
    /// What the moves from the root earn.
    pub(super) earned: f32,
    /// The index of the root move that leads here.
    pub(super) first: u16,
}

#[derive(Default)]
pub(super) struct Level {
    pub(super) nodes: Vec<Node>,
    pub(super) waiting: BinaryHeap<Candidate>,
    /// Candidates that lead where a node already is. They matter again if that node is dropped.
    pub(super) repeats: Vec<Candidate>,
    /// The most that a node has earned on the way to each state, by the state's hash.
    best_earned: HashMap<u64, f32, BuildHasherDefault<Mixer>>,
}

impl Level {
    /// Adds the node, unless one as good has its state. No more than `room` repeats are kept.
    pub(super) fn admit(&mut self, node: Node, room: usize) -> bool {
        let mut mixer = Mixer::default();
        node.state.hash(&mut mixer);
        let best = self.best_earned.entry(mixer.finish()).or_insert(f32::NEG_INFINITY);
        let is_better = node.earned > *best;
        if is_better {
            *best = node.earned;
            self.nodes.push(node);
        } else if self.repeats.len() < room {
            self.repeats.push(node.origin);
        }
        is_better
    }

    /// Forgets candidates that could not be taken up within `room` nodes, even with many repeats.
    pub(super) fn trim(&mut self, room: usize) {
        if self.waiting.len() > 3 * room {
            let mut waiting = std::mem::take(&mut self.waiting).into_vec();
            waiting.select_nth_unstable_by(2 * room, |a, b| b.cmp(a));
            waiting.truncate(2 * room);
            self.waiting = waiting.into();
        }
    }
}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.total_cmp(&other.value)
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Candidate {}

/// A quick hash with no random key.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(size_of::<u64>()) {
            self.write_u64(chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn write_u64(&mut self, word: u64) {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let product = (self.0 ^ word).wrapping_add(1).wrapping_mul(GOLDEN_RATIO);
        self.0 = product ^ product >> 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
