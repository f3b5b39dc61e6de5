//! What one placement cost, by the bot's search.

use super::line::Line;
use super::turns::Turn;
use crate::blocks::Clear;
use crate::bot::{self, Aim, Placement, Search, appraise};

/// Points to the unit of `Aim::Score`.
const POINTS: f32 = 250.0;
/// No line is longer than the pieces in sight: the one in play, five previews and the hold.
const SIGHT: usize = 7;
/// More than those pieces can be expected to clear.
const MOST_LINES_IN_SIGHT: u32 = 12;

/// In nodes.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// To choose the best move.
    pub(super) choice: u32,
    /// For each of the two moves that are compared.
    pub(super) appraisal: u32,
}

/// The move that would have been better, and by how much, in the unit of the aim.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub(super) better: Placement,
    pub(super) loss: f32,
}

pub(super) struct Judge<'a> {
    pub(super) aim: Aim,
    pub(super) turn: &'a Turn,
    /// The turns after it, if the game ran to its last line or second.
    pub(super) rest: Option<&'a [Turn]>,
    pub(super) budget: Budget,
}

impl Judge<'_> {
    /// `None` if nothing was better, or the placement is one that the bot cannot foresee, as
    /// after painting around a piece in Practice.
    pub(super) fn fault(&self) -> Option<Fault> {
        let Turn { game, position, played, .. } = self.turn;
        let mut search = Search::new(position.clone(), self.aim);
        search.think(self.budget.choice);
        let mut ahead =
            search.ranked().into_iter().map(|it| it.placement).take_while(|it| it != played);
        // Under instant gravity much is out of reach.
        let better = ahead.find(|&placement| bot::keys(game, placement).is_some())?;
        let value = |placement| appraise(position, self.aim, placement, self.budget.appraisal);
        let loss = value(better)? - value(*played)?;
        Some(Fault { better, loss: self.closing_loss(better, loss).unwrap_or(loss) })
    }

    /// The played move's line, and the better one's.
    pub(super) fn lines(&self, better: Placement) -> Option<(Line, Line)> {
        let line =
            |first| Line::new(&self.turn.position, self.aim, first, self.budget.appraisal / 2);
        line(self.turn.played).zip(line(better))
    }

    /// With the end in sight, the stack that is left behind counts for nothing.
    fn closing_loss(&self, better: Placement, loss: f32) -> Option<f32> {
        let rest = self.rest.filter(|rest| rest.len() < SIGHT);
        let taken = rest.map(|rest| rest.len() + 1);
        if self.turn.is_fatal {
            let (_, better) = self.lines(better)?;
            return (better.clears.len() == 1 && !better.finishes).then_some(0.0);
        }
        if self.turn.game.mode().goal.is_race() {
            self.turn.position.lines_left.filter(|&lines| lines <= MOST_LINES_IN_SIGHT)?;
            let (played, better) = self.lines(better)?;
            let played = played.pieces_to_finish().into_iter().chain(taken).min()?;
            return Some(played.saturating_sub(better.pieces_to_finish().unwrap_or(played)) as f32);
        }
        let made = [self.turn].into_iter().chain(rest?);
        let made = points(made.filter_map(|turn| turn.position.clone().play(turn.played)));
        let (played, better) = self.lines(better)?;
        let in_time = |line: Line| points(line.clears.into_iter().take(taken.unwrap_or(SIGHT)));
        Some(loss.min((in_time(better) - in_time(played).max(made)) / POINTS))
    }
}

fn points(clears: impl Iterator<Item = Clear>) -> f32 {
    clears.map(Clear::points).sum::<u64>() as f32
}
