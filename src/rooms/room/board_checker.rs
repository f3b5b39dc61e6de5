//! The room's own copy of one board in one round, which checks all that its player sends.

use std::collections::VecDeque;

use crate::blocks::{Game, Input, MOST_GARBAGE};
use crate::rooms::messages::{Batch, Fault};
use crate::rooms::recording;
use crate::time::{Micros, SECOND};

/// How far a board's clock may be from the room's.
const MOST_AHEAD: Micros = SECOND;
const MOST_BEHIND: Micros = 10 * SECOND;
/// Garbage may wait for a connection that is down for as long as its board may.
const LONGEST_DELIVERY: Micros = MOST_BEHIND + 2 * SECOND;

pub(super) struct BoardChecker {
    game: Game,
    /// When the round starts. This and the times of `owed` are on the room's clock.
    starts: Micros,
    /// The garbage that was sent, and has not come back as an input.
    owed: VecDeque<(Micros, u32)>,
    /// What rounding has left over of the garbage that a handicap has changed.
    hundredths: u32,
    pub(super) batches_taken: u32,
    pub(super) fault: Option<Fault>,
}

impl BoardChecker {
    pub(super) fn new(game: Game, starts: Micros) -> Self {
        Self { game, starts, owed: VecDeque::new(), hundredths: 0, batches_taken: 0, fault: None }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.game.ending().is_some()
    }

    pub(super) fn is_behind(&self, now: Micros) -> bool {
        now > self.starts + self.game.now() + MOST_BEHIND
    }

    pub(super) fn garbage_owed(&self) -> Vec<u32> {
        self.owed.iter().map(|&(_, lines)| lines).collect()
    }

    /// Gives the lines to send the board for an attack on it, of which it takes so many hundredths.
    pub(super) fn owe(&mut self, attack: u32, share: u32, now: Micros) -> Option<u32> {
        self.hundredths += attack.min(MOST_GARBAGE) * share;
        let lines = (self.hundredths / 100).min(MOST_GARBAGE);
        self.hundredths %= 100;
        (lines > 0).then(|| {
            self.owed.push_back((now, lines));
            lines
        })
    }

    /// Whether its times are in order, and it has only what a player can do.
    pub(super) fn can_read(&self, Batch { moves, until, .. }: &Batch) -> bool {
        use Input::*;
        let times = moves.0.iter().map(|&(time, _)| time);
        let is_allowed = |input: &Input| {
            matches!(
                input,
                Press(_)
                    | Release(_)
                    | ReleaseAll
                    | Charged(..)
                    | Drag(_)
                    | Handling(_)
                    | Garbage(_)
                    | Resign
            )
        };
        [self.game.now()].into_iter().chain(times).chain([*until]).is_sorted()
            && moves.0.iter().all(|(_, input)| is_allowed(input))
    }

    /// Gives the attacks that the board makes. Its player is known to have heard all that the room
    /// sent before `heard_until`.
    pub(super) fn play(
        &mut self,
        batch: &Batch,
        heard_until: Micros,
        now: Micros,
    ) -> Result<Vec<u32>, Fault> {
        let claimed = self.starts.saturating_add(batch.until);
        if claimed > now + MOST_AHEAD {
            return Err(Fault::Ahead);
        }
        let pieces_before = self.game.stats().pieces;
        for (time, input) in &batch.moves.0 {
            if let Input::Garbage(lines) = *input
                && self.owed.pop_front().is_none_or(|(_, owed)| owed != lines)
            {
                return Err(Fault::InventedGarbage);
            }
            self.game.advance_to(*time);
            self.game.apply(input);
        }
        self.game.advance_to(batch.until);
        self.game.take_events();
        let is_overdue =
            |&(sent, _): &(Micros, u32)| sent < heard_until || sent + LONGEST_DELIVERY < claimed;
        if !self.has_ended() && self.owed.front().is_some_and(is_overdue) {
            return Err(Fault::PutOffGarbage);
        } else if recording::hash(&self.game, pieces_before) != batch.hash {
            return Err(Fault::Differs);
        }
        self.batches_taken += 1;
        Ok(self.game.take_sent())
    }
}
