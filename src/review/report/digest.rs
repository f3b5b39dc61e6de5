//! What one game adds to a player's habits and figures.

use serde::{Deserialize, Serialize};

use super::{Habit, Mistake, Move, RoundReport, Tally};
use crate::formats::situation::Situation;

const PROOFS_A_HABIT: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Digest {
    pub(crate) is_battle: bool,
    pub(crate) tally: Tally,
    /// The costliest cases of each habit.
    pub(crate) proofs: Vec<Proof>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Proof {
    pub(crate) habit: Habit,
    /// Counted from 0, and the piece from 1.
    pub(crate) round: usize,
    pub(crate) piece: u32,
    pub(crate) points: f32,
    pub(crate) situation: Situation,
    pub(crate) played: Move,
    pub(crate) mistake: Mistake,
}

impl Digest {
    /// `reports` are by round.
    pub(crate) fn of(reports: &[Option<RoundReport>], is_battle: bool) -> Self {
        let tally: Tally = reports.iter().flatten().map(|report| &report.tally).sum();
        let mut proofs = Vec::new();
        for habit in Habit::all().filter(|&it| tally.habits[it as usize].count > 0) {
            let mut cases = Vec::new();
            for (round, report) in reports.iter().enumerate() {
                for judged in report.iter().flat_map(|report| &report.moves) {
                    let fault = judged.fault.as_ref().filter(|it| habit.shows_in(&it.mistake));
                    cases.extend(fault.map(|fault| (round, judged, &fault.mistake)));
                }
            }
            cases.sort_by(|a, b| b.1.points.total_cmp(&a.1.points));
            proofs.extend(cases.into_iter().take(PROOFS_A_HABIT).map(
                |(round, judged, mistake)| Proof {
                    habit,
                    round,
                    piece: judged.piece,
                    points: judged.points,
                    situation: judged.situation.clone(),
                    played: judged.played,
                    mistake: mistake.clone(),
                },
            ));
        }
        Self { is_battle, tally, proofs }
    }
}
