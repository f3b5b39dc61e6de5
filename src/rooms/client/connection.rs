//! Whether a client is connected, and when it tries again.

use crate::rooms::messages::Refusal;
use crate::time::{MS, Micros, SECOND};

/// A room speaks each second, and a board may be away for ten.
const LONGEST_SILENCE: Micros = 4 * SECOND;
const FIRST_WAIT: Micros = 250 * MS;
const LONGEST_WAIT: Micros = 2 * SECOND;
/// Where nothing has ever answered, there is most likely nothing.
const TRIES_FOR_A_STRANGER: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// With when the room was last heard, or the try began.
    Trying(Micros),
    Joined(Micros),
    WaitingUntil(Micros),
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Connection {
    state: State,
    /// Since it was last joined.
    failures: u32,
    has_met_server: bool,
    refusal: Option<Refusal>,
}

impl Connection {
    pub(super) const NEW: Self =
        Self { state: State::WaitingUntil(0), failures: 0, has_met_server: false, refusal: None };

    pub(crate) fn is_joined(&self) -> bool {
        matches!(self.state, State::Joined(_))
    }

    /// It does not try again by itself.
    pub(crate) fn has_ended(&self) -> bool {
        self.state == State::Ended
    }

    pub(crate) fn finds_no_server(&self) -> bool {
        self.failures > 0 && !self.has_met_server
    }

    /// Why it was last dropped, until it has joined again.
    pub(crate) fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.state, State::Trying(_) | State::Joined(_))
    }

    /// When to try again, or to give a silent socket up. A long snapshot takes a while to come, so
    /// each try is given longer than the last.
    pub(super) fn next_due(&self) -> Option<Micros> {
        match self.state {
            State::Trying(since) => Some(since + (LONGEST_SILENCE << self.failures.min(3))),
            State::Joined(heard) => Some(heard + LONGEST_SILENCE),
            State::WaitingUntil(time) => Some(time),
            State::Ended => None,
        }
    }

    pub(super) fn try_now(&mut self, now: Micros) {
        self.state = State::Trying(now);
    }

    pub(super) fn hear(&mut self, now: Micros) {
        *self = Self { state: State::Joined(now), has_met_server: true, ..Self::NEW };
    }

    pub(super) fn lose(&mut self, refusal: Option<Refusal>, now: Micros) {
        let wait = (FIRST_WAIT << self.failures.min(8)).min(LONGEST_WAIT);
        self.failures += 1;
        self.has_met_server |= refusal.is_some();
        self.refusal = refusal.or(self.refusal);
        let may_pass = match refusal {
            None => self.has_met_server || self.failures < TRIES_FOR_A_STRANGER,
            Some(it) => matches!(it, Refusal::Stopping | Refusal::Silent | Refusal::SlowReader),
        };
        self.state = if may_pass { State::WaitingUntil(now + wait) } else { State::Ended };
    }
}
