//! Harm done to the stack.

use super::{Comparison, Reason};
use crate::blocks::Point;
use crate::moves::Field;
use crate::review::line::Line;
use crate::review::shape::{self, Cover};

/// A stack above this many rows is in danger.
pub(super) const HIGH: u8 = 12;
/// From here on, even one row matters.
const NEAR_TOP: u8 = 18;
/// Holes further down than so many rows of them are too far off to matter.
const ROWS_TO_DIG_NEXT: usize = 3;
/// So is one with more cells on it than this.
const CELLS_TO_DIG_NEXT: i8 = 4;
/// A smaller difference in roughness is not one that a player would see.
const ROUGHER: u32 = 3;

pub(super) fn ended_game(it: &Comparison) -> Option<Reason> {
    (it.turn.is_fatal && !it.turn.view.survives(it.played.first)).then_some(Reason::EndsGame)
}

/// A line is cut short where the bot tops out.
pub(super) fn no_way_out(it: &Comparison) -> Option<Reason> {
    let (played, better) = it.both(|line| line.clears.len());
    let is_high =
        u32::from(it.played.view.field.height()) + it.played.view.incoming >= NEAR_TOP.into();
    let goes_on = it.turn.pieces_after > played || it.played.pieces_to_finish.is_some();
    (is_high && played < better && !goes_on).then_some(Reason::NoWayOut)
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
    let heights = it.before().heights();
    let cells_over = |mut holes: Vec<Point>| {
        holes.retain(|at| heights[at.x as usize] as i8 - at.y - 1 <= CELLS_TO_DIG_NEXT);
        it.covers(|cover| {
            let is_over =
                |cell: &Point| holes.iter().any(|it| it.x == cell.x && cover.lies_over(*it));
            cover.remains().filter(is_over).count()
        })
    };
    let mut rows = shape::holes_by_row(it.before()).take(ROWS_TO_DIG_NEXT).map(cells_over);
    let (played, better) = rows.find(|(played, better)| played != better)?;
    let (made, made_by_better) = it.covers(Cover::holes);
    let digs_more = it.played.clear().rows > it.better.clear().rows;
    let fills_hole = it.played.view.field.holes() < it.better.view.field.holes();
    (played > 0 && better == 0 && made_by_better <= made && !digs_more && !fills_hole)
        .then_some(Reason::BuriesHole)
}

pub(super) fn high_stack(it: &Comparison) -> Option<Reason> {
    let (played, better) = it.fields(Field::height);
    let has_risen = played > it.before().height();
    let least_gap = if played >= NEAR_TOP { 1 } else { 2 };
    (has_risen && played > HIGH && played >= better + least_gap).then_some(Reason::StacksHigh)
}

pub(super) fn reached_top(it: &Comparison) -> Option<Reason> {
    if it.played.view.field.height() >= NEAR_TOP { high_stack(it) } else { None }
}

pub(super) fn no_place_for_next(it: &Comparison) -> Option<Reason> {
    let fits = it.both(|Line { view, .. }| {
        let mut choices = view.queue.first().into_iter().chain(&view.hold);
        choices.any(|&kind| shape::has_clean_place(view, kind))
    });
    (fits == (false, true)).then_some(Reason::NoPlaceForNext)
}

/// One such gap is a well.
pub(super) fn deep_gap(it: &Comparison) -> Option<Reason> {
    let (played, better) = it.fields(shape::deep_gaps);
    (played > better.max(shape::deep_gaps(it.before())).max(1)).then_some(Reason::DeepGap)
}

pub(super) fn rough_surface(it: &Comparison) -> Option<Reason> {
    let (played, better) = it.fields(shape::roughness);
    let digs_more = it.played.view.grey_rows < it.better.view.grey_rows;
    (played >= better + ROUGHER && !digs_more).then_some(Reason::RoughSurface)
}
