//! The stack falling into the rows that have cleared.
//!
//! The real cells are in their new places at once. For a moment they are hidden, and copies of them
//! fall there on one slab, which is one animation however many they are.

use web_sys::HtmlElement;

use super::layer::{self, Area, Layer, ON_SLAB};
use crate::blocks::{Event, Game, Rows};
use crate::board::matrix::Matrix;
use crate::dom::{self, ElementExt};

/// Copying more could cost a frame. So much stack just jumps.
const MOST_CELLS: usize = 100;

/// The rows that the stack has just fallen into. `gaps` remembers those of a clear delay.
pub(super) fn rows_fallen(game: &Game, events: &[Event], gaps: &mut Rows) -> Rows {
    let before = std::mem::replace(gaps, game.rows_being_cleared());
    let fallen = |event: &Event| match event {
        Event::Locked(lock) => Some(lock.cleared),
        Event::DelayEnded => Some(before),
        _ => None,
    };
    if gaps.count() > 0 {
        Rows::default()
    } else {
        events.iter().rev().find_map(fallen).unwrap_or_default()
    }
}

/// Where the rows are not adjacent, what lies between them jumps.
pub(super) fn begin(layer: &Layer, matrix: &Matrix, fallen: Rows) {
    let (count, top) = (fallen.count() as i8, fallen.iter().last().unwrap_or(0));
    let cells = matrix.settled_from_row(top + 1 - count);
    if (1..=MOST_CELLS).contains(&cells.len()) {
        let slab = layer.add("slab", Area { x: 0, y: 0, width: 0, height: count });
        for cell in cells {
            let _ = slab.append_child(&dom::copy_of(cell));
            cell.set_flag(ON_SLAB, true);
        }
    }
}

/// Once the stack has changed again, the copies are out of date.
pub(super) fn end(well: &HtmlElement, fallen: Rows, events: &[Event]) {
    let changes_stack =
        |it: &Event| matches!(it, Event::Locked(_) | Event::GarbageRose | Event::Edited);
    if fallen.count() > 0 || events.iter().any(changes_stack) {
        for slab in well.find_all(".slab") {
            layer::remove(&slab);
        }
    }
}
