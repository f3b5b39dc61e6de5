//! What a clear sends. A new table is one more value in `TABLES`.

use super::spins::Spin;
use crate::time::{Micros, SECOND};

/// Those that rules can choose. Replays store the index, so a new one goes last.
pub(crate) const TABLES: &[&AttackTable] = &[&STANDARD, &LEAGUE, &PLAIN];

/// Fractions of a line are counted in these parts, so that every machine gets the same number.
const PARTS: u64 = 1 << 24;
/// Far more than any board holds.
const MOST_LINES: u64 = 999;
const ESCALATES_FROM: Micros = 180 * SECOND;

#[derive(Debug)]
pub(crate) struct AttackTable {
    pub(crate) name: &'static str,
    /// By spin (none, mini, full), and by rows cleared from 1.
    by_rows: [[u8; 4]; 3],
    back_to_back: u8,
    combo: Combo,
    all_clear: AllClear,
    /// For four rows or a spin that clears a row with a grey cell.
    garbage_bonus: u8,
    /// A chain this long or longer is released as a surge when it ends.
    surge_from: Option<u32>,
    /// In so many first pieces an attack cancels double.
    pub(crate) opening_pieces: u32,
}

#[derive(Debug)]
enum Combo {
    /// The last holds for any longer combo.
    Adds(&'static [u8]),
    /// By 1 + combo ÷ 4, and from combo 2 to at least ln(1 + 1.25 × combo).
    Multiplies,
}

#[derive(Debug)]
enum AllClear {
    /// In place of all else.
    InAll(u8),
    /// As an attack of its own. It also keeps a chain going.
    Extra(u8),
}

pub(crate) const STANDARD: AttackTable = AttackTable {
    name: "standard",
    by_rows: [[0, 1, 2, 4], [0, 1, 2, 4], [2, 4, 6, 0]],
    back_to_back: 1,
    combo: Combo::Adds(&[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
    all_clear: AllClear::InAll(10),
    garbage_bonus: 0,
    surge_from: None,
    opening_pieces: 0,
};

pub(crate) const LEAGUE: AttackTable = AttackTable {
    name: "league",
    combo: Combo::Multiplies,
    all_clear: AllClear::Extra(5),
    garbage_bonus: 1,
    surge_from: Some(5),
    opening_pieces: 14,
    ..STANDARD
};

/// Only the rows count.
const PLAIN: AttackTable = AttackTable {
    name: "plain",
    by_rows: [[0, 1, 2, 4]; 3],
    back_to_back: 0,
    combo: Combo::Adds(&[0]),
    all_clear: AllClear::Extra(0),
    ..STANDARD
};

/// What earlier locks pass on to the next.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub(crate) struct Streaks {
    pub(crate) clears_in_a_row: u32,
    /// Difficult clears since the last plain one.
    pub(crate) chain: u32,
}

/// What a lock did to the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub(crate) rows: u8,
    pub(crate) spin: Spin,
    pub(crate) leaves_nothing: bool,
    pub(crate) clears_garbage: bool,
}

/// What a lock achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clear {
    pub(crate) rows: u8,
    pub(crate) spin: Spin,
    /// The chain's length with this clear, or 0 if it is no part of one.
    pub(crate) chain: u32,
    /// How many pieces in a row cleared just before this one did.
    pub(crate) combo: u32,
    pub(crate) perfect: bool,
    pub(crate) attack: Attack,
}

/// In lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attack {
    pub(crate) surge: u32,
    own: u32,
    all_clear: u32,
}

/// What an attack is multiplied by before it is rounded, in thousandths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boost(u64);

