//! What a review finds.

use super::Reason;
use crate::blocks::{Kind, Options, Point};
use crate::bot::{Placement, Position};

#[derive(Clone, Debug, PartialEq)]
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

#[derive(Clone, Debug, PartialEq)]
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub(crate) kind: Kind,
    /// Before any row is cleared.
    pub(crate) cells: [Point; 4],
    pub(crate) holds: bool,
}

impl Move {
    pub(super) fn new(placement: Placement, position: &Position) -> Self {
        let kind = placement.kind;
        Self { kind, cells: placement.cells(), holds: position.queue.first() != Some(&kind) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Slip,
    Mistake,
    Blunder,
}

impl Severity {
    /// `None` if the placement is sound. A loss is in the unit of the bot's aim.
    pub(super) fn of(loss: f32) -> Option<Self> {
        let from = [(4.0, Self::Blunder), (2.0, Self::Mistake), (1.0, Self::Slip)];
        from.into_iter().find(|&(least, _)| loss >= least).map(|(_, severity)| severity)
    }

    pub(crate) fn key(self) -> &'static str {
        ["review.severity.slip", "review.severity.mistake", "review.severity.blunder"]
            [self as usize]
    }
}
