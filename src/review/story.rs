//! What a game comes to as a whole: its turning points, its habits, and where its time went.

use super::rating;
use super::report::{Habit, Mistake, Times};
use super::turns::Turn;
use crate::moves::WIDTH;
use crate::time::Micros;

/// In tidiness. A slump begins when one move takes so much from a stack that had so much, and ends
/// when the stack is nearly what it was.
const LEAST_FALL: f32 = 0.08;
const LEAST_BEFORE: f32 = 0.55;
const NEARLY: f32 = 0.05;
/// Further on, a mess is no longer one move's doing.
const LONGEST_SLUMP: usize = 20;
/// Less is a dent that was soon mended.
const LEAST_SLUMP: f32 = 0.6;
/// An earlier slump is the turning point if it has this share of the deepest.
const EARLIER_SHARE: f32 = 0.4;
const LEAST_HABIT: u32 = 2;
const MOST_HABITS: usize = 3;

/// For each turn, the tidiness that it cost, summed over the moves until that was made good. 0 for
/// all but the few that began a slump.
pub(super) fn slumps(turns: &[Turn]) -> Vec<f32> {
    let after: Vec<_> =
        turns.iter().map(|it| rating::tidiness(&it.view_after(), it.is_race)).collect();
    let slump = |(index, turn): (usize, &Turn)| {
        let before = rating::tidiness(&turn.view, turn.is_race);
        let rest = turns[index..].iter().zip(&after[index..]).take(LONGEST_SLUMP);
        let lasting =
            rest.take_while(|(it, after)| it.round == turn.round && before - **after > NEARLY);
        let area = || lasting.map(|(_, after)| before - after).sum();
        let begins_one = before >= LEAST_BEFORE && before - after[index] >= LEAST_FALL;
        begins_one.then(area).filter(|&area| area >= LEAST_SLUMP).unwrap_or(0.0)
    };
    turns.iter().enumerate().map(slump).collect()
}

/// The index of one of a round's mistakes.
pub(super) fn turning_point(mistakes: &[&Mistake], slumps: &[f32]) -> Option<usize> {
    let indices = || mistakes.iter().map(|mistake| mistake.index);
    let deepest = indices().map(|index| slumps[index]).fold(LEAST_SLUMP, f32::max);
    indices().filter(|&index| slumps[index] >= EARLIER_SHARE * deepest).min()
}

pub(super) fn habits(mistakes: &[&Mistake], turns: &[Turn]) -> Vec<(Habit, u32)> {
    let mut counts: Vec<(Habit, u32)> = Vec::new();
    for mistake in mistakes {
        let lacks_hold = mistake.better[0].holds && !turns[mistake.index].holds();
        let own = match mistake.is_misdrop {
            true => [Some(Habit::Misdrops), None],
            false => [Habit::of(mistake.reason), lacks_hold.then_some(Habit::Hold)],
        };
        for habit in own.into_iter().flatten() {
            match counts.iter_mut().find(|(other, _)| *other == habit) {
                Some((_, count)) => *count += 1,
                None => counts.push((habit, 1)),
            }
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().filter(|&(_, count)| count >= LEAST_HABIT).take(MOST_HABITS).collect()
}

/// `None` unless it is a race.
pub(super) fn times(turns: &[Turn]) -> Option<Times> {
    let (first, last) = turns.first().zip(turns.last()).filter(|(first, _)| first.is_race)?;
    let mut each: Vec<_> = turns.iter().map(|turn| turn.took).collect();
    let slowest = (0..each.len()).max_by_key(|&index| each[index])?;
    each.sort_unstable();
    let (all, usual): (Micros, _) = (each.iter().sum(), each[each.len() / 2]);
    let pausing = each.iter().map(|took| took.saturating_sub(2 * usual)).sum();
    let lines = first.view.lines_left?.saturating_sub(last.view_after().lines_left?) as usize;
    // A row of garbage may take a whole piece for its one cell.
    let needed = if first.view.rows_to_dig.is_some() { lines } else { (lines * WIDTH).div_ceil(4) };
    let spare = (all - pausing) / turns.len() as u64 * turns.len().saturating_sub(needed) as u64;
    Some(Times { placing: all - pausing - spare, pausing, spare, slowest })
}
