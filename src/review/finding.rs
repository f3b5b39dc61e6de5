//! What is wrong with one placement, in the form in which it is shown.

use super::explain::{self, marks};
use super::judge::{Fault, Judge};
use super::line::Line;
use super::rating;
use super::report::{Mistake, Move, Reason, Severity};
use super::turns::Turn;
use crate::blocks::Spin;
use crate::moves::{Placement, placements};

/// Only this much of a loss counts if nothing shows it, or if the move made a big clear.
const SUBTLE_SHARE: f32 = 0.5;
/// That of four lines, or of a T-spin double.
const BIG_ATTACK: u32 = 4;
/// A stack this tidy has a loss counted in full. In a worse one it counts less, down to this share.
const TIDY: f32 = 0.7;
const LEAST_SHARE: f32 = 0.35;
/// In flaws. The place beside a misdrop is so much cleaner, and about as clean as the better move.
const MISDROP_FLAWS: f32 = 0.6;
/// Of a line that has no payoff in sight.
const MOVES_SHOWN: usize = 3;

impl Severity {
    /// `None` if the placement is sound. A loss is in the unit of the bot's aim.
    pub(super) fn of(loss: f32) -> Option<Self> {
        let from = [(4.0, Self::Blunder), (2.0, Self::Mistake), (1.0, Self::Slip)];
        from.into_iter().find(|&(least, _)| loss >= least).map(|(_, severity)| severity)
    }
}

/// In a mess all moves are bad and their values far apart. That is the doing of the move that made it.
pub(super) fn share_of_blame(turn: &Turn) -> f32 {
    let share = (rating::tidiness(&turn.view, turn.is_race) / TIDY).clamp(LEAST_SHARE, 1.0);
    if turn.is_fatal { 1.0 } else { share }
}

/// With its loss. `None` if the placement is sound.
pub(super) fn find(judge: &Judge, index: usize) -> Option<(Mistake, f32)> {
    let (Fault { better, loss }, turn) = (judge.fault()?, judge.turn);
    let loss = loss * share_of_blame(turn);
    Severity::of(loss)?;
    let (played_line, better_line) = judge.lines(better)?;
    let reason = explain::explain(turn, judge.aim, &played_line, &better_line);
    let is_subtle = reason == Reason::SuitsQueueLess
        || !turn.is_fatal && played_line.clear().attack.lines() >= BIG_ATTACK;
    let loss = if is_subtle { loss * SUBTLE_SHARE } else { loss };
    use Reason::{BurnsLines, MissesPerfectClear, SpendsI, SpendsT};
    let is_of_choice = matches!(reason, MissesPerfectClear | SpendsT | SpendsI | BurnsLines(_));
    let mistake = Mistake {
        index,
        severity: Severity::of(loss)?,
        reason,
        marks: marks::of(reason, turn, &better_line),
        better: to_payoff(&better_line),
        is_misdrop: !is_of_choice && is_misdrop(turn, better),
        is_turning_point: false,
    };
    Some((mistake, loss))
}

/// Up to its finish, or its last big clear.
pub(super) fn to_payoff(line: &Line) -> Vec<Move> {
    let is_big = line
        .clears
        .iter()
        .map(|it| it.perfect || it.rows == 4 || it.rows > 0 && it.spin != Spin::None);
    let last_big = (1..).zip(is_big).filter(|&(_, is_big)| is_big).last().map(|(count, _)| count);
    let count = line.pieces_to_finish.or(last_big).unwrap_or(MOVES_SHOWN);
    line.moves.iter().take(count).copied().collect()
}

fn is_misdrop(turn: &Turn, better: Placement) -> bool {
    let (played, flaws) = (turn.played, |placement| rating::flaws_after(turn, placement));
    let is_beside = |other: &Placement| {
        let columns = other.centre.x.abs_diff(played.centre.x);
        if other.orientation == played.orientation { columns == 1 } else { columns == 0 }
    };
    let bar = (flaws(played) - MISDROP_FLAWS).min(flaws(better) + MISDROP_FLAWS);
    let all = placements(&turn.view.field, played.kind, turn.view.rules);
    all.iter().filter(is_beside).any(|other| flaws(other) <= bar)
}
