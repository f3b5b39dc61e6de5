//! What one placement gave up, by the bot's search.

use serde::{Deserialize, Serialize};

use super::chance::{self, Player, Standing};
use super::line::Line;
use super::turn::Turn;
use super::{finish, flaws};
use crate::aim::{Aim, POINTS_A_UNIT};
use crate::blocks::Clear;
use crate::bot::Search;
use crate::moves::{self, Placement};

/// What a cavity costs a person beyond what it costs the bot, in the unit of the aim.
const UPKEEP: f32 = 0.5;
/// In cavities.
const MUCH_CLEANER: f32 = 2.0;
/// The pieces in sight: the one in play, five previews and the hold.
const SIGHT: usize = 7;
/// A unit of the aim in a solo game counts as this much in the logarithm of the odds, which is 4
/// points of an even chance.
pub(super) const LOG_ODDS_A_UNIT: f32 = 0.16;

/// What the played move comes to, against the best that was found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Loss {
    /// In the unit of the aim.
    Solo(f32),
    /// The board after each. What that is worth depends on the rival.
    Battle { played: Standing, better: Standing, is_fatal: bool },
}

impl Loss {
    /// The logarithm of the odds after the played move, and after the better one.
    pub(super) fn log_odds(self, pace: f32, rivals: &[Player]) -> [f32; 2] {
        match self {
            Self::Solo(units) => [-units * LOG_ODDS_A_UNIT, 0.0],
            Self::Battle { played, better, is_fatal } => {
                let of = |standing| chance::log_odds(Player { standing, pace }, rivals);
                [if is_fatal { f32::NEG_INFINITY } else { of(played) }, of(better)]
            }
        }
    }

    /// In the logarithm of the odds, against a rival who stands as the player does.
    pub(super) fn when_even(self) -> f32 {
        let standing =
            if let Self::Battle { better, .. } = self { better } else { Standing::default() };
        let [played, better] = self.log_odds(0.0, &[Player { standing, pace: 0.0 }]);
        better - played
    }
}

pub(super) struct Comparison {
    pub(super) played: Line,
    pub(super) better: Line,
    pub(super) loss: Loss,
}

pub(super) struct Judge<'a> {
    pub(super) aim: Aim,
    pub(super) turn: &'a Turn,
    /// As the piece came into play, in a battle.
    pub(super) standing: Option<Standing>,
    /// The turns after it, if the game ran to its last line or second.
    pub(super) rest: Option<&'a [Turn]>,
}

impl Judge<'_> {
    /// With the best of the moves that `search` has found, each of which gets so many nodes. `None` if
    /// nothing was better, or if no new piece can reach the placement by our rules.
    pub(super) fn compare(&self, search: &Search, nodes: u32) -> Option<Comparison> {
        let line = |first| Line::new(self.turn, self.aim, first, nodes);
        let rivals = self.rivals(search, nodes);
        let played = rivals.first().and_then(|_| line(self.turn.played))?;
        let losses = rivals.into_iter().filter_map(line).map(|it| (self.loss(&played, &it), it));
        let (loss, better) = losses.max_by(|a, b| a.0.when_even().total_cmp(&b.0.when_even()))?;
        (loss.when_even() > 0.0).then_some(Comparison { played, better, loss })
    }

    /// The best move, unless that was played, and the best of those that are much cleaner.
    fn rivals(&self, search: &Search, nodes: u32) -> Vec<Placement> {
        let Turn { game, view, played, .. } = self.turn;
        let finishing = self.turn.is_closing().then(|| finish::quickest(view, nodes));
        let ranked = search.ranked().into_iter().map(|ranked| ranked.placement);
        let moves = finishing.flatten().map(|(first, _)| first).into_iter().chain(ranked);
        // Under instant gravity much is out of reach.
        let is_in_reach = |&it: &Placement| moves::keys(game, it).is_some();
        let best = moves.clone().take_while(|it| it != played).find(is_in_reach);
        let most_flaws = flaws::after(self.turn, *played) - MUCH_CLEANER;
        let is_cleaner = |&it: &Placement| flaws::after(self.turn, it) <= most_flaws;
        let wants_cleaner = !self.turn.is_race && most_flaws >= 0.0;
        let cleaner = wants_cleaner.then(|| moves.filter(is_cleaner).find(is_in_reach)).flatten();
        best.into_iter().chain(cleaner.filter(|&it| Some(it) != best)).collect()
    }

    fn loss(&self, played: &Line, better: &Line) -> Loss {
        let Turn { view, is_fatal, .. } = self.turn;
        // Garbage that came after the piece did is not the move's doing.
        let is_fatal = *is_fatal && !view.survives(played.first);
        let is_doomed = is_fatal && !view.survives(better.first);
        if let Some(standing) = self.standing {
            let [played, better] = [if is_doomed { better } else { played }, better]
                .map(|line| standing.after(&line.view, line.value));
            return Loss::Battle { played, better, is_fatal: is_fatal && !is_doomed };
        }
        // Playing for T-spins, the bot thinks little of holes, which it always digs out in time. In a
        // race its own values count them in full.
        let flaws =
            |line: &Line| if self.turn.is_race { 0.0 } else { flaws::of(&line.view, false) };
        let loss = better.value - played.value + UPKEEP * (flaws(played) - flaws(better));
        Loss::Solo(match is_fatal {
            _ if is_doomed => 0.0,
            true => loss,
            false => self.closing_loss(played, better, loss).unwrap_or(loss),
        })
    }

    /// With the end in sight, the stack that is left behind counts for nothing.
    fn closing_loss(&self, played: &Line, better: &Line, loss: f32) -> Option<f32> {
        let rest = self.rest.filter(|rest| rest.len() < SIGHT);
        let taken = rest.map(|rest| rest.len() + 1);
        if self.turn.is_closing() || self.turn.is_race && taken.is_some() {
            let played = played.pieces_to_finish.into_iter().chain(taken).min()?;
            return Some(played.saturating_sub(better.pieces_to_finish.unwrap_or(played)) as f32);
        }
        let made = points([self.turn].into_iter().chain(rest?).map(|turn| turn.clear));
        let in_time =
            |line: &Line| points(line.clears.iter().copied().take(taken.unwrap_or(SIGHT)));
        Some(loss.min((in_time(better) - in_time(played).max(made)) / f32::from(POINTS_A_UNIT)))
    }
}

fn points(clears: impl Iterator<Item = Clear>) -> f32 {
    clears.map(Clear::points).sum::<u64>() as f32
}
