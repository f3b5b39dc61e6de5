//! The times of handling, as they are typed and shown in milliseconds or in frames at 60 Hz.

use super::choices::TimeUnit;
use crate::decimal;
use crate::time::{MS, Micros, SECOND};

/// A number may name its own unit, whichever is chosen.
const SUFFIXES: [(&str, TimeUnit); 4] = [
    ("ms", TimeUnit::Milliseconds),
    ("frames", TimeUnit::Frames),
    ("frame", TimeUnit::Frames),
    ("f", TimeUnit::Frames),
];

impl TimeUnit {
    /// To a tenth of the unit.
    pub(crate) fn show(self, time: Micros) -> String {
        let tenths = match self {
            Self::Milliseconds => 10 * time / MS,
            Self::Frames => (600 * time + SECOND / 2) / SECOND,
        };
        decimal::to_text(tenths as u32, 1)
    }

    /// What was typed, as the text of milliseconds.
    pub(crate) fn read(self, typed: &str) -> Option<String> {
        let typed = typed.trim().to_ascii_lowercase();
        let named = |(suffix, unit)| Some((typed.strip_suffix(suffix)?, unit));
        let tenths = match SUFFIXES.into_iter().find_map(named).unwrap_or((&typed, self)) {
            (number, Self::Milliseconds) => decimal::parse(number, 1)?,
            (number, Self::Frames) => {
                (decimal::parse(number, 2)?.checked_mul(5)?.checked_add(1)?) / 3
            }
        };
        Some(decimal::to_text(tenths, 1))
    }
}

#[cfg(test)]
mod tests {
    use super::TimeUnit::{Frames, Milliseconds};

    #[test]
    fn frames_are_typed_in_their_unit_or_by_name() {
        for (unit, typed, ms) in [
            (Frames, "7", Some("116.7")),
            (Frames, "0,5", Some("8.3")),
            (Frames, "90 ms", Some("90")),
            (Milliseconds, " 6F", Some("100")),
            (Milliseconds, "1 frame", Some("16.7")),
            (Milliseconds, "f", None),
            (Frames, "4000000", Some("66666666.7")),
            (Frames, "-1", None),
        ] {
            assert_eq!(unit.read(typed).as_deref(), ms, "{typed}");
        }
    }

    #[test]
    fn every_tenth_of_a_frame_shows_as_it_was_typed() {
        for tenths in 0..=300 {
            let typed = crate::decimal::to_text(tenths, 1);
            let ms = crate::decimal::parse(&Frames.read(&typed).unwrap(), 1).unwrap();
            assert_eq!(Frames.show(u64::from(ms) * 100), typed);
        }
    }
}
