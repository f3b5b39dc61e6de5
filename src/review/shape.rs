//! What a player can see in a stack: wells, gaps, slots and what a piece covers.

use super::report::TSpin;
use crate::blocks::{Block, Board, Kind, Point};
use crate::bot::PlayerView;
use crate::moves::{Field, Placement, WIDTH, placements};

pub(super) const FOUR_LINES: u8 = 4;
/// No piece but an I reaches the bottom of a gap that is one wide and this deep.
pub(super) const DEEP: u8 = 3;
const COLUMNS: std::ops::Range<i8> = 0..WIDTH as i8;

/// The lowest column, and how many rows from its floor up lack only that cell.
pub(super) struct Well {
    pub(super) x: i8,
    pub(super) rows: u8,
}

pub(super) fn well(field: &Field) -> Well {
    let heights = field.heights();
    let x = COLUMNS.min_by_key(|&x| heights[x as usize]).unwrap_or(0);
    let ready = (heights[x as usize] as i8..).take_while(|&y| gaps_in_row(field, y).eq([x]));
    Well { x, rows: ready.count() as u8 }
}

pub(super) fn best_t_spin(view: &PlayerView) -> Option<TSpin> {
    view.field.t_slots(view.rules).filter_map(|slot| TSpin::clearing(slot.lines)).max()
}

/// The stack once a T has cleared two or three lines from its slot, if it has such a slot.
pub(super) fn after_t_spin(view: &PlayerView) -> Option<Field> {
    let slot = view
        .field
        .t_slots(view.rules)
        .filter(|slot| slot.lines > 1)
        .max_by_key(|slot| slot.lines)?;
    let mut after = view.field;
    after.place(slot.placement);
    Some(after)
}

pub(super) fn deep_gaps(field: &Field) -> usize {
    (0..WIDTH).filter(|&x| gap_depth(field, x) >= DEEP).count()
}

/// The columns that stand two cells or more above both of their neighbours.
pub(super) fn spikes(field: &Field) -> usize {
    field.heights().windows(3).filter(|it| it[1] >= it[0].max(it[2]) + 2).count()
}

/// How far a column lies below the lower of its neighbours.
pub(super) fn gap_depth(field: &Field, x: usize) -> u8 {
    let heights = field.heights();
    let beside = |x: usize| heights.get(x).copied().unwrap_or(u8::MAX);
    beside(x.wrapping_sub(1)).min(beside(x + 1)).saturating_sub(heights[x])
}

/// The steps between neighbouring columns, summed. The lowest column is left out, as a well.
pub(super) fn roughness(field: &Field) -> u32 {
    let mut heights = field.heights().to_vec();
    heights.remove(well(field).x as usize);
    heights.windows(2).map(|pair| u32::from(pair[0].abs_diff(pair[1]))).sum()
}

pub(super) fn has_clean_place(PlayerView { field, rules, .. }: &PlayerView, kind: Kind) -> bool {
    placements(field, kind, *rules)
        .iter()
        .any(|placement| Cover::new(field, placement).holes() == 0)
}

/// The hole of the highest row of garbage: one that is grey but for one cell.
pub(super) fn garbage_hole(board: &Board, field: &Field) -> Option<Point> {
    (0..field.height() as i8).rev().find_map(|y| {
        let grey = COLUMNS.filter(|&x| board.block(Point { x, y }) == Some(Block::Grey));
        let x = gaps_in_row(field, y).next()?;
        (grey.count() == WIDTH - 1).then_some(Point { x, y })
    })
}

/// Whether a way of empty cells leads to a cell from above.
pub(super) fn open_cells(field: &Field) -> impl Fn(Point) -> bool + use<> {
    let rows = field.height() as i8;
    let mut is_open = vec![[false; WIDTH]; rows as usize];
    let mut pending: Vec<_> = COLUMNS.map(|x| Point { x, y: rows - 1 }).collect();
    while let Some(at @ Point { x, y }) = pending.pop() {
        let cell = is_open.get_mut(y as usize).and_then(|row| row.get_mut(x as usize));
        if let Some(cell @ false) = cell
            && !field.is_filled(at)
        {
            *cell = true;
            let steps = [(-1, 0), (1, 0), (0, -1), (0, 1)];
            pending.extend(steps.map(|(dx, dy)| Point { x: x + dx, y: y + dy }));
        }
    }
    move |at| is_open.get(at.y as usize).is_none_or(|row| row[at.x as usize])
}

/// The holes of each row that has any, from the top down.
pub(super) fn holes_by_row(field: &Field) -> impl Iterator<Item = Vec<Point>> {
    let heights = field.heights();
    let holes = move |y| {
        let covered = gaps_in_row(field, y).filter(|&x| y < heights[x as usize] as i8);
        covered.map(|x| Point { x, y }).collect::<Vec<_>>()
    };
    (0..field.height() as i8).rev().map(holes).filter(|row| !row.is_empty())
}

pub(super) fn gaps_in_row(field: &Field, y: i8) -> impl Iterator<Item = i8> {
    COLUMNS.filter(move |&x| !field.is_filled(Point { x, y }))
}

/// What a piece will lie over once its rows have cleared, in the coordinates from before that.
pub(super) struct Cover {
    field: Field,
    cells: [Point; 4],
}

impl Cover {
    pub(super) fn new(field: &Field, placement: Placement) -> Self {
        Self { field: *field, cells: placement.cells() }
    }

    /// The empty cells that have a part of this piece above them, and nothing else.
    pub(super) fn new_holes(&self) -> Vec<Point> {
        let top = self.field.height() as i8;
        let has_old_roof = |at: Point| {
            (at.y..top).any(|y| self.field.is_filled(Point { y, ..at }) && !self.clears(y))
        };
        let under = |x| (0..self.cells[0].y).map(move |y| Point { x, y });
        let covered = COLUMNS.flat_map(under).filter(|&at| self.lies_over(at));
        covered.filter(|&at| !has_old_roof(at)).collect()
    }

    pub(super) fn holes(&self) -> u32 {
        self.new_holes().len() as u32
    }

    /// Whether the cell stays empty, under a part of the piece.
    pub(super) fn lies_over(&self, at: Point) -> bool {
        self.remains().any(|cell| cell.x == at.x && cell.y > at.y)
            && !self.field.is_filled(at)
            && !self.cells.contains(&at)
    }

    /// The cells of the piece that no clear removes.
    pub(super) fn remains(&self) -> impl Iterator<Item = Point> {
        self.cells.into_iter().filter(|cell| !self.clears(cell.y))
    }

    fn clears(&self, y: i8) -> bool {
        gaps_in_row(&self.field, y).all(|x| self.cells.contains(&Point { x, y }))
    }
}
