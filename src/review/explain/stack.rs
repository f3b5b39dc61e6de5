//! Harm done to the stack.

use super::{Comparison, Reason};
use crate::blocks::Point;
use crate::moves::Field;
use crate::review::shape::{self, Cover};

/// A stack above this many rows is in danger.
pub(super) const HIGH: u8 = 12;
/// Holes further down than so many rows of them are too far off to matter.
const ROWS_TO_DIG_NEXT: usize = 3;
/// A smaller difference in roughness is not one that a player would see.
const ROUGHER: u32 = 3;

pub(super) fn ended_game(it: &Comparison) -> Option<Reason> {
    it.turn.is_fatal.then_some(Reason::EndsGame)
}

pub(super) fn covered_garbage_hole(it: &Comparison) -> Option<Reason> {
    let hole = shape::garbage_hole(it.turn.game.board(), it.before())?;
    let was_open = it.before().heights()[hole.x as usize] as i8 <= hole.y;
    let is_covered = it.covers(|cover| cover.lies_over(hole)) == (true, false);
    (was_open && is_covered).then_some(Reason::CoversGarbageHole)
}

pub(super) fn covered_holes(it: &Comparison) -> Option<Reason> {
    let (played, better) = it.covers(Cover::holes);
    // A piece may fill or uncover as many holes as it makes.
    let (left, left_by_better) = it.fields(Field::holes);
    let adds = left > left_by_better.max(it.before().holes());
    (played > better && adds && !roofs_a_slot(it)).then_some(Reason::CoversHoles(played))
}

/// The overhang of a T-slot is no fault, where T-spins are wanted.
fn roofs_a_slot(it: &Comparison) -> bool {
    let spun = shape::after_t_spin(&it.played.view);
    !it.turn.is_race && spun.is_some_and(|field| field.holes() <= it.before().holes())
}

pub(super) fn left_hole(it: &Comparison) -> Option<Reason> {
    let ((played, better), before) = (it.fields(Field::holes), it.before().holes());
    let is_slot = !it.turn.is_race && shape::best_t_spin(&it.turn.view).is_some();
    (better < before && before <= played && !is_slot).then_some(Reason::LeavesHole)
}

pub(super) fn buried_hole(it: &Comparison) -> Option<Reason> {
    let cells_over = |holes: Vec<Point>| {
        it.covers(|cover| {
            let is_over =
                |cell: &Point| holes.iter().any(|it| it.x == cell.x && cover.lies_over(*it));
            cover.remains().filter(is_over).count()
        })
    };
    let mut rows = shape::holes_by_row(it.before()).take(ROWS_TO_DIG_NEXT).map(cells_over);
    let (played, better) = rows.find(|(played, better)| played != better)?;
    (played > 0 && better == 0).then_some(Reason::BuriesHole)
}

pub(super) fn high_stack(it: &Comparison) -> Option<Reason> {
    let (played, better) = it.fields(Field::height);
    let has_risen = played > it.before().height();
    (has_risen && played > better.max(HIGH)).then_some(Reason::StacksHigh)
}

pub(super) fn no_place_for_next(it: &Comparison) -> Option<Reason> {
    let next = *it.played.view.queue.first()?;
    let fits = it.both(|line| shape::has_clean_place(&line.view, next));
    (fits == (false, true)).then_some(Reason::NoPlaceForNext)
}

/// One such gap is a well.
pub(super) fn deep_gap(it: &Comparison) -> Option<Reason> {
    let (played, better) = it.fields(shape::deep_gaps);
    (played > better.max(shape::deep_gaps(it.before())).max(1)).then_some(Reason::DeepGap)
}

pub(super) fn rough_surface(it: &Comparison) -> Option<Reason> {
    let (played, better) = it.fields(shape::roughness);
    (played >= better + ROUGHER).then_some(Reason::RoughSurface)
}
