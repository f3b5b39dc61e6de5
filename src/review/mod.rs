//! Finds where a game went wrong. It knows no clock: its budgets are in nodes, so one replay always
//! gets one report. See `docs/review.md`.

mod explain;
mod finding;
mod finish;
mod judge;
mod line;
mod rating;
pub(crate) mod report;
mod shape;
mod story;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod turns;
mod what_if;

use crate::blocks::Seat;
use crate::formats::replay::{Replay, ReplayError};
use judge::{Budget, Judge};
use report::{Judged, Mistake, Move, Report, Severity};
use turns::Turns;
pub(crate) use what_if::{best_moves, grade};

const SURVEY: Budget = Budget { choice: 12_000, appraisal: 8_000 };
const SCRUTINY: Budget = Budget { choice: 60_000, appraisal: 40_000 };
/// What a second look costs, in first looks.
const SCRUTINY_COST: usize = 8;
/// Less than a slip, because a first look may miss part of a loss.
const SUSPECT_LOSS: f32 = 0.5;
/// A move that loses this much has an accuracy of 0.
const TOTAL_LOSS: f32 = 4.0;
/// In each round.
const MOST_MISTAKES: usize = 5;
/// Second looks for any game, to which one is added for every so many placements, and some for each
/// further round.
const LEAST_SCRUTINIES: usize = 2 * MOST_MISTAKES;
const PLACEMENTS_A_SCRUTINY: usize = 12;
const SCRUTINIES_A_ROUND: usize = 3;
/// Mistakes this close that have one reason are one mistake, repeated.
const ECHO: usize = 4;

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
    slumps: Vec<f32>,
    /// Of each placement that has had its first look: that look's loss, and the latest verdict.
    looks: Vec<(f32, Option<Severity>)>,
    /// The indices of placements that may be unsound and have had no second look, the most urgent last.
    suspects: Vec<(usize, f32)>,
    scrutinies: usize,
    confirmed: Vec<(Mistake, f32)>,
}

impl Review {
    /// `seat` matters only in a match.
    pub(crate) fn new(replay: &Replay, seat: Seat) -> Result<Self, ReviewError> {
        let game = Turns::read(replay, seat)?;
        let (slumps, budgets) = (story::slumps(&game.turns), [SURVEY, SCRUTINY]);
        let (looks, suspects, confirmed) = Default::default();
        Ok(Self { game, budgets, slumps, looks, suspects, scrutinies: 0, confirmed })
    }

    /// It rests on first looks alone, so this is what the report would give.
    pub(crate) fn accuracy(&self) -> Option<u8> {
        report::accuracy(
            (0..self.game.turns.len()).map(|index| accuracy_of(self.first_look(index))),
        )
    }

    /// Looks at one placement. False once there is nothing more to do.
    pub(crate) fn step(&mut self) -> bool {
        if self.looks.len() < self.game.turns.len() {
            self.survey(self.looks.len());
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
        let done = self.looks.len() + SCRUTINY_COST * self.scrutinies;
        let all = self.game.turns.len() + SCRUTINY_COST * self.most_scrutinies();
        if self.is_finished() { 1.0 } else { done as f64 / all as f64 }
    }

    /// What has been found so far.
    pub(crate) fn report(&self) -> Report {
        let turns = &self.game.turns;
        let all: Vec<_> = self.confirmed.iter().rev().map(|(mistake, _)| mistake).collect();
        let rounds = turns.chunk_by(|a, b| a.round == b.round).map(|round| round[0].round);
        let of_round =
            |round| all.iter().copied().filter(|it| turns[it.index].round == round).collect();
        Report {
            moves: (0..self.looks.len()).map(|index| self.judged(index)).collect(),
            mistakes: rounds.flat_map(|round| self.choose(of_round(round))).collect(),
            habits: story::habits(&all, turns),
            times: story::times(turns),
        }
    }

    fn judged(&self, index: usize) -> Judged {
        let (turn, (loss, severity)) = (&self.game.turns[index], self.looks[index]);
        let rows = turn.view.clone().play(turn.played).map_or(0, |clear| clear.rows);
        Judged {
            round: turn.round + 1,
            piece: turn.game.stats().pieces + 1,
            began: turn.began,
            took: turn.took,
            situation: turn.situation(self.game.aim),
            played: Move::new(turn.played, turn.holds(), rows),
            rating: rating::rating(turn),
            severity,
            accuracy: accuracy_of(loss),
            is_inexact: turn.game.is_inexact(),
        }
    }

    /// Those to show, of a round's mistakes with the costliest first.
    fn choose(&self, mut all: Vec<&Mistake>) -> Vec<Mistake> {
        let turning_point = story::turning_point(&all, &self.slumps);
        all.sort_by_key(|mistake| Some(mistake.index) != turning_point);
        let mut chosen: Vec<Mistake> = Vec::new();
        for mistake in all {
            let echoes = |shown: &Mistake| {
                shown.reason.key() == mistake.reason.key()
                    && shown.index.abs_diff(mistake.index) <= ECHO
            };
            if chosen.len() < MOST_MISTAKES && !chosen.iter().any(echoes) {
                let is_turning_point = Some(mistake.index) == turning_point;
                chosen.push(Mistake { is_turning_point, ..mistake.clone() });
            }
        }
        chosen
    }

    fn is_finished(&self) -> bool {
        self.looks.len() == self.game.turns.len()
            && (self.suspects.is_empty() || self.scrutinies == self.most_scrutinies())
    }

    fn most_scrutinies(&self) -> usize {
        let turns = &self.game.turns;
        let further_rounds = turns.last().map_or(0, |last| last.round - turns[0].round) as usize;
        LEAST_SCRUTINIES + turns.len() / PLACEMENTS_A_SCRUTINY + SCRUTINIES_A_ROUND * further_rounds
    }

    fn judge(&self, index: usize, budget: Budget) -> Judge<'_> {
        let Turns { aim, ref turns, is_complete, .. } = self.game;
        Judge { aim, turn: &turns[index], rest: is_complete.then(|| &turns[index + 1..]), budget }
    }

    fn first_look(&self, index: usize) -> f32 {
        let judge = self.judge(index, self.budgets[0]);
        judge.fault().map_or(0.0, |fault| fault.loss * finding::share_of_blame(judge.turn))
    }

    fn survey(&mut self, index: usize) {
        let loss = self.first_look(index);
        self.looks.push((loss, Severity::of(loss)));
        if loss >= SUSPECT_LOSS {
            insert_by_loss(&mut self.suspects, index, loss + self.slumps[index]);
        }
    }

    fn scrutinise(&mut self, index: usize) {
        let found = finding::find(&self.judge(index, self.budgets[1]), index);
        self.looks[index].1 = found.as_ref().map(|(mistake, _)| mistake.severity);
        if let Some((mistake, loss)) = found {
            insert_by_loss(&mut self.confirmed, mistake, loss);
        }
    }
}

fn accuracy_of(loss: f32) -> u8 {
    if loss < SUSPECT_LOSS { 100 } else { (100.0 * (1.0 - loss / TOTAL_LOSS)).round() as u8 }
}

/// Keeps the costliest last.
fn insert_by_loss<T>(list: &mut Vec<(T, f32)>, item: T, loss: f32) {
    list.insert(list.partition_point(|&(_, other)| other < loss), (item, loss));
}
