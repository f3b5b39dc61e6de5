//! Running totals.

use super::event::Event;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stats {
    pub(crate) lines: u32,
    pub(crate) pieces: u32,
    /// Every press of a game key, whether it did anything or not.
    pub(crate) presses: u32,
    pub(crate) faults: u32,
    pub(crate) attack: u32,
}

impl std::ops::Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            lines: self.lines + other.lines,
            pieces: self.pieces + other.pieces,
            presses: self.presses + other.presses,
            faults: self.faults + other.faults,
            attack: self.attack + other.attack,
        }
    }
}

impl Stats {
    pub(super) fn note(&mut self, event: &Event) {
        match event {
            Event::Locked(lock) => {
                self.lines += u32::from(lock.clear.rows);
                self.pieces += 1;
                self.faults += u32::from(lock.is_fault);
                self.attack += u32::from(lock.clear.attack());
            }
            Event::GivenBack(_) => self.faults += 1,
            _ => {}
        }
    }
}
