//! A move, and how the bot would go on from it with the pieces in sight.

use crate::blocks::Clear;
use crate::bot::{Aim, Placement, Position, Search};

/// The part of the budget that each move after the second gets, on top of the work that it keeps.
const FOLLOW_UP_SHARE: u32 = 8;

pub(super) struct Line {
    pub(super) first: Placement,
    /// After the first move.
    pub(super) position: Position,
    /// One for each move, so never empty.
    pub(super) clears: Vec<Clear>,
    /// Whether its last move clears the last line of the goal.
    pub(super) finishes: bool,
}

impl Line {
    /// `None` if the move is illegal.
    pub(super) fn new(from: &Position, aim: Aim, first: Placement, nodes: u32) -> Option<Self> {
        let mut position = from.clone();
        let mut clears = vec![position.play(first)?];
        let mut search = Search::new(position.clone(), aim);
        search.think(nodes);
        while search.position().lines_left != Some(0) {
            let Some(best) = search.best() else { break };
            clears.push(search.position().clone().play(best.placement)?);
            search.play(best.placement);
            search.think(nodes / FOLLOW_UP_SHARE);
        }
        Some(Self { first, position, clears, finishes: search.position().lines_left == Some(0) })
    }

    /// What the first move clears.
    pub(super) fn clear(&self) -> Clear {
        self.clears[0]
    }

    pub(super) fn pieces_to_finish(&self) -> Option<usize> {
        self.finishes.then_some(self.clears.len())
    }
}
