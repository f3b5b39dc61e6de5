//! What a step of a game did.

use std::time::Duration;

use super::placement::Placement;
use crate::blocks::{self, Ending};
use crate::moves;

/// Something that has happened in a [`Game`](crate::Game).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The piece moved sideways.
    Shifted,
    /// The piece turned.
    Turned,
    /// The piece moved down.
    Fell,
    /// The piece went into hold.
    Held,
    /// The piece became part of the stack.
    Locked(Lock),
    /// Garbage came in from below.
    GarbageRose,
    /// The level went up.
    LevelRose,
    /// The game reached its goal, or the end of its time.
    Finished,
    /// The game was lost.
    Lost,
}

/// A piece that has locked, and what that came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// Counted from 0. A game for one player has no other.
    pub round: u32,
    /// From the start of that round.
    pub time: Duration,
    /// Where it locked, before any row cleared.
    pub placement: Placement,
    /// The `y` of each row that it cleared, from the floor up.
    pub rows: Vec<i8>,
    /// How many pieces in a row cleared just before this one did.
    pub combo: u32,
    /// How many quads and spins in a row came just before this one.
    pub back_to_back: u32,
    /// Whether it left the field empty.
    pub is_perfect_clear: bool,
    /// In lines.
    pub attack: u32,
    /// What is left of the attack for a rival, once it has cancelled the garbage that waits.
    pub sent: u32,
}

impl Event {
    /// `None` for what only the page has a use for.
    pub(super) fn of(event: blocks::Event, round: u32) -> Option<Self> {
        use blocks::Event::*;
        Some(match event {
            Shifted => Self::Shifted,
            Turned => Self::Turned,
            Fell => Self::Fell,
            Held => Self::Held,
            Locked(lock) => Self::Locked(Lock::of(lock, round)?),
            GarbageRose => Self::GarbageRose,
            LevelRose => Self::LevelRose,
            Ended(Ending::Finished | Ending::TimeUp) => Self::Finished,
            Ended(_) => Self::Lost,
            GivenBack(_) | DelayEnded | Edited => return None,
        })
    }
}

impl Lock {
    fn of(lock: blocks::Lock, round: u32) -> Option<Self> {
        Some(Self {
            round,
            time: Duration::from_micros(lock.time),
            placement: Placement(moves::Placement::named(lock.piece, lock.clear.spin)?),
            rows: lock.cleared.iter().collect(),
            combo: lock.clear.combo,
            back_to_back: lock.clear.chain.saturating_sub(1),
            is_perfect_clear: lock.clear.perfect,
            attack: lock.clear.attack.lines(),
            sent: lock.uncancelled,
        })
    }
}
