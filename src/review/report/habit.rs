//! What several mistakes have in common.

use serde::{Deserialize, Serialize};

use super::{Mistake, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Habit {
    Misdrops,
    Hold,
    Holes,
    Garbage,
    Digging,
    Surface,
    Height,
    Spins,
    Quads,
    Chains,
    Combos,
    Defence,
    AllClears,
}

impl Habit {
    /// Each with its name in addresses, in the JSON and in the keys of its words.
    const NAMES: [(Self, &str); 13] = [
        (Self::Misdrops, "misdrops"),
        (Self::Hold, "never-holds"),
        (Self::Holes, "covers-holes"),
        (Self::Garbage, "covers-garbage"),
        (Self::Digging, "digs-late"),
        (Self::Surface, "stacks-roughly"),
        (Self::Height, "stacks-high"),
        (Self::Spins, "misses-spins"),
        (Self::Quads, "misses-quads"),
        (Self::Chains, "breaks-chains"),
        (Self::Combos, "breaks-combos"),
        (Self::Defence, "lets-garbage-in"),
        (Self::AllClears, "misses-all-clears"),
    ];
    pub(crate) const COUNT: usize = Self::NAMES.len();

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(habit, _)| habit)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|habit| habit.name() == name)
    }

    /// A misdrop counts as nothing else. Not holding is a habit of a whole game, and of no one move.
    pub(crate) fn of(mistake: &Mistake) -> Option<Self> {
        use Reason::*;
        Some(match mistake.reason {
            _ if mistake.is_misdrop => Self::Misdrops,
            CoversHoles(_) => Self::Holes,
            CoversGarbageHole | BuriesHole => Self::Garbage,
            LeavesHole | MissesGarbage(_) | MissesLines(_) => Self::Digging,
            NoPlaceForNext | DeepGap | RoughSurface => Self::Surface,
            StacksHigh | NoWayOut => Self::Height,
            MissesTSpin(_) | BlocksTSpin(_) | MissesSetup(_) | SpendsT => Self::Spins,
            MissesFourLines | SpendsI | BlocksWell => Self::Quads,
            BreaksBackToBack | BurnsLines(_) => Self::Chains,
            BreaksCombo => Self::Combos,
            LetsGarbageIn(_) => Self::Defence,
            MissesPerfectClear => Self::AllClears,
            EndsGame | MissesFinish | DelaysFinish => return None,
        })
    }

    /// Whether a mistake is a case of it.
    pub(crate) fn shows_in(self, mistake: &Mistake) -> bool {
        if self == Self::Hold { mistake.better[0].holds } else { Self::of(mistake) == Some(self) }
    }
}
