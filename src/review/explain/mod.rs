//! Puts into words what tells a placement from a better one. Every rule tests the position itself,
//! so a reason is true whatever the bot's weights are. The first rule that holds gives the reason.

mod chances;
pub(super) mod marks;
mod stack;

use super::line::Line;
use super::shape::{self, Cover};
use super::turn::Turn;
use crate::aim::Aim;
use crate::moves::Field;
use crate::review::report::Reason;

type Rule = fn(&Comparison) -> Option<Reason>;

/// Where T-spins, four-line clears and chains are what counts.
const FOR_REWARDS: &[Rule] = &[
    stack::ended_game,
    stack::no_way_out,
    chances::missed_perfect_clear,
    chances::blocked_t_spin,
    chances::blocked_well,
    stack::covered_garbage_hole,
    stack::covered_holes,
    chances::missed_big_clear,
    chances::spent_piece,
    chances::garbage_let_in,
    stack::reached_top,
    chances::broken_chain,
    chances::burnt_lines,
    chances::missed_way_down,
    stack::high_stack,
    stack::left_hole,
    chances::missed_setup,
    stack::buried_hole,
    stack::no_place_for_next,
    stack::deep_gap,
    chances::missed_skim,
    stack::rough_surface,
];

const FOR_RACES: &[Rule] = &[
    stack::ended_game,
    stack::no_way_out,
    chances::missed_finish,
    stack::covered_garbage_hole,
    chances::missed_garbage,
    stack::covered_holes,
    chances::late_finish,
    stack::left_hole,
    stack::buried_hole,
    stack::high_stack,
    stack::no_place_for_next,
    stack::deep_gap,
    chances::missed_lines,
    stack::rough_surface,
];

struct Comparison<'a> {
    turn: &'a Turn,
    played: &'a Line,
    better: &'a Line,
}

/// `None` if nothing on the board shows it.
pub(super) fn explain(turn: &Turn, aim: Aim, played: &Line, better: &Line) -> Option<Reason> {
    let rules = if aim.is_race() { FOR_RACES } else { FOR_REWARDS };
    let comparison = Comparison { turn, played, better };
    let looks_worse = comparison.better_looks_worse();
    rules.iter().filter_map(|rule| rule(&comparison)).find(|it| it.is_decisive() || !looks_worse)
}

impl Comparison<'_> {
    /// The bot may see its way out of a hole or a spike that it makes for little, but no picture
    /// shows that. Near the top, a lower stack is gain enough.
    fn better_looks_worse(&self) -> bool {
        let (played, better) = self.covers(Cover::holes);
        let (spikes, spikes_of_better) = self.fields(shape::spikes);
        let adds_spike = spikes_of_better > spikes.max(shape::spikes(self.before()));
        let has_gain = self.better.clear().rows >= 2 || stack::reached_top(self).is_some();
        (better > played || better == played && adds_spike) && !has_gain
    }

    fn before(&self) -> &Field {
        &self.turn.view.field
    }

    /// A measure of the played move, and of the better one.
    fn both<T>(&self, measure: impl Fn(&Line) -> T) -> (T, T) {
        (measure(self.played), measure(self.better))
    }

    /// A measure of the stack after each.
    fn fields<T>(&self, measure: impl Fn(&Field) -> T) -> (T, T) {
        self.both(|line| measure(&line.view.field))
    }

    /// A measure of what each covers.
    fn covers<T>(&self, measure: impl Fn(&Cover) -> T) -> (T, T) {
        self.both(|line| measure(&Cover::new(self.before(), line.first)))
    }
}
