//! A set of cells, with operations that move all of them at once.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use super::field::WIDTH;
use super::geometry::Offset;
use crate::blocks::Point;

/// A word for each column, with bit y for row y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Plane(pub(super) [u64; WIDTH]);

// Forced inline, so that offsets are constants and the loops over columns unroll.
impl Plane {
    pub(super) const EMPTY: Self = Self([0; WIDTH]);

    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self(from_fn(|x| change(self.0[x])))
    }

    /// Cells that leave by a side or the floor are lost.
    #[inline(always)]
    pub(super) fn moved(self, (dx, dy): Offset) -> Self {
        Self(from_fn(|x| {
            let column = self.0.get(x.wrapping_add_signed(-isize::from(dx))).map_or(0, |&it| it);
            if dy < 0 { column >> -dy } else { column << dy }
        }))
    }

    /// The cells that have one of the set at this offset from them.
    #[inline(always)]
    pub(super) fn seen_at(self, (dx, dy): Offset) -> Self {
        self.moved((-dx, -dy))
    }

    /// The rows that hold any cell.
    #[inline(always)]
    pub(super) fn rows(self) -> u64 {
        self.0.iter().fold(0, |rows, column| rows | column)
    }

    #[inline(always)]
    pub(super) fn full_rows(self) -> u64 {
        self.0.iter().fold(u64::MAX, |rows, column| rows & column)
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.rows() == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    pub(super) fn contains(&self, at: Point) -> bool {
        let column = self.0.get(at.x as usize).and_then(|column| column.checked_shr(at.y as u32));
        column.is_some_and(|column| column & 1 == 1)
    }

    /// A cell outside is ignored.
    pub(super) fn insert(&mut self, at: Point) {
        if let Some(column) = self.0.get_mut(at.x as usize) {
            *column |= 1u64.checked_shl(at.y as u32).unwrap_or(0);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Point> {
        (0..).zip(&self.0).flat_map(|(x, &column)| ones(column).map(move |y| Point { x, y }))
    }
}

/// The indices of the set bits, lowest first.
fn ones(mut bits: u64) -> impl Iterator<Item = i8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as i8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The rows under row `y`, which is less than 64.
pub(super) const fn below(y: u8) -> u64 {
    (1 << y) - 1
}

/// One more than the highest row in the column.
pub(super) fn top(column: u64) -> u8 {
    (u64::BITS - column.leading_zeros()) as u8
}

impl BitAnd for Plane {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|x| self.0[x] & other.0[x]))
    }
}

impl BitOr for Plane {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|x| self.0[x] | other.0[x]))
    }
}

impl Not for Plane {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(|column| !column)
    }
}
