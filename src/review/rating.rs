//! How a position stands, by what a player can see in it: room to spare, flaws, and clears that
//! are ready. The bot's values would not do: their scale differs with the aim and with the weights.

use super::shape::{self, FOUR_LINES};
use super::turns::Turn;
use crate::blocks::Point;
use crate::bot::PlayerView;
use crate::moves::{Field, Placement, WIDTH};

const LOST: u8 = 0;
const BEST: u8 = 100;

/// A stack up to this high has room enough, and one that is `FULL` has none.
const ROOMY: f32 = 6.0;
const FULL: f32 = 22.0;
/// Any stack that is being built on has this much.
const USUAL_ROUGHNESS: u32 = 5;
/// In cavities: what each cell on the next hole to dig out counts for, and each step of roughness.
const LID_CELL: f32 = 0.3;
const ROUGH_STEP: f32 = 0.1;
/// A cavity that is open at its side may yet be filled.
const OVERHANG: f32 = 0.4;
/// So many cavities halve the rating.
const HALVING: f32 = 6.0;
/// Outside races, the shares of the scale that each of these earns. The rest comes with none.
const BACK_TO_BACK: f32 = 0.12;
const T_SLOT: f32 = 0.12;
const FULL_WELL: f32 = 0.16;

pub(super) fn rating(turn: &Turn) -> u8 {
    let after = turn.view_after();
    if turn.is_fatal {
        return LOST;
    }
    if after.lines_left == Some(0) {
        return BEST;
    }
    let share = tidiness(&after, turn.is_race) * if turn.is_race { 1.0 } else { readiness(&after) };
    ((f32::from(BEST) * share).round() as u8).max(LOST + 1)
}

/// From 0 to 1, by room and flaws.
pub(super) fn tidiness(view: &PlayerView, is_race: bool) -> f32 {
    let height = f32::from(view.field.height()) + view.incoming as f32;
    let crowding = ((height - ROOMY) / (FULL - ROOMY)).clamp(0.0, 1.0);
    (1.0 - crowding * crowding) * HALVING / (HALVING + flaws_of(view, is_race))
}

fn readiness(view: &PlayerView) -> f32 {
    let rows_short = FOUR_LINES.saturating_sub(shape::well(&view.field).rows);
    1.0 - BACK_TO_BACK * f32::from(view.streaks.chain == 0)
        - T_SLOT * f32::from(shape::after_t_spin(view).is_none())
        - FULL_WELL * f32::from(rows_short) / f32::from(FOUR_LINES)
}

/// In cavities, each a run of holes in one column.
pub(super) fn flaws_after(turn: &Turn, placement: Placement) -> f32 {
    let mut after = turn.view.clone();
    after.play(placement);
    flaws_of(&after, turn.is_race)
}

fn flaws_of(view: &PlayerView, is_race: bool) -> f32 {
    // The overhang of a T-slot is no flaw, nor in Dig is any hole under the first.
    let spun = if is_race { None } else { shape::after_t_spin(view) };
    flaws(&spun.unwrap_or(view.field), view.rows_to_dig.unwrap_or(0).saturating_sub(1) as i8)
}

/// From the row `floor` up.
fn flaws(field: &Field, floor: i8) -> f32 {
    let rows = floor..field.height() as i8;
    let cells = rows.flat_map(|y| (0..WIDTH as i8).map(move |x| Point { x, y }));
    let is_roofed =
        |&at: &Point| !field.is_filled(at) && field.is_filled(Point { y: at.y + 1, ..at });
    let heights = field.heights();
    let top_holes = shape::holes_by_row(field).next().unwrap_or_default();
    let lids = top_holes.iter().filter(|hole| hole.y >= floor);
    let lid = lids.map(|hole| heights[hole.x as usize] as i8 - hole.y - 1).max().unwrap_or(0);
    let is_open = shape::open_cells(field);
    cells.filter(is_roofed).map(|at| if is_open(at) { OVERHANG } else { 1.0 }).sum::<f32>()
        + LID_CELL * f32::from(lid)
        + ROUGH_STEP * shape::roughness(field).saturating_sub(USUAL_ROUGHNESS) as f32
}
