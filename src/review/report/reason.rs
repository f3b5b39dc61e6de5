//! Why a placement was worse than another, as keys of the string table.

use serde::{Deserialize, Serialize};

/// Each speaks of the piece that was played, and is not true of the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reason {
    EndsGame,
    NoWayOut,
    MissesFinish,
    DelaysFinish,
    MissesPerfectClear,
    MissesFourLines,
    MissesTSpin(TSpin),
    BlocksTSpin(TSpin),
    MissesSetup(TSpin),
    SpendsT,
    SpendsI,
    BlocksWell,
    CoversGarbageHole,
    MissesGarbage(u32),
    CoversHoles(u32),
    BuriesHole,
    LeavesHole,
    LetsGarbageIn(u32),
    BreaksBackToBack,
    BreaksCombo,
    MissesLines(u32),
    BurnsLines(u32),
    StacksHigh,
    NoPlaceForNext,
    DeepGap,
    RoughSurface,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum TSpin {
    Single,
    Double,
    Triple,
}

impl TSpin {
    pub(crate) fn clearing(rows: u8) -> Option<Self> {
        [Self::Single, Self::Double, Self::Triple].get(usize::from(rows).checked_sub(1)?).copied()
    }
}

/// Writes `key` and `KEYS` from one list, so that neither can miss a reason.
macro_rules! keys {
    ($($reason:pat => $name:literal,)*) => {
        #[cfg(test)]
        pub(crate) const KEYS: &[&str] = &[$(concat!("review.reason.", $name)),*];

        pub(crate) fn key(self) -> &'static str {
            match self {
                $($reason => concat!("review.reason.", $name),)*
            }
        }
    };
}

impl Reason {
    keys! {
        Self::EndsGame => "endsGame",
        Self::NoWayOut => "noWayOut",
        Self::MissesFinish => "missesFinish",
        Self::DelaysFinish => "delaysFinish",
        Self::MissesPerfectClear => "missesPerfectClear",
        Self::MissesFourLines => "missesFourLines",
        Self::MissesTSpin(TSpin::Single) => "missesTSpinSingle",
        Self::MissesTSpin(TSpin::Double) => "missesTSpinDouble",
        Self::MissesTSpin(TSpin::Triple) => "missesTSpinTriple",
        Self::BlocksTSpin(TSpin::Single) => "blocksTSpinSingle",
        Self::BlocksTSpin(TSpin::Double) => "blocksTSpinDouble",
        Self::BlocksTSpin(TSpin::Triple) => "blocksTSpinTriple",
        Self::MissesSetup(TSpin::Single) => "missesSetupSingle",
        Self::MissesSetup(TSpin::Double) => "missesSetupDouble",
        Self::MissesSetup(TSpin::Triple) => "missesSetupTriple",
        Self::SpendsT => "spendsT",
        Self::SpendsI => "spendsI",
        Self::BlocksWell => "blocksWell",
        Self::CoversGarbageHole => "coversGarbageHole",
        Self::MissesGarbage(_) => "missesGarbage",
        Self::CoversHoles(_) => "coversHoles",
        Self::BuriesHole => "buriesHole",
        Self::LeavesHole => "leavesHole",
        Self::LetsGarbageIn(_) => "letsGarbageIn",
        Self::BreaksBackToBack => "breaksBackToBack",
        Self::BreaksCombo => "breaksCombo",
        Self::MissesLines(_) => "missesLines",
        Self::BurnsLines(_) => "burnsLines",
        Self::StacksHigh => "stacksHigh",
        Self::NoPlaceForNext => "noPlaceForNext",
        Self::DeepGap => "deepGap",
        Self::RoughSurface => "roughSurface",
    }

    /// Its name in the JSON, such as `coversHoles`.
    pub(crate) fn name(self) -> &'static str {
        self.key().rsplit('.').next().unwrap_or_default()
    }

    /// Whether the piece spoils the stack, as a slip of the hand or a step of a set-up may.
    pub(crate) fn is_harm(self) -> bool {
        use Reason::*;
        matches!(
            self,
            BlocksTSpin(_)
                | BlocksWell
                | CoversGarbageHole
                | CoversHoles(_)
                | BuriesHole
                | StacksHigh
                | NoPlaceForNext
                | DeepGap
                | RoughSurface
        )
    }

    /// Whether the better move gains enough to be worth a hole.
    pub(crate) fn is_decisive(self) -> bool {
        use Reason::*;
        matches!(
            self,
            EndsGame
                | NoWayOut
                | MissesFinish
                | DelaysFinish
                | MissesPerfectClear
                | MissesTSpin(_)
                | BlocksTSpin(_)
                | MissesSetup(_)
                | MissesGarbage(_)
                | LetsGarbageIn(_)
        )
    }

    /// Whether it matters only to someone who plays for quads, spins and chains.
    pub(crate) fn is_for_reward(self) -> bool {
        use Reason::*;
        matches!(
            self,
            BurnsLines(_)
                | SpendsT
                | SpendsI
                | MissesSetup(_)
                | MissesTSpin(_)
                | MissesPerfectClear
                | BreaksCombo
        )
    }

    /// The number in its wording, if that has one.
    pub(crate) fn count(self) -> Option<u32> {
        match self {
            Self::MissesGarbage(count)
            | Self::CoversHoles(count)
            | Self::LetsGarbageIn(count)
            | Self::MissesLines(count)
            | Self::BurnsLines(count) => Some(count),
            _ => None,
        }
    }
}
