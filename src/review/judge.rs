//! What one placement cost, by the bot's search.

use super::line::Line;
use super::turns::Turn;
use super::{finish, rating};
use crate::aim::Aim;
use crate::blocks::Clear;
use crate::bot::{Search, appraise};
use crate::moves::{self, Placement};

/// Points to the unit of `Aim::Score`.
const POINTS: f32 = 250.0;
/// What a cavity costs a person beyond what it costs the bot, in the unit of the aim.
const UPKEEP: f32 = 0.5;
/// The upkeep of two cavities.
const MUCH_CLEANER: f32 = 2.0 * UPKEEP;
/// The pieces in sight: the one in play, five previews and the hold.
const SIGHT: usize = 7;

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
    /// `None` if nothing was better, or if the placement is one that no new piece can reach, as
    /// after painting around a piece in Practice.
    pub(super) fn fault(&self) -> Option<Fault> {
        let rivals = self.rivals();
        let value = |it| appraise(&self.turn.view, self.aim, it, self.budget.appraisal);
        let played = rivals.first().and_then(|_| value(self.turn.played))?;
        let fault = |better| {
            let loss = value(better)? - played + self.upkeep(better);
            Some(Fault { better, loss: self.closing_loss(better, loss).unwrap_or(loss) })
        };
        rivals.into_iter().filter_map(fault).max_by(|a, b| a.loss.total_cmp(&b.loss))
    }

    /// The played move's line, and the better one's.
    pub(super) fn lines(&self, better: Placement) -> Option<(Line, Line)> {
        let line = |first| Line::new(self.turn, self.aim, first, self.budget.appraisal / 2);
        line(self.turn.played).zip(line(better))
    }

    /// The best move, unless that was played, and the best of those that are much cleaner.
    fn rivals(&self) -> Vec<Placement> {
        let Turn { game, view, played, .. } = self.turn;
        let finishing = self.turn.is_closing().then(|| finish::quickest(view, self.budget.choice));
        let mut search = Search::new(view.clone(), self.aim);
        search.think(self.budget.choice);
        let ranked = search.ranked().into_iter().map(|ranked| ranked.placement);
        let moves = finishing.flatten().map(|(first, _)| first).into_iter().chain(ranked);
        // Under instant gravity much is out of reach.
        let is_in_reach = |&it: &Placement| moves::keys(game, it).is_some();
        let best = moves.clone().take_while(|it| it != played).find(is_in_reach);
        let cleaner = moves.filter(|&it| self.upkeep(it) >= MUCH_CLEANER).find(is_in_reach);
        best.into_iter().chain(cleaner.filter(|&it| Some(it) != best)).collect()
    }

    /// Playing for T-spins, the bot thinks little of holes, which it always digs out in time. A
    /// person pays more for them. In a race the bot's own values count them in full.
    fn upkeep(&self, better: Placement) -> f32 {
        let flaws = |placement| rating::flaws_after(self.turn, placement);
        if self.turn.is_race { 0.0 } else { UPKEEP * (flaws(self.turn.played) - flaws(better)) }
    }

    /// With the end in sight, the stack that is left behind counts for nothing.
    fn closing_loss(&self, better: Placement, loss: f32) -> Option<f32> {
        let rest = self.rest.filter(|rest| rest.len() < SIGHT);
        let taken = rest.map(|rest| rest.len() + 1);
        if self.turn.is_fatal {
            let (_, better) = self.lines(better)?;
            let is_doomed = better.clears.len() == 1 && better.pieces_to_finish.is_none();
            return is_doomed.then_some(0.0);
        }
        if self.turn.is_closing() || self.turn.is_race && taken.is_some() {
            let (played, better) = self.lines(better)?;
            let played = played.pieces_to_finish.into_iter().chain(taken).min()?;
            return Some(played.saturating_sub(better.pieces_to_finish.unwrap_or(played)) as f32);
        }
        let made = [self.turn].into_iter().chain(rest?);
        let made = points(made.filter_map(|turn| turn.view.clone().play(turn.played)));
        let (played, better) = self.lines(better)?;
        let in_time = |line: Line| points(line.clears.into_iter().take(taken.unwrap_or(SIGHT)));
        Some(loss.min((in_time(better) - in_time(played).max(made)) / POINTS))
    }
}

fn points(clears: impl Iterator<Item = Clear>) -> f32 {
    clears.map(Clear::points).sum::<u64>() as f32
}
