//! How a placement and its cost are put in a report.

use crate::bot::Position;
use crate::formats::report::{Move, Severity};
use crate::moves::Placement;

impl Move {
    pub(super) fn new(placement: Placement, position: &Position) -> Self {
        let kind = placement.kind;
        Self { kind, cells: placement.cells(), holds: position.queue.first() != Some(&kind) }
    }
}

impl Severity {
    /// `None` if the placement is sound. A loss is in the unit of the bot's aim.
    pub(super) fn of(loss: f32) -> Option<Self> {
        let from = [(4.0, Self::Blunder), (2.0, Self::Mistake), (1.0, Self::Slip)];
        from.into_iter().find(|&(least, _)| loss >= least).map(|(_, severity)| severity)
    }
}
