//! The medals of each mode. They follow from the player's best, so nothing is stored for them.

use crate::blocks::{self, Measure};
use crate::engine::GameMode;
use crate::formats::history::Ranking;
use crate::time::SECOND;

/// The least first.
pub(crate) const NAMES: [&str; 4] = ["bronze", "silver", "gold", "diamond"];

/// By mode, or in Custom by preset. Times are in seconds, and a race's are for its first goal.
const TARGETS: [(&str, [u32; 4]); 15] = [
    ("classic", [100, 500, 1500, 4000]),
    ("marathon", [15_000, 100_000, 250_000, 500_000]),
    ("sprint", [180, 100, 60, 35]),
    ("ultra", [4000, 12_000, 30_000, 60_000]),
    ("dig", [90, 50, 28, 16]),
    ("versus", [1, 3, 5, 7]),
    ("retro", [10_000, 50_000, 200_000, 500_000]),
    ("master", [2000, 16_000, 52_000, 120_000]),
    ("rush", [40, 100, 180, 260]),
    ("compact", [100, 400, 1000, 2500]),
    ("wide", [1000, 4000, 10_000, 25_000]),
    ("tiles", [25, 75, 150, 250]),
    ("survival", [60, 120, 210, 300]),
    ("fourwide", [5000, 20_000, 50_000, 120_000]),
    ("endlessdig", [10, 40, 100, 200]),
];

/// The results that earn the medals of one ranking.
#[derive(Clone, Copy)]
pub(crate) struct Ladder {
    pub(crate) targets: [u64; 4],
    ranking: Ranking,
}

/// What a result names to aim at next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// By its index in `NAMES`.
    Medal(usize),
    /// The player's own, where the next medal is far.
    Best(u64),
    /// So many, where there is no result to build on.
    Lines(u32),
}

impl Ladder {
    /// `None` where there are no records, or the rules are the player's own.
    pub(crate) fn of(ranking: Ranking) -> Option<Self> {
        let preset = ranking.rules.map(|rules| rules.preset().map_or("", |preset| preset.name));
        let name = match preset {
            Some(name) if ranking.mode == GameMode::Blocks(blocks::custom()) => name,
            None | Some("league") => ranking.mode.name(),
            Some(_) => return None,
        };
        let (_, targets) = TARGETS.into_iter().find(|&(known, _)| known == name)?;
        let [goal, first_goal] = [ranking.variant, ranking.mode.goals().first().copied()]
            .map(|goal| u64::from(goal.unwrap_or(1)));
        let targets = targets.map(u64::from).map(|target| match ranking.measure() {
            Measure::TimeTaken => (target * goal).div_ceil(first_goal) * SECOND,
            Measure::TimeSurvived => target * SECOND,
            _ => target,
        });
        Some(Self { targets, ranking })
    }

    /// How many of the medals a best has earned.
    pub(crate) fn earned(&self, best: Option<u64>) -> usize {
        let is_met = |target| best.is_some_and(|it| self.ranking.better_of(it, target) == it);
        self.targets.into_iter().filter(|&target| is_met(target)).count()
    }

    /// One that is within reach. `lines` are those of the game that has just ended, unless it is Tiles.
    pub(crate) fn next_target(&self, best: Option<u64>, lines: Option<u32>) -> Option<Target> {
        let (earned, measure) = (self.earned(best), self.ranking.measure());
        let is_near = |&target: &u64| match measure {
            Measure::BotLevel => true,
            Measure::TimeTaken => best.is_some_and(|best| best <= target * 3 / 2),
            _ => best.is_some_and(|best| best >= target / 2),
        };
        match (best, lines) {
            _ if self.targets.get(earned).is_some_and(is_near) => Some(Target::Medal(earned)),
            _ if measure == Measure::BotLevel => None,
            (_, Some(0)) if earned == 0 => Some(Target::Lines(1)),
            (Some(best), _) => Some(Target::Best(best)),
            (None, lines) => {
                let more = lines? + 1 + lines? / 4;
                Some(Target::Lines(more.min(self.ranking.variant.unwrap_or(more))))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ladder(ranking: &str) -> Option<Ladder> {
        Ladder::of(Ranking::from_text(ranking).unwrap())
    }

    #[test]
    fn a_medal_is_earned_from_its_target_on() {
        let earned = |ranking, best| ladder(ranking).unwrap().earned(best);
        assert_eq!(
            [None, Some(99), Some(100), Some(9000)].map(|it| earned("classic", it)),
            [0, 0, 1, 4]
        );
        assert_eq!([60 * SECOND, 60 * SECOND + 1].map(|it| earned("sprint.40", Some(it))), [3, 2]);
        assert_eq!(earned("custom~survival", Some(150 * SECOND)), 2);
    }

    #[test]
    fn the_next_target_is_within_reach() {
        use Target::*;
        for (ranking, best, lines, target) in [
            ("marathon.150", Some(212), 0, Lines(1)),
            ("marathon.150", Some(900), 4, Best(900)),
            ("marathon.150", Some(8000), 20, Medal(0)),
            ("marathon.150", Some(20_000), 0, Best(20_000)),
            ("sprint.40", None, 12, Lines(16)),
            ("sprint.40", None, 38, Lines(40)),
            ("sprint.40", Some(400 * SECOND), 40, Best(400 * SECOND)),
            ("sprint.40", Some(140 * SECOND), 40, Medal(1)),
            ("versus", None, 0, Medal(0)),
        ] {
            assert_eq!(ladder(ranking).unwrap().next_target(best, Some(lines)), Some(target));
        }
    }

    #[test]
    fn a_shorter_race_has_shorter_times() {
        let seconds = ladder("sprint.20~league").unwrap().targets.map(|time| time / SECOND);
        assert_eq!(seconds, [90, 50, 30, 18]);
    }

    #[test]
    fn every_mode_with_records_has_medals_and_changed_rules_have_none() {
        let has_none =
            |&mode: &GameMode| Ladder::of(Ranking { mode, variant: None, rules: None }).is_none();
        let without: Vec<_> = GameMode::all().filter(has_none).map(GameMode::name).collect();
        assert_eq!(without, ["duo", "practice", "custom"]);
        assert!(ladder("sprint.40~standard_width-4").is_none());
    }
}