impl AttackTable {
    #[inline]
    pub(crate) fn judge(&self, landing: Landing, streaks: &mut Streaks, boost: Boost) -> Clear {
        let Landing { rows, spin, leaves_nothing: perfect, .. } = landing;
        let (combo, attack) = (std::mem::take(&mut streaks.clears_in_a_row), Attack::default());
        if rows == 0 {
            return Clear { rows, spin, chain: 0, combo: 0, perfect: false, attack };
        }
        let is_difficult = rows == 4 || spin != Spin::None;
        let is_chained = is_difficult || perfect && matches!(self.all_clear, AllClear::Extra(_));
        let chain = if is_chained { streaks.chain.saturating_add(1) } else { 0 };
        let surge = if is_chained { 0 } else { self.surge(streaks.chain) };
        *streaks = Streaks { clears_in_a_row: combo.saturating_add(1), chain };

        let base = self.by_rows[spin as usize][usize::from(rows) - 1]
            + if chain > 1 { self.back_to_back } else { 0 };
        let bonus = if is_difficult && landing.clears_garbage { self.garbage_bonus } else { 0 };
        let own = boost.lines(self.combo.apply(base, combo)) + u32::from(bonus);

        let (own, all_clear) = match self.all_clear {
            AllClear::InAll(lines) if perfect => (0, boost.of_lines(lines.into())),
            AllClear::Extra(lines) if perfect => (own, boost.of_lines(lines.into())),
            _ => (own, 0),
        };
        let attack = Attack { surge: boost.of_lines(surge), own, all_clear };
        Clear { rows, spin, chain, combo, perfect, attack }
    }

    pub(crate) fn has_surge(&self) -> bool {
        self.surge_from.is_some()
    }

    /// What ending a chain of this length would release.
    pub(crate) fn surge(&self, chain: u32) -> u32 {
        if self.surge_from.is_some_and(|from| chain >= from) { chain - 1 } else { 0 }
    }
}

impl PartialEq for AttackTable {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Combo {
    /// In `PARTS` of a line.
    #[inline]
    fn apply(&self, base: u8, combo: u32) -> u64 {
        match *self {
            Self::Adds(lines) => {
                u64::from(base + lines[(combo as usize).min(lines.len() - 1)]) * PARTS
            }
            // Any other base is above the logarithm already.
            Self::Multiplies if base == 0 && combo >= 2 => ln_of_quarters(4 + 5 * u64::from(combo)),
            Self::Multiplies => u64::from(base) * (4 + u64::from(combo)) * (PARTS / 4),
        }
    }
}

/// ln(`quarters` ÷ 4) in `PARTS`. Each squaring of the mantissa gives a bit of the binary logarithm.
fn ln_of_quarters(quarters: u64) -> u64 {
    const LN_2: u64 = 11_629_080;
    const ONE: u64 = 1 << 30;
    let whole = quarters.ilog2();
    let mut mantissa = quarters << (62 - whole) >> 32;
    let mut log = u64::from(whole - 2);
    for _ in 0..PARTS.ilog2() {
        mantissa = mantissa * mantissa / ONE;
        let bit = mantissa / (2 * ONE);
        (log, mantissa) = (log * 2 + bit, mantissa >> bit);
    }
    log * LN_2 / PARTS
}

impl Clear {
    pub(crate) fn is_back_to_back(self) -> bool {
        self.chain > 1
    }
}

impl Attack {
    pub(crate) fn of(lines: u32) -> Self {
        Self { own: lines.min(MOST_LINES as u32), ..Self::default() }
    }

    pub(crate) fn lines(self) -> u32 {
        self.surge + self.own + self.all_clear
    }

    /// In the order sent. Each has a hole of its own, and a surge goes as three.
    pub(crate) fn parts(self) -> impl Iterator<Item = u32> {
        let third = (self.surge + 1) / 3;
        let parts = [third, third, self.surge - 2 * third, self.own, self.all_clear];
        parts.into_iter().filter(|&lines| lines > 0)
    }
}

impl Boost {
    pub(crate) const NONE: Self = Self(1000);

    /// That of a match that escalates.
    pub(crate) fn at(time: Micros) -> Self {
        Self(Self::NONE.0 + 8 * (time.saturating_sub(ESCALATES_FROM) / SECOND))
    }

    /// Whole lines, from `PARTS` of them.
    #[inline]
    fn lines(self, parts: u64) -> u32 {
        (parts.saturating_mul(self.0) / (PARTS * Self::NONE.0)).min(MOST_LINES) as u32
    }

    pub(crate) fn of_lines(self, lines: u32) -> u32 {
        self.lines(u64::from(lines) * PARTS)
    }
}
