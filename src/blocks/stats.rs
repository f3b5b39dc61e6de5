//! Running totals.

use super::event::Event;
use super::kind::Kind;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stats {
    pub(crate) lines: u32,
    pub(crate) pieces: u32,
    /// Every press of a game key, whether it did anything or not.
    pub(crate) presses: u32,
    pub(crate) faults: u32,
    pub(crate) attack: u32,
    /// Lines that were cleared four at once.
    pub(crate) quad_lines: u32,
    /// Pieces placed since the last I, and the most that there have been.
    pub(crate) drought: u32,
    pub(crate) longest_drought: u32,
    /// The rows of the combo that is under way.
    pub(crate) combo_rows: u32,
    pub(crate) best_combo: u32,
}

impl std::ops::Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            lines: self.lines + other.lines,
            pieces: self.pieces + other.pieces,
            presses: self.presses + other.presses,
            faults: self.faults + other.faults,
            attack: self.attack.saturating_add(other.attack),
            quad_lines: self.quad_lines + other.quad_lines,
            longest_drought: self.longest_drought.max(other.longest_drought),
            best_combo: self.best_combo.max(other.best_combo),
            ..other
        }
    }
}

impl Stats {
    pub(super) fn note(&mut self, event: &Event) {
        match event {
            Event::Locked(lock) => {
                let rows = u32::from(lock.clear.rows);
                self.lines += rows;
                self.pieces += 1;
                self.faults += u32::from(lock.is_fault);
                self.attack = self.attack.saturating_add(lock.clear.attack.lines());
                self.quad_lines += if rows == 4 { rows } else { 0 };
                self.drought = if lock.piece.kind == Kind::I { 0 } else { self.drought + 1 };
                self.longest_drought = self.longest_drought.max(self.drought);
                self.combo_rows = if rows == 0 { 0 } else { self.combo_rows + rows };
                self.best_combo = self.best_combo.max(lock.clear.combo);
            }
            Event::GivenBack(_) => self.faults += 1,
            _ => {}
        }
    }
}
