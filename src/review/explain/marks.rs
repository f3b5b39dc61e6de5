//! The cells that a reason is about.

use super::Reason;
use crate::blocks::Point;
use crate::moves::{Field, WIDTH};
use crate::review::line::Line;
use crate::review::shape::{self, Cover, Well};
use crate::review::turn::Turn;

/// As the field was before any row cleared. None where the reason is about no place.
pub(in crate::review) fn of(reason: Reason, turn: &Turn, better: &Line) -> Vec<Point> {
    let (before, played) = (&turn.view.field, turn.played);
    let cover = Cover::new(before, played);
    let holes = || shape::holes_by_row(before).flatten();
    let mut marks: Vec<_> = match reason {
        Reason::CoversHoles(_) => cover.new_holes(),
        Reason::BuriesHole => holes().filter(|&hole| cover.lies_over(hole)).collect(),
        Reason::LeavesHole => shape::holes_by_row(before).next().unwrap_or_default(),
        Reason::CoversGarbageHole => {
            shape::garbage_hole(turn.game.board(), before).into_iter().collect()
        }
        Reason::BlocksTSpin(_) => {
            let slot = before.t_slots(turn.view.rules).max_by_key(|slot| slot.lines);
            slot.into_iter().flat_map(|slot| slot.placement.cells()).collect()
        }
        Reason::BlocksWell => {
            let Well { x, rows } = shape::well(before);
            let floor = before.heights()[x as usize] as i8;
            (floor..floor + rows as i8).map(|y| Point { x, y }).collect()
        }
        Reason::DeepGap => {
            deep_gaps(&Field::from_cells(|at| before.is_filled(at) || played.cells().contains(&at)))
        }
        Reason::MissesTSpin(_)
        | Reason::MissesFourLines
        | Reason::MissesLines(_)
        | Reason::MissesGarbage(_)
        | Reason::MissesFinish => better.first.cells().to_vec(),
        _ => Vec::new(),
    };
    marks.retain(|at| !played.cells().contains(at));
    marks
}

fn deep_gaps(field: &Field) -> Vec<Point> {
    let cells = |x: usize| {
        let floor = field.heights()[x];
        (floor..floor + shape::gap_depth(field, x)).map(move |y| Point { x: x as i8, y: y as i8 })
    };
    (0..WIDTH).filter(|&x| shape::gap_depth(field, x) >= shape::DEEP).flat_map(cells).collect()
}
