//! Who is connected, and how much each address holds.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use axum::body::Bytes;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};

use crate::rooms::messages::Refusal;
use crate::rooms::{LinkId, Output, Room};
use crate::server::address::Address;
use crate::server::log;
use crate::time::Micros;

/// Dropping this closes its socket.
pub(in crate::server) struct Caller {
    pub(in crate::server) code: String,
    pub(in crate::server) address: Address,
    pub(in crate::server) outbox: mpsc::Sender<Bytes>,
    /// Apart from the outbox, which may be full.
    pub(in crate::server) farewell: oneshot::Sender<Refusal>,
}

#[derive(Default)]
pub(super) struct Switchboard {
    pub(super) callers: HashMap<LinkId, Caller>,
    /// Those who were let in over a limit, and have not yet said who they are. The oldest is first.
    pub(super) probationers: BTreeMap<LinkId, Address>,
    /// By address: its connections, and the rooms that it has opened.
    held: HashMap<Address, usize>,
}

impl Switchboard {
    pub(super) fn connect(&mut self, link: LinkId, caller: Caller, is_on_probation: bool) {
        if is_on_probation {
            self.probationers.insert(link, caller.address);
        }
        self.hold(caller.address);
        self.callers.insert(link, caller);
    }

    /// Does what the room has asked for.
    pub(super) fn serve(&mut self, room: &mut Room, now: Micros) {
        while let Some(output) = room.next_output() {
            match output {
                Output::Send(link, frame) => {
                    let sent = self.callers.get(&link).map(|it| it.outbox.try_send(frame.into()));
                    if let Some(Err(TrySendError::Full(_))) = sent {
                        room.drop_link(link, Some(Refusal::SlowReader), now);
                    }
                }
                Output::Drop(link, why) => self.hang_up(link, why),
            }
        }
    }

    fn hang_up(&mut self, link: LinkId, why: Option<Refusal>) {
        let Some(caller) = self.callers.remove(&link) else { return };
        self.probationers.remove(&link);
        self.release(caller.address);
        if let Some(refusal) = why {
            caller.refuse(refusal);
        }
    }

    pub(super) fn held_by(&self, address: Address) -> usize {
        self.held.get(&address).copied().unwrap_or_default()
    }

    pub(super) fn hold(&mut self, address: Address) {
        *self.held.entry(address).or_default() += 1;
    }

    pub(super) fn release(&mut self, address: Address) {
        if let Entry::Occupied(mut held) = self.held.entry(address) {
            *held.get_mut() -= 1;
            if *held.get() == 0 {
                held.remove();
            }
        }
    }
}

impl Caller {
    pub(super) fn refuse(self, refusal: Refusal) {
        log::refusal(self.address, refusal.name(), format_args!(", in room {}", self.code));
        _ = self.farewell.send(refusal);
    }
}
