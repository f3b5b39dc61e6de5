//! Who plays on which board of a match.

use serde::{Deserialize, Serialize};

use super::event::Event;

pub(crate) const LONGEST_NAME: usize = 20;
pub(crate) const MOST_TEAMS: u8 = 4;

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

    /// As a link names it, from 1.
    pub(crate) fn numbered(number: &str) -> Option<Self> {
        Self::ALL.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied()
    }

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
    /// So many hundredths more lines to clear in a race, or below 0 fewer. In a battle, the room
    /// sends as much more garbage.
    pub(crate) handicap: i16,
    /// Below `MOST_TEAMS`. With `None`, they play for themselves.
    pub(crate) team: Option<u8>,
    pub(crate) is_bot: bool,
}

impl Entrant {
    /// What they get where others get a hundred.
    pub(crate) fn hundredths(&self) -> u32 {
        (100 + self.handicap) as u32
    }
}
