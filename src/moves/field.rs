//! The settled cells as a bitboard, and plain facts about them.

use super::geometry::spawn;
use super::placement::Placement;
use super::plane::{Plane, WIDTH, below, top};
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{Board, Kind, Point, Spin};

pub(crate) const HEIGHT: usize = (STANDARD.field.height + STANDARD.field.headroom()) as usize;
/// A piece that locks wholly above this many rows, and clears none, ends the game.
pub(crate) const SKYLINE: u8 = STANDARD.field.height;
pub(crate) const ALL_ROWS: u64 = below(HEIGHT as u8);

/// It never holds a full row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Field(pub(crate) Plane);

impl Field {
    pub(crate) fn of(board: &Board) -> Self {
        Self::from_cells(|at| board.block(at).is_some())
    }

    /// Full rows are removed.
    pub(crate) fn from_cells(is_filled: impl Fn(Point) -> bool) -> Self {
        let mut field = Self::default();
        let cells = (0..WIDTH as i8).flat_map(|x| (0..HEIGHT as i8).map(move |y| Point { x, y }));
        for at in cells.filter(|&at| is_filled(at)) {
            field.0.insert(at);
        }
        field.remove(field.0.full_rows());
        field
    }

    pub(crate) fn is_filled(&self, at: Point) -> bool {
        self.0.contains(at)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn heights(&self) -> [u8; WIDTH] {
        std::array::from_fn(|x| top(self.0.0[x]))
    }

    pub(crate) fn height(&self) -> u8 {
        top(self.0.rows())
    }

    /// The number of empty cells under a filled one.
    pub(crate) fn holes(&self) -> u32 {
        self.0.map(|column| !column & below(top(column))).len()
    }

    /// Locks a piece, whether it could get there or not, and says how many rows that cleared.
    pub(crate) fn place(&mut self, placement: Placement) -> u8 {
        self.lock(placement).count_ones() as u8
    }

    /// Pushes in garbage from below. False if that pushed a cell off the top.
    pub(crate) fn raise(&mut self, lines: u32, hole: i8) -> bool {
        let had_room = lines <= u32::from(HEIGHT as u8 - self.height());
        let lines = lines.min(HEIGHT as u32) as u8;
        self.0 = self.0.map(|column| (column << lines | below(lines)) & ALL_ROWS);
        self.0.0[(hole.max(0) as usize).min(WIDTH - 1)] &= !below(lines);
        self.remove(self.0.full_rows());
        had_room
    }

    /// Where a new piece's centre is once it has stepped down. With `may_rise`, one that is blocked
    /// appears as much higher as it takes.
    pub(crate) fn entry(&self, kind: Kind, may_rise: bool) -> Option<Point> {
        let at = |y| Point { y, ..spawn(kind) };
        // Facing north, only an I has no cell above its centre.
        let top = HEIGHT as i8 - if kind == Kind::I { 1 } else { 2 };
        let highest = if may_rise { top } else { spawn(kind).y };
        let y = (spawn(kind).y..=highest).find(|&y| !self.blocks(kind, at(y)))?;
        Some(at(if self.blocks(kind, at(y - 1)) { y } else { y - 1 }))
    }

    /// Whether a piece that faces north there would overlap the stack.
    fn blocks(&self, kind: Kind, centre: Point) -> bool {
        let placement = Placement { kind, orientation: 0, centre, spin: Spin::None };
        placement.cells().into_iter().any(|cell| self.is_filled(cell))
    }

    /// Whether the piece would cover gaps in two columns or more, and clear nothing. That is a
    /// third of all placements, and hardly ever good.
    #[inline]
    pub(crate) fn is_spoilt_by(&self, placement: Placement) -> bool {
        let (cells, filled) = (placement.cells(), self.0 | placement.plane());
        let hangs = |&&Point { x, y }: &&Point| y > 0 && !filled.contains(Point { x, y: y - 1 });
        cells.iter().filter(hangs).count() > 1 && filled.full_rows() == 0
    }

    /// Like `place`, but says which rows were cleared.
    #[inline(always)]
    pub(crate) fn lock(&mut self, placement: Placement) -> u64 {
        self.0 = self.0 | placement.plane().map(|column| column & ALL_ROWS);
        let full = self.0.full_rows();
        if full != 0 {
            self.remove(full);
        }
        full
    }

    fn remove(&mut self, mut rows: u64) {
        while rows != 0 {
            let kept = below(top(rows) - 1);
            self.0 = self.0.map(|column| column & kept | column >> 1 & !kept);
            rows &= kept;
        }
    }
}
