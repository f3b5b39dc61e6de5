//! Rooms and clients on a network that is made up, and as bad as a test wants.

mod arena;
mod cheats;
mod evenings;
mod faults;
mod forfeits;
mod lobby;
mod mutations;
mod network;
mod ownership;
mod teams;

use crate::blocks::Seat;
use crate::formats::replay::Replay;
use crate::rooms::lobby::{Lobby, Member, MemberKind, Presence, Role, Stage};
use crate::rooms::messages::{Fault, MemberAction, Order, Refusal, Visitor};
use crate::rooms::{Format, Terms};
use crate::session::Session;
use crate::time::{MS, Micros, SECOND};
use network::{Network, Weather};

/// In so narrow a well guests make combos, which attack, and rounds are short.
const NARROW: &str = "standard_width-4_height-12";

fn terms(race: Option<u32>, rounds_to_win: u32) -> Terms {
    Terms { rules: NARROW.to_owned(), race, rounds_to_win, ..Terms::default() }
}

/// No round of it ends by itself within a test.
fn long_race(rounds_to_win: u32) -> Terms {
    Terms { race: Some(100), rounds_to_win, ..Terms::default() }
}
