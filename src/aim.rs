//! What a game is played for, by which the bot values its moves. A mistake is stored with its aim,
//! so the aims keep their order.

use serde::{Deserialize, Serialize};

use crate::blocks::Rules;
use crate::moves::KnownRules;

/// Of `Aim::Score`, at level 1.
pub(crate) const POINTS_A_UNIT: u16 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aim {
    /// Values are in lines of attack.
    Attack,
    /// Values are in units of `POINTS_A_UNIT`.
    Score,
    /// Values are in pieces.
    Sprint,
    /// Values are in pieces.
    Dig,
    /// Values are in lines of attack by League's table.
    League,
}

impl Aim {
    pub(crate) const ALL: [Self; 5] =
        [Self::Attack, Self::Score, Self::Sprint, Self::Dig, Self::League];

    pub(crate) fn of(rules: &Rules) -> Self {
        match rules.goal {
            goal if goal.is_duel() => Self::attack(KnownRules::of(rules).unwrap_or_default()),
            goal if goal.is_dig() => Self::Dig,
            goal if goal.is_race() => Self::Sprint,
            _ => Self::Score,
        }
    }

    pub(crate) fn attack(rules: KnownRules) -> Self {
        match rules {
            KnownRules::Standard => Self::Attack,
            KnownRules::League => Self::League,
        }
    }

    pub(crate) fn is_battle(self) -> bool {
        matches!(self, Self::Attack | Self::League)
    }

    pub(crate) fn is_race(self) -> bool {
        matches!(self, Self::Sprint | Self::Dig)
    }

    pub(crate) fn name(self) -> &'static str {
        ["attack", "score", "sprint", "dig", "league"][self as usize]
    }
}
