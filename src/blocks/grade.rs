//! Master's hundreds of levels, and the grades that they and the score earn.

use crate::time::{Micros, SECOND};

const SCORES: [u32; 18] = [
    0, 400, 800, 1400, 2000, 3500, 5500, 8000, 12_000, 16_000, 22_000, 30_000, 40_000, 52_000,
    66_000, 82_000, 100_000, 120_000,
];
/// The top grade needs this score as this many sections end, within this many seconds.
const CHECKPOINTS: [(usize, u64, Micros); 3] =
    [(3, 12_000, 255), (5, 40_000, 450), (10, 126_000, 810)];
const PLAIN_GRADES: usize = 9;

/// The time and the score at the end of each hundred levels so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sections(pub(super) Vec<(Micros, u64)>);

impl Sections {
    /// How long each took.
    pub(crate) fn times(&self) -> impl Iterator<Item = Micros> {
        let mut start = 0;
        self.0.iter().map(move |&(end, _)| end - std::mem::replace(&mut start, end))
    }

    /// When the present one began.
    pub(crate) fn last_end(&self) -> Micros {
        self.0.last().map_or(0, |&(end, _)| end)
    }

    /// 9 to 1, then S1 to S9, and at the top GM.
    pub(crate) fn grade(&self, score: u64) -> String {
        let has_passed = |&(sections, least, seconds): &(usize, u64, Micros)| {
            let reached = self.0.get(sections - 1);
            reached.is_some_and(|&(time, score)| time <= seconds * SECOND && score >= least)
        };
        match SCORES.iter().filter(|&&least| u64::from(least) <= score).count() {
            _ if CHECKPOINTS.iter().all(has_passed) => "GM".to_owned(),
            earned @ ..=PLAIN_GRADES => (PLAIN_GRADES + 1 - earned).to_string(),
            earned => format!("S{}", earned - PLAIN_GRADES),
        }
    }
}
