//! All the rooms of a server, and who is connected to which.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};
use tokio::time::MissedTickBehavior;

use super::log;
use crate::rooms::messages::Refusal;
use crate::rooms::{LinkId, Output, Room};
use crate::time::Micros;

const MOST_ROOMS: usize = 2000;
const MOST_CONNECTIONS: usize = 10_000;
/// Of an address: its connections, and the rooms that it has opened. A school is one address.
const MOST_HELD: u32 = 200;

const SWEEP: Duration = Duration::from_secs(5);

pub(super) type RegistrySender = mpsc::Sender<Event>;

pub(super) enum Event {
    Opened(LinkId, Caller),
    Heard(LinkId, Bytes),
    Closed(LinkId, Option<Refusal>),
    /// Asks for the numbers of rooms and of connections.
    Count(oneshot::Sender<[usize; 2]>),
}

/// Dropping this closes its socket.
pub(super) struct Caller {
    pub(super) code: String,
    pub(super) address: IpAddr,
    pub(super) outbox: mpsc::Sender<Bytes>,
    /// Apart from the outbox, which may be full.
    pub(super) farewell: oneshot::Sender<Refusal>,
}

struct OpenRoom {
    room: Room,
    opened: Instant,
    opener: IpAddr,
}

#[derive(Default)]
pub(super) struct RoomRegistry {
    rooms: HashMap<String, Box<OpenRoom>>,
    switchboard: Switchboard,
}

#[derive(Default)]
struct Switchboard {
    callers: HashMap<LinkId, Caller>,
    held: HashMap<IpAddr, u32>,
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
        let mut sweeps = tokio::time::interval(SWEEP);
        loop {
            tokio::select! {
                _ = sweeps.tick() => give_memory_back(),
                _ = ticks.tick() => self.wake_rooms(),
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
            Event::Heard(link, bytes) => self.in_room(link, |it, now| it.hear(link, &bytes, now)),
            Event::Closed(link, why) => self.in_room(link, |it, now| it.drop_link(link, why, now)),
            Event::Count(answer) => {
                _ = answer.send([self.rooms.len(), self.switchboard.callers.len()]);
            }
        }
    }

    fn admit(&mut self, link: LinkId, caller: Caller) {
        let Self { rooms, switchboard } = self;
        let has_no_room = rooms.len() >= MOST_ROOMS && !rooms.contains_key(&caller.code);
        if switchboard.held.get(&caller.address).is_some_and(|&held| held >= MOST_HELD) {
            return caller.refuse(Refusal::TooManyConnections);
        } else if has_no_room || switchboard.callers.len() >= MOST_CONNECTIONS {
            return caller.refuse(Refusal::ServerFull);
        }
        if let Entry::Vacant(place) = rooms.entry(caller.code.clone()) {
            log(format_args!("room {} opened by {}", caller.code, caller.address));
            let date = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
            let room = Room::new(
                &caller.code,
                getrandom::u32().unwrap_or_default(),
                date.as_millis() as u64,
            );
            place.insert(Box::new(OpenRoom {
                room,
                opened: Instant::now(),
                opener: caller.address,
            }));
            switchboard.hold(caller.address);
        }
        switchboard.hold(caller.address);
        switchboard.callers.insert(link, caller);
        self.in_room(link, |room, now| room.open_link(link, None, now));
    }

    fn in_room(&mut self, link: LinkId, act: impl FnOnce(&mut Room, Micros)) {
        let caller = self.switchboard.callers.get(&link);
        if let Some(open) = caller.and_then(|caller| self.rooms.get_mut(&caller.code)) {
            self.switchboard.attend(open, act);
        }
    }

    fn wake_rooms(&mut self) {
        let Self { rooms, switchboard } = self;
        rooms.retain(|code, open| {
            switchboard.attend(open, Room::wake);
            if open.room.is_deserted(open.opened.elapsed().as_micros() as Micros) {
                log(format_args!("room {code} closed"));
                switchboard.release(open.opener);
            }
            !open.room.is_deserted(open.opened.elapsed().as_micros() as Micros)
        });
    }
}

impl Switchboard {
    /// Has the room act, and does what it then asks for.
    fn attend(&mut self, open: &mut OpenRoom, act: impl FnOnce(&mut Room, Micros)) {
        let (room, now) = (&mut open.room, open.opened.elapsed().as_micros() as Micros);
        act(room, now);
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
        self.release(caller.address);
        if let Some(refusal) = why {
            caller.refuse(refusal);
        }
    }

    fn hold(&mut self, address: IpAddr) {
        *self.held.entry(address).or_default() += 1;
    }

    fn release(&mut self, address: IpAddr) {
        if let Entry::Occupied(mut held) = self.held.entry(address) {
            *held.get_mut() -= 1;
            if *held.get() == 0 {
                held.remove();
            }
        }
    }
}

impl Caller {
    fn refuse(self, refusal: Refusal) {
        log(format_args!("room {} refused {}: {}", self.code, self.address, refusal.name()));
        _ = self.farewell.send(refusal);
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

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn what_is_still_queued_at_a_stop_is_heard() {
        let (to_registry, events) = mpsc::channel(3);
        let mut farewells = [1, 2].map(|link| {
            let (outbox, (farewell, told)) = (mpsc::channel(8).0, oneshot::channel());
            let caller =
                Caller { code: "abc".into(), address: [127, 0, 0, 1].into(), outbox, farewell };
            assert!(to_registry.try_send(Event::Opened(link, caller)).is_ok());
            told
        });
        assert!(to_registry.try_send(Event::Closed(1, Some(Refusal::TooLarge))).is_ok());
        RoomRegistry::default().close(events).now_or_never().unwrap();
        let told = farewells.each_mut().map(|it| it.try_recv().ok());
        assert_eq!(told, [Some(Refusal::TooLarge), Some(Refusal::Stopping)]);
    }
}
