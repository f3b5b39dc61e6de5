//! How a game's progress grew over its time, to compare with the best game's.

use crate::blocks::Event;
use crate::time::{MS, Micros};

/// Enough for every line of the usual races, and for any chart.
const MOST_POINTS: usize = 256;

/// Times with the progress reached by then, both rising.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pace(Vec<(Micros, u64)>);

impl Pace {
    pub(crate) fn hear(&mut self, event: &Event) {
        if let Event::Locked(lock) = event
            && lock.clear.rows > 0
            && lock.progress > self.0.last().map_or(0, |&(_, progress)| progress)
        {
            self.note(lock.time, lock.progress);
        }
    }

    pub(crate) fn note(&mut self, time: Micros, progress: u64) {
        if self.0.len() == MOST_POINTS {
            self.0 = self.0.iter().copied().skip(1).step_by(2).collect();
        }
        self.0.push((time / MS * MS, progress));
    }

    pub(crate) fn points(&self) -> &[(Micros, u64)] {
        &self.0
    }

    /// When the game first had this much progress.
    pub(crate) fn time_at(&self, progress: u64) -> Option<Micros> {
        self.0.iter().find(|&&(_, reached)| reached >= progress).map(|&(time, _)| time)
    }

    /// `[ms,progress,ms,progress…]`
    pub(crate) fn to_text(&self) -> String {
        let pairs: Vec<_> =
            self.0.iter().map(|(time, progress)| format!("{},{progress}", time / MS)).collect();
        format!("[{}]", pairs.join(","))
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let mut numbers = text
            .strip_prefix('[')?
            .strip_suffix(']')?
            .split(',')
            .map(|number| number.parse::<u64>().ok());
        let mut points = Vec::new();
        while let Some(ms) = numbers.next() {
            points.push((ms?.checked_mul(MS)?, numbers.next()??));
        }
        Some(Self(points))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_is_thinned_and_still_reads_back() {
        let mut pace = Pace::default();
        for line in 1..=10_000 {
            pace.note(line * MS, line);
        }
        assert!(pace.points().len() <= MOST_POINTS);
        assert_eq!(pace.time_at(10_000), Some(10_000 * MS));
        assert_eq!(Pace::from_text(&pace.to_text()), Some(pace));
    }

    #[test]
    fn lines_cleared_together_share_a_time() {
        let pace = Pace::from_text("[500,1,900,5]").unwrap();
        assert_eq!(
            [1, 2, 5, 6].map(|lines| pace.time_at(lines)),
            [Some(500_000), Some(900_000), Some(900_000), None]
        );
    }

    #[test]
    fn damaged_text_is_refused() {
        for text in ["", "[]", "[1,2,3]", "[1,2", "[1,x]", "[99999999999999999,1]"] {
            assert_eq!(Pace::from_text(text), None, "{text}");
        }
    }
}
