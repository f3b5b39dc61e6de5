//! All the rooms of a server: it opens them, hands them what is heard, and closes them.

mod limits;
mod switchboard;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use tokio::sync::{mpsc, oneshot};
use tokio::time::MissedTickBehavior;
use tracing::info;

use super::address::Address;
use super::log;
use crate::rooms::messages::Refusal;
use crate::rooms::{LinkId, Room};
use crate::time::Micros;
use limits::Admission;
pub(super) use switchboard::Caller;
use switchboard::Switchboard;

const SWEEP: Duration = Duration::from_secs(5);

pub(super) type RegistrySender = mpsc::Sender<Event>;

pub(super) enum Event {
    Opened(LinkId, Caller),
    Heard(LinkId, Bytes),
    Closed(LinkId, Option<Refusal>),
    /// Asks for the numbers of rooms and of connections.
    Count(oneshot::Sender<[usize; 2]>),
}

struct OpenRoom {
    room: Room,
    opened: Instant,
    opener: Address,
    /// As of the last tick.
    dormant_since: Option<Instant>,
}

#[derive(Default)]
pub(super) struct RoomRegistry {
    rooms: HashMap<String, Box<OpenRoom>>,
    switchboard: Switchboard,
}

pub(super) async fn health(
    State(to_registry): State<RegistrySender>,
) -> Result<String, StatusCode> {
    let (question, answer) = oneshot::channel();
    _ = to_registry.send(Event::Count(question)).await;
    let [rooms, connections] = answer.await.or(Err(StatusCode::SERVICE_UNAVAILABLE))?;
    Ok(format!("ok: {rooms} rooms, {connections} connections\n"))
}

impl RoomRegistry {
    pub(super) async fn run(&mut self, events: &mut mpsc::Receiver<Event>) {
        let mut ticks = tokio::time::interval(Duration::from_micros(Room::TICK));
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut sweeps, mut most_callers) = (tokio::time::interval(SWEEP), 0);
        loop {
            tokio::select! {
                // It stalls a busy server, so only once half of the players have gone.
                _ = sweeps.tick() => if self.switchboard.callers.len() <= most_callers / 2 {
                    most_callers = self.switchboard.callers.len();
                    give_memory_back();
                },
                _ = ticks.tick() => {
                    most_callers = most_callers.max(self.switchboard.callers.len());
                    self.wake_rooms();
                    self.close_dormant_rooms();
                }
                Some(event) = events.recv() => self.hear(event),
            }
        }
    }

    /// Tells everyone, and waits until their sockets are done.
    pub(super) async fn close(mut self, mut events: mpsc::Receiver<Event>) {
        // A socket that has been refused already is logged only once this is heard.
        while let Ok(event) = events.try_recv() {
            self.hear(event);
        }
        drop(events);
        let tell = |caller: Caller| {
            _ = caller.farewell.send(Refusal::Stopping);
            caller.outbox
        };
        for outbox in Vec::from_iter(self.switchboard.callers.into_values().map(tell)) {
            outbox.closed().await;
        }
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::Opened(link, caller) => self.admit(link, caller),
            Event::Heard(link, bytes) => {
                // A room answers the first message with a seat or a refusal.
                self.switchboard.probationers.remove(&link);
                self.in_room(link, |it, now| it.hear(link, &bytes, now));
            }
            Event::Closed(link, why) => self.in_room(link, |it, now| it.drop_link(link, why, now)),
            Event::Count(answer) => {
                _ = answer.send([self.rooms.len(), self.switchboard.callers.len()]);
            }
        }
    }

    fn admit(&mut self, link: LinkId, caller: Caller) {
        let over_limit = match self.admission(&caller.code, caller.address) {
            Admission::Free => None,
            Admission::Probation(refusal) => Some(refusal),
            Admission::Refused(refusal) => return caller.refuse(refusal),
        };
        if let Some((spare, of)) = over_limit.and_then(|_| self.spare_probationer(caller.address)) {
            log::refusal(of, "too many are waiting over a limit", format_args!(""));
            // It is told nothing, so that a page tries again: it may have a seat.
            self.in_room(spare, |room, now| room.drop_link(spare, None, now));
        }
        if let Entry::Vacant(place) = self.rooms.entry(caller.code.clone()) {
            info!("room {} opened by {}", caller.code, caller.address);
            place.insert(Box::new(OpenRoom::new(&caller.code, caller.address)));
            self.switchboard.hold(caller.address);
        }
        self.switchboard.connect(link, caller, over_limit.is_some());
        self.in_room(link, |room, now| room.open_link(link, over_limit, now));
    }

    fn in_room(&mut self, link: LinkId, act: impl FnOnce(&mut Room, Micros)) {
        let caller = self.switchboard.callers.get(&link);
        if let Some(open) = caller.and_then(|caller| self.rooms.get_mut(&caller.code)) {
            open.attend(&mut self.switchboard, act);
        }
    }

    fn wake_rooms(&mut self) {
        let Self { rooms, switchboard } = self;
        rooms.retain(|code, open| {
            open.attend(switchboard, Room::wake);
            let since = open.dormant_since;
            open.dormant_since = open.room.is_dormant().then(|| since.unwrap_or_else(Instant::now));
            let is_deserted = open.dormant_since.is_some() && open.room.is_deserted(open.now());
            if is_deserted {
                info!("room {code} closed");
                switchboard.release(open.opener);
            }
            !is_deserted
        });
    }

    /// Only as many as are in the way, and those first that have waited longest.
    fn close_dormant_rooms(&mut self) {
        let mut spare = Vec::from_iter(self.rooms.iter().filter_map(|(code, open)| {
            let since = open.dormant_since?;
            self.is_crowded_for(open.opener).then(|| (since, code.clone(), open.opener))
        }));
        spare.sort_unstable_by_key(|&(since, ..)| since);
        for (_, code, opener) in spare {
            if self.is_crowded_for(opener) {
                info!("room {code} closed early, near a limit");
                self.rooms.remove(&code);
                self.switchboard.release(opener);
            }
        }
    }
}

impl OpenRoom {
    fn new(code: &str, opener: Address) -> Self {
        let date = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let room = Room::new(code, getrandom::u32().unwrap_or_default(), date.as_millis() as u64);
        Self { room, opened: Instant::now(), opener, dormant_since: None }
    }

    fn now(&self) -> Micros {
        self.opened.elapsed().as_micros() as Micros
    }

    /// Has the room act, and does what it then asks for.
    fn attend(&mut self, switchboard: &mut Switchboard, act: impl FnOnce(&mut Room, Micros)) {
        let now = self.now();
        act(&mut self.room, now);
        switchboard.serve(&mut self.room, now);
    }
}

/// glibc keeps what is freed in the middle of its heap: all 21 MB of 500 closed rooms, as measured.
#[allow(unsafe_code)]
fn give_memory_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        unsafe extern "C" {
            safe fn malloc_trim(spare_bytes: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
