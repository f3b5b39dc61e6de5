//! One connection to a room: whose it is, how well it answers, and how much it may send.

use crate::rooms::messages::{self, MOST_BYTES, MemberId, Refusal, ToRoom};
use crate::time::{MS, Micros, SECOND};

pub(super) const PULSE: Micros = SECOND;
const LONGEST_SILENCE: Micros = 15 * SECOND;
const MOST_MOVES: usize = 256;
/// Sending costs time, of which a link can save up some for after an outage. That allows 100
/// messages a second, or 400 moves.
const COST_OF_MESSAGE: Micros = 10 * MS;
const COST_OF_MOVE: Micros = 2500;
const MOST_SAVED: Micros = 10 * SECOND;

pub(crate) type LinkId = u64;

pub(super) struct Link {
    pub(super) id: LinkId,
    /// `None` until its `Hello`.
    pub(super) member: Option<MemberId>,
    /// The time of the last pulse that it has answered. It has heard all that was sent before.
    pub(super) heard_until: Micros,
    /// What its `Hello` is refused with, unless that has a seat.
    pub(super) over_limit: Option<Refusal>,
    opened: Micros,
    round_trip: Micros,
    /// What it has sent is paid for by this time, less `MOST_SAVED`.
    paid_by: Micros,
}

impl Link {
    pub(super) fn new(id: LinkId, over_limit: Option<Refusal>, now: Micros) -> Self {
        Self {
            id,
            member: None,
            heard_until: 0,
            over_limit,
            opened: now,
            round_trip: 0,
            paid_by: now,
        }
    }

    pub(super) fn read(&mut self, bytes: &[u8], now: Micros) -> Result<ToRoom, Refusal> {
        if bytes.len() > MOST_BYTES {
            return Err(Refusal::TooLarge);
        } else if self.member.is_none() && messages::is_foreign_hello(bytes) {
            return Err(Refusal::Version);
        }
        let message = messages::decode(bytes).ok_or(Refusal::Nonsense)?;
        let moves = if let ToRoom::Batch(_, batch) = &message { batch.moves.0.len() } else { 0 };
        self.paid_by = self.paid_by.max(now) + COST_OF_MESSAGE + COST_OF_MOVE * moves as u64;
        match message {
            _ if moves > MOST_MOVES => Err(Refusal::TooLarge),
            _ if self.paid_by > now + MOST_SAVED => Err(Refusal::Flood),
            ToRoom::Echo(time) if !(self.heard_until..=now).contains(&time) => {
                Err(Refusal::Nonsense)
            }
            ToRoom::Echo(time) => {
                (self.heard_until, self.round_trip) = (time, now - time);
                Ok(message)
            }
            _ => Ok(message),
        }
    }

    /// A pulse that is still unanswered counts with its age.
    pub(super) fn delay_ms(&self, now: Micros) -> u32 {
        (self.round_trip.max(self.silence(now).saturating_sub(2 * PULSE)) / MS) as u32
    }

    pub(super) fn is_silent(&self, now: Micros) -> bool {
        self.silence(now) > LONGEST_SILENCE
    }

    fn silence(&self, now: Micros) -> Micros {
        now - self.heard_until.max(self.opened)
    }
}
