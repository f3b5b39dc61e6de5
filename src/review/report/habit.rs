//! What several mistakes have in common.

use serde::{Deserialize, Serialize};

use super::Reason;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Habit {
    Misdrops,
    Hold,
    Holes,
    Surface,
    Tucks,
    Quads,
    Spins,
    Chains,
    Combos,
    Garbage,
    AllClears,
}

impl Habit {
    /// That of the lesson on it, which is also in the key of its words.
    pub(crate) fn lesson(self) -> &'static str {
        match self {
            Self::Misdrops => "move",
            Self::Hold => "hold",
            Self::Holes | Self::Surface => "flat",
            Self::Tucks => "tuck",
            Self::Quads => "quad",
            Self::Spins => "double",
            Self::Chains => "chain",
            Self::Combos => "combo",
            Self::Garbage => "garbage",
            Self::AllClears => "clear",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::Surface { "surface" } else { self.lesson() }
    }

    pub(crate) fn of(reason: Reason) -> Option<Self> {
        use Reason::*;
        Some(match reason {
            CoversHoles(_) | BuriesHole => Self::Holes,
            StacksHigh | NoPlaceForNext | DeepGap | RoughSurface => Self::Surface,
            LeavesHole => Self::Tucks,
            MissesFourLines | SpendsI | BlocksWell | BurnsLines(_) => Self::Quads,
            MissesTSpin(_) | BlocksTSpin(_) | MissesSetup(_) | SpendsT => Self::Spins,
            BreaksBackToBack => Self::Chains,
            BreaksCombo => Self::Combos,
            CoversGarbageHole | MissesGarbage(_) | LetsGarbageIn(_) => Self::Garbage,
            MissesPerfectClear => Self::AllClears,
            EndsGame | MissesFinish | DelaysFinish | MissesLines(_) | SuitsQueueLess => {
                return None;
            }
        })
    }
}
