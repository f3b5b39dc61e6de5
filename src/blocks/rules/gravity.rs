//! How fast pieces fall, and how the level that decides it rises.

use super::timing::retro_frames;
use crate::time::{Micros, SECOND};

pub(crate) const MAX_STARTING_LEVEL: u32 = 20;
pub(crate) const MASTER_TOP_LEVEL: u32 = 999;
/// Speeds are in thousandths of a row a second.
pub(crate) const ROW_A_SECOND: u32 = 1000;
/// Twenty rows a frame, which is an instant fall.
pub(crate) const TOP_SPEED: u32 = 1200 * ROW_A_SECOND;
pub(crate) const ESCALATES_FROM: Micros = 120 * SECOND;
/// What each second after that adds to the speed.
const ESCALATION: u32 = 210;
const LINES_A_LEVEL: u32 = 10;

/// Microseconds a row at levels 1 to 18. After them the fall is instant.
const MARATHON_INTERVALS: [u32; 18] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457,
];

/// Frames a row, from level 0. After them it is 1.
const RETRO_FRAMES: [u8; 29] =
    [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2];

/// From each level, 256ths of a row a frame. 0 is instant.
#[rustfmt::skip]
const MASTER_SPEEDS: [(u16, u16); 30] = [
    (0, 4), (30, 6), (35, 8), (40, 10), (50, 12), (60, 16), (70, 32), (80, 48), (90, 64), (100, 80),
    (120, 96), (140, 112), (160, 128), (170, 144), (200, 4), (220, 32), (230, 64), (233, 96),
    (236, 128), (239, 160), (243, 192), (247, 224), (251, 256), (300, 512), (330, 768), (360, 1024),
    (400, 1280), (420, 1024), (450, 768), (500, 0),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gravity {
    pub(crate) curve: Curve,
    /// Of a steady fall.
    pub(crate) speed: u32,
    /// At the start.
    pub(crate) level: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Curve {
    Steady,
    Off,
    Marathon,
    Retro,
    Master,
    /// Marathon's speeds, at a level that stays as it is set. Level 0 is no gravity.
    OnRequest,
    /// One timer runs through the game, and each interval is shorter than the last by `by`.
    Timer {
        first: u32,
        by: u32,
        floor: u32,
    },
}

impl Gravity {
    pub(crate) const fn of(curve: Curve, level: u32) -> Self {
        Self { curve, speed: ROW_A_SECOND, level }
    }

    pub(crate) fn has_levels(self) -> bool {
        matches!(self.curve, Curve::Marathon | Curve::Retro | Curve::Master)
    }

    pub(crate) fn restarts_with_each_piece(self) -> bool {
        !matches!(self.curve, Curve::Timer { .. })
    }

    /// The time a row, after `steps` of them and `escalations` seconds of escalation. `None` is no
    /// gravity, and 0 an instant fall.
    pub(crate) fn interval(self, level: u32, steps: u64, escalations: u32) -> Option<Micros> {
        let by_level =
            |level: u32| MARATHON_INTERVALS.get(level as usize - 1).copied().unwrap_or(0);
        Some(match self.curve {
            Curve::Off => return None,
            Curve::OnRequest if level == 0 => return None,
            Curve::Marathon | Curve::OnRequest => by_level(level.max(1)).into(),
            Curve::Steady => match self.speed + ESCALATION * escalations {
                TOP_SPEED.. => 0,
                speed => SECOND * Micros::from(ROW_A_SECOND) / Micros::from(speed),
            },
            Curve::Retro => {
                retro_frames(RETRO_FRAMES.get(level as usize).map_or(1, |&it| it.into()))
            }
            Curve::Master => {
                let reached = MASTER_SPEEDS.iter().rfind(|&&(from, _)| u32::from(from) <= level)?;
                (256 * SECOND).checked_div(60 * Micros::from(reached.1)).unwrap_or(0)
            }
            Curve::Timer { first, by, floor } => {
                Micros::from(first).saturating_sub(Micros::from(by) * steps).max(floor.into())
            }
        })
    }

    /// The level after a clear of `rows`, which made `lines` in all.
    pub(crate) fn level_after_clear(self, level: u32, rows: u8, lines: u32) -> u32 {
        match self.curve {
            Curve::Marathon => level.max(1 + lines / LINES_A_LEVEL),
            Curve::Retro => {
                let start = LINES_A_LEVEL * self.level;
                let first_rise = (start + LINES_A_LEVEL).min(start.saturating_sub(50).max(100));
                self.level + (lines + LINES_A_LEVEL).saturating_sub(first_rise) / LINES_A_LEVEL
            }
            Curve::Master => (level + u32::from(rows)).min(MASTER_TOP_LEVEL),
            _ => level,
        }
    }

    /// The level as a piece other than the first appears. Only a clear ends a hundred.
    pub(crate) fn level_at_entry(self, level: u32) -> u32 {
        let rises =
            self.curve == Curve::Master && level % 100 != 99 && level < MASTER_TOP_LEVEL - 1;
        level + u32::from(rises)
    }
}
