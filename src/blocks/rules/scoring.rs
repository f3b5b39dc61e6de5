//! What a lock is worth in points.

use super::attack::Clear;

/// By spin (none, mini, full) and by rows cleared.
const POINTS: [[u16; 5]; 3] =
    [[0, 100, 300, 500, 800], [100, 200, 400, 800, 1600], [400, 800, 1200, 1600, 0]];
const PERFECT_POINTS: [u16; 5] = [0, 800, 1200, 1800, 2000];
const PERFECT_BACK_TO_BACK_QUAD_POINTS: u16 = 3200;
const COMBO_POINTS: u64 = 50;
const RETRO_POINTS: [u16; 5] = [0, 40, 100, 300, 1200];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scoring {
    /// Spins, chains, perfect clears, levels and drops all count.
    Modern,
    Retro,
    Master,
    /// Points for clearing 0 to 4 rows at once, and nothing else.
    ByRows(&'static [u16; 5]),
}

/// What a clear's points may depend on, besides the clear.
#[derive(Clone, Copy)]
pub(crate) struct Circumstances {
    pub(crate) level_before: u32,
    pub(crate) level_after: u32,
    /// What the piece's drops earned: 1 a row for soft, and 2 for hard.
    pub(crate) drop_points: u32,
    /// All the rows of the combo, this clear's too.
    pub(crate) combo_rows: u32,
}

impl Clear {
    /// By the modern scoring, at level 1.
    pub(crate) fn points(self) -> u64 {
        let rows = usize::from(self.rows);
        let base = POINTS[self.spin as usize][rows];
        let base = if self.is_back_to_back() { base * 3 / 2 } else { base };
        let perfect = match (self.perfect, self.is_back_to_back() && rows == 4) {
            (false, _) => 0,
            (true, false) => PERFECT_POINTS[rows],
            (true, true) => PERFECT_BACK_TO_BACK_QUAD_POINTS,
        };
        u64::from(base + perfect) + COMBO_POINTS * u64::from(self.combo)
    }
}

impl Scoring {
    /// No level multiplies these.
    pub(crate) fn for_drops(self, drop_points: u32) -> u64 {
        if matches!(self, Self::Modern | Self::Retro) { drop_points.into() } else { 0 }
    }

    pub(crate) fn for_clear(self, clear: Clear, circumstances: Circumstances) -> u64 {
        let Circumstances { level_before, level_after, drop_points, combo_rows } = circumstances;
        let by_rows = |points: &[u16; 5]| u64::from(points[usize::from(clear.rows)]);
        match self {
            Self::ByRows(points) => by_rows(points),
            Self::Modern => clear.points() * u64::from(level_before.max(1)),
            Self::Retro => by_rows(&RETRO_POINTS) * u64::from(level_after + 1),
            Self::Master => {
                let rows = u32::from(clear.rows);
                let base = ((level_before + rows).div_ceil(4) + drop_points) * rows;
                // It starts at 1, and each clear adds 2 × rows − 2.
                let combo = 1 + 2 * combo_rows.saturating_sub(clear.combo + 1);
                u64::from(base) * u64::from(combo) * if clear.perfect { 4 } else { 1 }
            }
        }
    }
}
