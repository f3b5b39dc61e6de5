//! A move, and how the bot would go on from it with the pieces in sight.

use super::finish;
use super::turns::Turn;
use crate::blocks::Clear;
use crate::bot::{Aim, Position, Search};
use crate::moves::Placement;

/// The part of the budget that each move after the second gets, on top of the work that it keeps.
const FOLLOW_UP_SHARE: u32 = 16;

pub(super) struct Line {
    pub(super) first: Placement,
    /// After the first move.
    pub(super) position: Position,
    /// One for each move, so never empty.
    pub(super) clears: Vec<Clear>,
    /// The fewest that are known to clear the last line of the goal, the first move included.
    pub(super) pieces_to_finish: Option<usize>,
}

impl Line {
    /// `None` if the move is illegal.
    pub(super) fn new(turn: &Turn, aim: Aim, first: Placement, nodes: u32) -> Option<Self> {
        let mut position = turn.position.clone();
        let mut clears = vec![position.play(first)?];
        let mut search = Search::new(position.clone(), aim);
        let is_finished = |search: &Search| search.position().lines_left == Some(0);
        search.think(nodes);
        while let Some(best) = search.best().filter(|_| !is_finished(&search)) {
            clears.push(search.position().clone().play(best.placement)?);
            search.play(best.placement);
            search.think(nodes / FOLLOW_UP_SHARE);
        }
        let quickest = turn.is_closing().then(|| finish::quickest(&position, nodes)).flatten();
        let finishes = [is_finished(&search).then_some(clears.len()), quickest.map(|it| it.1 + 1)];
        Some(Self {
            first,
            position,
            clears,
            pieces_to_finish: finishes.into_iter().flatten().min(),
        })
    }

    /// What the first move clears.
    pub(super) fn clear(&self) -> Clear {
        self.clears[0]
    }
}
