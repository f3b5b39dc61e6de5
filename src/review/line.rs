//! A move, and how the bot would go on from it with the pieces in sight.

use super::finish;
use super::report::Move;
use super::turns::Turn;
use crate::aim::Aim;
use crate::blocks::Clear;
use crate::bot::{PlayerView, Search};
use crate::moves::Placement;

/// The part of the budget that each move after the second gets, on top of the work that it keeps.
const FOLLOW_UP_SHARE: u32 = 16;

pub(super) struct Line {
    pub(super) first: Placement,
    /// After the first move.
    pub(super) view: PlayerView,
    /// One for each move, so never empty.
    pub(super) clears: Vec<Clear>,
    pub(super) moves: Vec<Move>,
    /// The fewest that are known to clear the last line of the goal, the first move included.
    pub(super) pieces_to_finish: Option<usize>,
}

/// `None` if the move is illegal.
fn play(view: &mut PlayerView, placement: Placement) -> Option<(Move, Clear)> {
    let holds = view.queue.first() != Some(&placement.kind);
    let clear = view.play(placement)?;
    Some((Move::new(placement, holds, clear.rows), clear))
}

impl Move {
    pub(super) fn new(placement: Placement, holds: bool, rows: u8) -> Self {
        Self { kind: placement.kind, cells: placement.cells(), holds, rows, spin: placement.spin }
    }
}

impl Line {
    /// `None` if the move is illegal.
    pub(super) fn new(turn: &Turn, aim: Aim, first: Placement, nodes: u32) -> Option<Self> {
        let mut view = turn.view.clone();
        let (shown, clear) = play(&mut view, first)?;
        let (mut moves, mut clears) = (vec![shown], vec![clear]);
        let mut search = Search::new(view.clone(), aim);
        let is_finished = |search: &Search| search.view().lines_left == Some(0);
        search.think(nodes);
        while let Some(best) = search.best()
            && !is_finished(&search)
        {
            let (shown, clear) = play(&mut search.view().clone(), best.placement)?;
            moves.push(shown);
            clears.push(clear);
            search.play(best.placement);
            search.think(nodes / FOLLOW_UP_SHARE);
        }
        let quickest = turn.is_closing().then(|| finish::quickest(&view, nodes)).flatten();
        let finishes = [is_finished(&search).then_some(clears.len()), quickest.map(|it| it.1 + 1)];
        Some(Self {
            first,
            view,
            clears,
            moves,
            pieces_to_finish: finishes.into_iter().flatten().min(),
        })
    }

    /// What the first move clears.
    pub(super) fn clear(&self) -> Clear {
        self.clears[0]
    }
}
