//! Who plays on which board of a match.

use serde::{Deserialize, Serialize};

use super::event::Event;

pub(crate) const LONGEST_NAME: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Seat {
    #[default]
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

pub(crate) type EventsBySeat = [Vec<Event>; Seat::ALL.len()];

impl Seat {
    pub(crate) const ALL: [Self; 8] = {
        use Seat::*;
        [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth]
    };
    /// Those of a duel.
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// In a duel.
    pub(crate) fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// Who plays a match in a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineup {
    pub(crate) rounds_to_win: u32,
    /// By seat.
    pub(crate) players: Vec<Entrant>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    /// So many hundredths more lines to clear in a race. In a battle, the room sends as much more garbage.
    pub(crate) handicap: u8,
}
