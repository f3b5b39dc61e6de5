//! Finds where a game went wrong. It knows no clock: its budgets are in nodes, so one replay always
//! gets one report. See `docs/review.md`.

mod explain;
mod finish;
mod judge;
mod line;
mod mistake;
mod rating;
mod shape;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod turns;

use crate::blocks::{Options, Seat};
use crate::formats::replay::{Replay, ReplayError};
use crate::formats::report::{Mistake, Move, Reason, Report, Severity};
use judge::{Budget, Fault, Judge};
use turns::Turns;

const SURVEY: Budget = Budget { choice: 12_000, appraisal: 8_000 };
const SCRUTINY: Budget = Budget { choice: 60_000, appraisal: 40_000 };
/// What a second look costs, in first looks.
const SCRUTINY_COST: usize = 8;
/// Less than a slip, because a first look may miss part of a loss.
const SUSPECT_LOSS: f32 = 0.5;
const MOST_MISTAKES: usize = 5;
/// Second looks for any game, to which one is added for every so many placements.
const LEAST_SCRUTINIES: usize = 2 * MOST_MISTAKES;
const PLACEMENTS_A_SCRUTINY: usize = 12;
/// Mistakes this close that have one reason are one mistake, repeated.
const ECHO: u32 = 4;
/// Only this much of a loss counts if nothing shows it, or if the move made a big clear.
const SUBTLE_SHARE: f32 = 0.5;
/// That of four lines, or of a T-spin double.
const BIG_ATTACK: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReviewError {
    Replay(ReplayError),
    /// The bot does not know the rules that it was played by.
    UnknownRules,
}

/// First every placement gets a short search. Then the costliest get a long one, and only those
/// that it confirms are shown.
pub(crate) struct Review {
    game: Turns,
    /// For a first look, and for a second.
    budgets: [Budget; 2],
    ratings: Vec<u8>,
    /// The indices and losses of placements that may be unsound and have had no second look.
    suspects: Vec<(usize, f32)>,
    scrutinies: usize,
    confirmed: Vec<(Mistake, f32)>,
}

impl Review {
    /// `seat` matters only in a duel.
    pub(crate) fn new(replay: &Replay, seat: Seat) -> Result<Self, ReviewError> {
        let game = Turns::read(replay, seat)?;
        let (ratings, suspects, confirmed) = Default::default();
        Ok(Self { game, budgets: [SURVEY, SCRUTINY], ratings, suspects, scrutinies: 0, confirmed })
    }

    /// Looks at one placement. False once there is nothing more to do.
    pub(crate) fn step(&mut self) -> bool {
        if self.ratings.len() < self.game.turns.len() {
            self.survey(self.ratings.len());
        } else if !self.is_finished() {
            self.scrutinies += 1;
            if let Some((index, _)) = self.suspects.pop() {
                self.scrutinise(index);
            }
        }
        !self.is_finished()
    }

    /// From 0 to 1.
    pub(crate) fn progress(&self) -> f64 {
        let done = self.ratings.len() + SCRUTINY_COST * self.scrutinies;
        let all = self.game.turns.len() + SCRUTINY_COST * self.most_scrutinies();
        if self.is_finished() { 1.0 } else { done as f64 / all as f64 }
    }

    /// What has been found so far.
    pub(crate) fn report(&self) -> Report {
        let mut mistakes: Vec<Mistake> = Vec::new();
        for (mistake, _) in self.confirmed.iter().rev() {
            let echoes = |shown: &Mistake| {
                shown.reason.key() == mistake.reason.key()
                    && shown.piece.abs_diff(mistake.piece) <= ECHO
            };
            if mistakes.len() < MOST_MISTAKES && !mistakes.iter().any(echoes) {
                mistakes.push(mistake.clone());
            }
        }
        let likely = self.suspects.iter().filter_map(|&(_, loss)| Severity::of(loss)).count();
        Report {
            first_piece: self.game.first_piece,
            ratings: self.ratings.clone(),
            sound: (self.ratings.len() - likely - self.confirmed.len()) as u32,
            mistakes,
        }
    }

    fn is_finished(&self) -> bool {
        self.ratings.len() == self.game.turns.len()
            && (self.suspects.is_empty() || self.scrutinies == self.most_scrutinies())
    }

    fn most_scrutinies(&self) -> usize {
        LEAST_SCRUTINIES + self.game.turns.len() / PLACEMENTS_A_SCRUTINY
    }

    fn judge(&self, index: usize, budget: Budget) -> Judge<'_> {
        let Turns { aim, ref turns, is_complete, .. } = self.game;
        Judge { aim, turn: &turns[index], rest: is_complete.then(|| &turns[index + 1..]), budget }
    }

    fn survey(&mut self, index: usize) {
        self.ratings.push(rating::rating(&self.game.turns[index]));
        let loss = self.judge(index, self.budgets[0]).fault().map(|fault| fault.loss);
        if let Some(loss) = loss.filter(|&loss| loss >= SUSPECT_LOSS) {
            insert_by_loss(&mut self.suspects, index, loss);
        }
    }

    fn scrutinise(&mut self, index: usize) {
        if let Some((mistake, loss)) = self.mistake(index) {
            insert_by_loss(&mut self.confirmed, mistake, loss);
        }
    }

    fn mistake(&self, index: usize) -> Option<(Mistake, f32)> {
        let judge = self.judge(index, self.budgets[1]);
        let (Fault { better, loss }, turn) = (judge.fault()?, judge.turn);
        Severity::of(loss)?;
        let (played_line, better_line) = judge.lines(better)?;
        let reason = explain::explain(turn, judge.aim, &played_line, &better_line);
        let is_subtle = reason == Reason::SuitsQueueLess
            || !turn.is_fatal && played_line.clear().attack.lines() >= BIG_ATTACK;
        let loss = if is_subtle { loss * SUBTLE_SHARE } else { loss };
        let mistake = Mistake {
            piece: self.game.first_piece + index as u32,
            severity: Severity::of(loss)?,
            position: Options { rules: self.game.chosen_rules, ..turn.game.position() },
            played: Move::new(turn.played, &turn.position),
            better: Move::new(better, &turn.position),
            reason,
        };
        Some((mistake, loss))
    }
}

/// Keeps the costliest last.
fn insert_by_loss<T>(list: &mut Vec<(T, f32)>, item: T, loss: f32) {
    list.insert(list.partition_point(|&(_, other)| other < loss), (item, loss));
}
