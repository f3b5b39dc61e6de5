//! What a review finds, as it passes from the bot to the page.

mod reason;

use serde::{Deserialize, Serialize};

use crate::blocks::{Kind, Options, Point};
pub(crate) use reason::{Reason, TSpin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    /// The number of the first placement that was judged: 1, unless the game was very long.
    pub(crate) first_piece: u32,
    /// How the position stood after each placement, from 0, which is lost, to 100.
    pub(crate) ratings: Vec<u8>,
    /// How many of the placements were fine.
    pub(crate) sound: u32,
    /// The costliest first.
    pub(crate) mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mistake {
    /// Counted from 1, over all rounds, without the placements that were undone.
    pub(crate) piece: u32,
    pub(crate) severity: Severity,
    /// The start of that turn, for Practice.
    pub(crate) position: Options,
    pub(crate) played: Move,
    pub(crate) better: Move,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Move {
    pub(crate) kind: Kind,
    /// Before any row is cleared.
    pub(crate) cells: [Point; 4],
    pub(crate) holds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Severity {
    Slip,
    Mistake,
    Blunder,
}

impl Severity {
    pub(crate) fn key(self) -> &'static str {
        ["review.severity.slip", "review.severity.mistake", "review.severity.blunder"]
            [self as usize]
    }
}
