//! How much a server and an address may hold, and who gives way.

use super::RoomRegistry;
use crate::rooms::LinkId;
use crate::rooms::messages::Refusal;
use crate::server::address::Address;

pub(super) const MOST_ROOMS: usize = 5000;
pub(super) const MOST_CONNECTIONS: usize = 10_000;
/// Of an address: its connections, and the rooms that it has opened. A school of 500 is one address,
/// and each pupil may have a room, a connection, and a lost one that has not yet timed out.
pub(super) const MOST_HELD: usize = 1500;
/// A seat outlasts its connection, so one address could gather seats by turns, come back to them
/// all, and fill the server.
pub(super) const MOST_HELD_WITH_SEATS: usize = 2 * MOST_HELD;
pub(super) const MOST_PROBATIONERS: usize = 1000;
pub(super) const MOST_PROBATIONERS_OF_ONE: usize = 100;

pub(super) enum Admission {
    Free,
    /// The room is to refuse it with this, unless it has a seat there.
    Probation(Refusal),
    Refused(Refusal),
}

impl RoomRegistry {
    pub(super) fn admission(&self, code: &str, address: Address) -> Admission {
        let is_new = !self.rooms.contains_key(code);
        let held = self.switchboard.held_by(address) + 1 + usize::from(is_new);
        let has_no_room = is_new && self.rooms.len() >= MOST_ROOMS;
        let refusal = if held > MOST_HELD {
            Refusal::TooManyConnections
        } else if has_no_room || self.switchboard.callers.len() >= MOST_CONNECTIONS {
            Refusal::ServerFull
        } else {
            return Admission::Free;
        };
        if is_new || held > MOST_HELD_WITH_SEATS {
            Admission::Refused(refusal)
        } else {
            Admission::Probation(refusal)
        }
    }

    /// Who must go for one more from this address. It is the oldest, because a seat's owner speaks
    /// at once, and so cannot be kept out by connections that say nothing.
    pub(super) fn spare_probationer(&self, address: Address) -> Option<(LinkId, Address)> {
        let mut all = self.switchboard.probationers.iter().map(|(&link, &of)| (link, of));
        let mut own = all.clone().filter(|&(_, of)| of == address);
        if own.clone().count() >= MOST_PROBATIONERS_OF_ONE {
            own.next()
        } else if all.len() >= MOST_PROBATIONERS {
            all.next()
        } else {
            None
        }
    }

    /// Whether the server, or this address, is within a tenth of a limit that rooms count towards.
    pub(super) fn is_crowded_for(&self, opener: Address) -> bool {
        let is_near = |count, most| count > most - most / 10;
        is_near(self.rooms.len(), MOST_ROOMS)
            || is_near(self.switchboard.held_by(opener), MOST_HELD)
    }
}
