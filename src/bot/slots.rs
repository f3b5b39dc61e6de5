//! Places where a T can spin.

use crate::blocks::{Kind, Point, Spin};
use crate::moves::{Field, KnownRules, Placement, Plane, WIDTH, placements};

const EAST: u8 = 1;
const SOUTH: u8 = 2;
const WEST: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TSlot {
    pub(crate) placement: Placement,
    /// The rows that a T would clear there.
    pub(crate) lines: u8,
}

impl Field {
    /// Every full T-spin that a new T can reach.
    pub(crate) fn t_slots(&self, rules: KnownRules) -> impl Iterator<Item = TSlot> + use<> {
        let reachable = placements(self, Kind::T, rules);
        let spins = reachable.iter().filter(|placement| placement.spin == Spin::Full);
        spins.map(|placement| self.slot(placement)).collect::<Vec<_>>().into_iter()
    }

    /// The best slot of the two usual shapes, known by its outline alone. That is much quicker
    /// than moving a T. `roofed` has a bit for each column with a hole that is open to one side.
    #[inline]
    pub(super) fn usual_slot(&self, heights: &[u8; WIDTH], mut roofed: u16) -> Option<TSlot> {
        let mut best: Option<TSlot> = None;
        while roofed != 0 {
            let roof = roofed.trailing_zeros() as usize;
            roofed &= roofed - 1;
            for side in [-1, 1] {
                if let Some(placement) = slot_beside(&self.0, heights, roof, side) {
                    let slot = self.slot(placement);
                    best = best.filter(|best| best.lines >= slot.lines).or(Some(slot));
                }
            }
        }
        best
    }

    fn slot(&self, placement: Placement) -> TSlot {
        TSlot { placement, lines: { *self }.place(placement) }
    }
}

/// A slot that is entered from one side of the column that roofs it. With `side` to the right:
///
/// ```text
/// #..      #..
/// ttt  or  ...
/// #t#      t#
///          tt
///          t#
/// ```
#[inline(always)]
fn slot_beside(
    cells: &Plane,
    heights: &[u8; WIDTH],
    roof: usize,
    side: isize,
) -> Option<Placement> {
    let (near, far) = (roof.wrapping_add_signed(side), roof.wrapping_add_signed(2 * side));
    let (&far_height, &near_height) = (heights.get(far)?, heights.get(near)?);
    let spin = |orientation, x: usize, y: u8| {
        let centre = Point { x: x as i8, y: y as i8 };
        Placement { kind: Kind::T, orientation, centre, spin: Spin::Full }
    };
    if near_height < far_height {
        let y = far_height;
        let is_slot = cells.0[roof] >> (y - 1) & 0b111 == 0b101;
        return is_slot.then(|| spin(SOUTH, near, y));
    }
    let floor = near_height.checked_sub(3)?;
    let back = cells.0.get(roof.wrapping_add_signed(-side)).map_or(u64::MAX, |&column| column);
    let is_slot = cells.0[roof] >> floor & 0b11111 == 0b10000
        && cells.0[near] >> floor & 0b10 == 0
        && back >> floor & 0b101 == 0b101;
    is_slot.then(|| spin(if side > 0 { EAST } else { WEST }, roof, floor + 1))
}
