//! Practice: changing the position, and taking turns back.

use std::sync::Arc;

use super::falling::Falling;
use super::{Game, State};
use crate::blocks::board::PackedBoard;
use crate::blocks::dealer::Dealer;
use crate::blocks::event::{Ending, Event};
use crate::blocks::input::Edit;
use crate::blocks::kind::Kind;
use crate::blocks::piece::Dealt;
use crate::blocks::play_kind::PlayKind;
use crate::blocks::rules::attack::Streaks;
use crate::blocks::stats::Stats;
use crate::shared_stack::SharedStack;

/// Far beyond any practice; it keeps a made-up replay from exhausting memory.
const MOST_STEPS: usize = 500_000;

/// A game as it stood at the start of a turn, for an undo to go back to.
#[derive(Debug, PartialEq)]
pub(super) struct Checkpoint {
    board: PackedBoard,
    dealer: Dealer,
    piece: Result<Dealt, Ending>,
    held: Option<Kind>,
    score: u64,
    goal_lines: u32,
    streaks: Streaks,
    stats: Stats,
    origin: Origin,
}

/// How a position came about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Origin {
    /// By play, from the start or from a wiped board.
    #[default]
    Played,
    Edited,
    PlayedFromEdit,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct UndoHistory {
    past: SharedStack<Arc<Checkpoint>>,
    present: Option<Arc<Checkpoint>>,
    future: SharedStack<Arc<Checkpoint>>,
}

impl Game {
    pub(crate) fn can_undo(&self) -> bool {
        self.kind == PlayKind::Practice && (!self.can_hold || self.undo_history.past.len() > 0)
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.can_hold && self.undo_history.future.len() > 0
    }

    /// Whether the player has set up this position, or one that it was played from.
    pub(crate) fn is_set_up(&self) -> bool {
        self.origin() != Origin::Played
    }

    /// Whether an undo would lead back towards the position that the player has set up.
    pub(crate) fn has_left_set_up(&self) -> bool {
        match self.origin() {
            Origin::Played => false,
            Origin::Edited => !self.can_hold,
            Origin::PlayedFromEdit => self.can_undo(),
        }
    }

    fn origin(&self) -> Origin {
        self.undo_history.present.as_ref().map(|checkpoint| checkpoint.origin).unwrap_or_default()
    }

    /// Makes the game as it stands a point to come back to, after this edit or else after a turn.
    pub(super) fn mark_turn(&mut self, edit: Option<&Edit>) {
        if self.kind != PlayKind::Practice {
            return;
        }
        let origin = match edit {
            None if self.is_set_up() => Origin::PlayedFromEdit,
            None | Some(Edit::Wipe) => Origin::Played,
            Some(_) => Origin::Edited,
        };
        let piece = self.ending().map_or(Ok(self.spawned), Err);
        let (board, dealer) = (self.board.pack(), self.dealer.clone());
        let Self { held, score, goal_lines, streaks, stats, .. } = *self;
        let checkpoint =
            Checkpoint { board, dealer, piece, held, score, goal_lines, streaks, stats, origin };
        let UndoHistory { past, present, future } = &mut self.undo_history;
        if past.len() == MOST_STEPS {
            *past = SharedStack::default();
        }
        let amends = matches!(edit, Some(Edit::Paint { continues_stroke: true, .. }));
        if let Some(last) = present.replace(Arc::new(checkpoint))
            && !amends
        {
            past.push(last);
        }
        *future = SharedStack::default();
        self.can_hold = true;
    }

    /// Goes back to the start of this turn if it has had a hold, and else to the start of the last.
    pub(super) fn undo(&mut self) {
        let UndoHistory { past, present, future } = &mut self.undo_history;
        if self.can_hold {
            travel(past, present, future);
        }
        self.restore();
    }

    pub(super) fn redo(&mut self) {
        let UndoHistory { past, present, future } = &mut self.undo_history;
        travel(future, present, past);
        self.restore();
    }

    fn restore(&mut self) {
        let Some(checkpoint) = self.undo_history.present.clone() else { return };
        self.board.unpack(&checkpoint.board);
        self.dealer = checkpoint.dealer.clone();
        Checkpoint {
            held: self.held,
            score: self.score,
            goal_lines: self.goal_lines,
            streaks: self.streaks,
            stats: self.stats,
            ..
        } = *checkpoint;
        self.can_hold = true;
        self.report(Event::Edited);
        match checkpoint.piece {
            Ok(dealt) => self.spawn(dealt),
            Err(ending) => self.state = State::Over(ending),
        }
    }

    pub(super) fn edit(&mut self, edit: &Edit) {
        self.report(Event::Edited);
        match *edit {
            Edit::Paint { at, block, .. } => {
                self.board.set(at, block);
                self.board.clear_full_rows();
            }
            Edit::Wipe => self.board.unpack(&PackedBoard::default()),
            Edit::Hold(kind) => self.held = kind,
            Edit::Queue(ref kinds) => {
                self.dealer.start_over(kinds);
                let dealt = self.dealer.deal();
                self.spawn(dealt);
            }
        }
        if self.piece().is_none_or(|piece| !self.board.fits(piece)) {
            self.spawn(self.spawned);
        }
        self.mark_turn(Some(edit));
    }

    /// Starts the timers afresh, so that a piece left resting does not lock at once.
    pub(super) fn set_level(&mut self, level: u32) {
        (self.level, self.gravity_from) = (level, self.now);
        if let Some(Falling { piece, .. }) = self.falling() {
            self.put_in_play(Falling::new(piece, self.now));
        }
        self.report(Event::Edited);
    }
}

fn travel(
    from: &mut SharedStack<Arc<Checkpoint>>,
    present: &mut Option<Arc<Checkpoint>>,
    to: &mut SharedStack<Arc<Checkpoint>>,
) {
    if let Some(left) = from.pop().and_then(|reached| present.replace(reached)) {
        to.push(left);
    }
}
