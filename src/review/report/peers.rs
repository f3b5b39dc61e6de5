//! The figures of real players, by their pace, and what a player does more often than they do.

use super::{Habit, Skill, Tally};

/// The slowest first. `fourfall coach survey --write` makes the file.
const ALL: &[Peers] = &include!("peers.txt");
const MOST_HABITS: usize = 3;
/// A habit has at least so many cases, and so many times what is usual.
const LEAST_CASES: u32 = 3;
const LEAST_EXCESS: f32 = 1.25;

/// Over the matches of one range of paces.
#[derive(Debug)]
pub(crate) struct Peers {
    /// The lowest and the highest, in pieces a second.
    pub(crate) paces: [f32; 2],
    /// One match counts once for each of its players in the range.
    pub(crate) matches: u32,
    pub(crate) players: u32,
    pub(crate) pps: f32,
    pub(crate) apm: f32,
    pub(crate) vs: f32,
    pub(crate) accuracy: f32,
    /// By `Skill`.
    pub(crate) skills: [f32; Skill::ALL.len()],
    /// By `Habit`, in cases for each move.
    pub(crate) habits: [f32; Habit::COUNT],
}

impl Peers {
    pub(crate) fn nearest(tally: &Tally) -> &'static Self {
        let pace = tally.output.pps() as f32;
        ALL.iter().rfind(|peers| peers.paces[0] <= pace).unwrap_or(&ALL[0])
    }
}

impl Tally {
    /// Whether the player does this hardly more often than others, if at all.
    pub(crate) fn is_usual(&self, habit: Habit) -> bool {
        (self.habits[habit as usize].count as f32) < LEAST_EXCESS * self.usual_count(habit)
    }

    /// The cases that real players of this pace have in as many moves.
    fn usual_count(&self, habit: Habit) -> f32 {
        Peers::nearest(self).habits[habit as usize] * self.moves as f32
    }

    /// Those that cost most beyond what is usual come first.
    pub(crate) fn named_habits(&self) -> Vec<Habit> {
        let excess = |habit: Habit| {
            let lapses = self.habits[habit as usize];
            let (count, usual) = (lapses.count as f32, self.usual_count(habit));
            // The root is how far such a count strays by chance.
            let is_habit = lapses.count >= LEAST_CASES
                && !self.is_usual(habit)
                && count >= usual + usual.sqrt();
            is_habit.then(|| (habit, lapses.points * (1.0 - usual / count)))
        };
        let mut habits = Vec::from_iter(Habit::all().filter_map(excess));
        habits.sort_by(|a, b| b.1.total_cmp(&a.1));
        habits.into_iter().take(MOST_HABITS).map(|(habit, _)| habit).collect()
    }
}
