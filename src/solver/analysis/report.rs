//! What an analysis has found so far. Numbers of queues are of whole ones.

use serde::{Deserialize, Serialize};

use crate::blocks::Kind;
use crate::formats::fumen;
use crate::moves::Placement;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) lines: u8,
    pub(crate) queues: u64,
    /// Of the stage that it is at. The fewest may be proved long before 100.
    pub(crate) percent: u8,
    pub(crate) chance: Option<Chance>,
    pub(crate) solutions: Option<Solutions>,
    /// By kind, the queues that can leave it over. Only if they are one piece longer than the clear.
    pub(crate) saves: Option<[u64; Kind::ALL.len()]>,
    /// The best so far.
    pub(crate) fewest: Option<Fewest>,
    pub(crate) given_up: Option<GivenUp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chance {
    pub(crate) solved: u64,
    /// The first in alphabetical order.
    pub(crate) failed: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Solutions {
    pub(crate) count: usize,
    /// Those that solve the most queues, the best first.
    pub(crate) best: Vec<Solution>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Solution {
    /// As `Goal::Build` has it, in capitals.
    pub(crate) picture: String,
    pub(crate) queues: u64,
    /// An order in which one of its queues can play it.
    pub(crate) line: Vec<Placement>,
}

impl Solution {
    pub(crate) fn fumen(&self) -> String {
        // It fails only for a text that is far longer than one page can be.
        fumen::write_rows(&self.picture).unwrap_or_default()
    }
}

/// Solutions that together solve all that can be solved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fewest {
    /// Each adds as many queues as any after it would.
    pub(crate) solutions: Vec<Solution>,
    /// For each, the queues that it and those before it solve.
    pub(crate) totals: Vec<u64>,
    /// No smaller set exists.
    pub(crate) is_proved: bool,
}

/// The stage that passed its limit. Those after it are left out too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum GivenUp {
    /// The queues take too long to search.
    Chance,
    /// There are too many.
    Solutions,
}
