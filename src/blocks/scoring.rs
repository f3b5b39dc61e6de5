//! What a lock is worth, in points and in lines of attack.

use super::spin::Spin;

/// By spin (none, mini, full) and by rows cleared.
const POINTS: [[u16; 5]; 3] =
    [[0, 100, 300, 500, 800], [100, 200, 400, 0, 0], [400, 800, 1200, 1600, 0]];
const ATTACK: [[u8; 5]; 3] = [[0, 0, 1, 2, 4], [0, 0, 1, 0, 0], [0, 2, 4, 6, 0]];
const PERFECT_POINTS: [u16; 5] = [0, 800, 1200, 1800, 2000];
const PERFECT_BACK_TO_BACK_QUAD_POINTS: u16 = 3200;
const PERFECT_ATTACK: u8 = 10;
const COMBO_POINTS: u64 = 50;
/// The last holds for any longer combo.
const COMBO_ATTACK: [u8; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scoring {
    /// Points for clearing 0 to 4 rows at once, and nothing else.
    ByRows([u16; 5]),
    /// Spins, chains, perfect clears, levels and drops all count.
    Modern,
}

/// What a lock achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clear {
    pub(crate) rows: u8,
    pub(crate) spin: Spin,
    pub(crate) back_to_back: bool,
    /// How many pieces in a row cleared just before this one did.
    pub(crate) combo: u32,
    pub(crate) perfect: bool,
}

/// What earlier locks pass on to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Chain {
    pub(crate) clears_in_a_row: u32,
    pub(crate) last_was_difficult: bool,
}

impl Chain {
    pub(crate) fn extend(&mut self, rows: u8, spin: Spin, board_is_empty: bool) -> Clear {
        if rows == 0 {
            self.clears_in_a_row = 0;
            return Clear { rows, spin, back_to_back: false, combo: 0, perfect: false };
        }
        let is_difficult = rows == 4 || spin != Spin::None;
        let back_to_back = is_difficult && self.last_was_difficult;
        let combo = self.clears_in_a_row;
        *self = Self { clears_in_a_row: combo.saturating_add(1), last_was_difficult: is_difficult };
        Clear { rows, spin, back_to_back, combo, perfect: board_is_empty }
    }
}

impl Clear {
    pub(crate) fn attack(self) -> u8 {
        if self.perfect {
            return PERFECT_ATTACK;
        }
        let combo = COMBO_ATTACK[(self.combo as usize).min(COMBO_ATTACK.len() - 1)];
        ATTACK[self.spin as usize][usize::from(self.rows)] + u8::from(self.back_to_back) + combo
    }

    /// At level 1.
    pub(crate) fn points(self) -> u64 {
        let rows = usize::from(self.rows);
        let base = POINTS[self.spin as usize][rows];
        let base = if self.back_to_back { base * 3 / 2 } else { base };
        let perfect = match (self.perfect, self.back_to_back && rows == 4) {
            (false, _) => 0,
            (true, false) => PERFECT_POINTS[rows],
            (true, true) => PERFECT_BACK_TO_BACK_QUAD_POINTS,
        };
        u64::from(base + perfect) + COMBO_POINTS * u64::from(self.combo)
    }
}

impl Scoring {
    /// `drop_points` are what soft and hard drops earned on the way; no level multiplies them.
    pub(super) fn for_drops(self, drop_points: u32) -> u64 {
        if self == Self::Modern { drop_points.into() } else { 0 }
    }

    pub(super) fn for_clear(self, clear: Clear, level: u32) -> u64 {
        match self {
            Self::ByRows(points) => points[usize::from(clear.rows)].into(),
            Self::Modern => clear.points() * u64::from(level.max(1)),
        }
    }
}
