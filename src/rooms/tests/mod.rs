//! Rooms and clients on a network that is made up, and as bad as a test wants.

mod cheats;
mod faults;
mod lobby;
mod mutations;
mod network;

use crate::blocks::Seat;
use crate::formats::replay::Replay;
use crate::rooms::messages::{Fault, MemberAction, Refusal, Terms};
use crate::session::Session;
use crate::time::{MS, Micros, SECOND};
use network::{Network, Weather};

/// In so narrow a well guests make combos, which attack, and rounds are short.
const NARROW: &str = "standard_width-4_height-12";

fn terms(race: Option<u32>, rounds_to_win: u32) -> Terms {
    Terms { rules: NARROW.to_owned(), race, rounds_to_win }
}
