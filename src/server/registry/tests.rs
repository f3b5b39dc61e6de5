use std::net::IpAddr;

use futures_util::FutureExt;
use tokio::sync::oneshot::error::TryRecvError;

use super::limits::*;
use super::*;
use crate::rooms::identity::Secret;
use crate::rooms::messages::{self, ToRoom, VERSION, Visitor};

fn hello(secret: Secret) -> Bytes {
    messages::encode(&ToRoom::Hello(VERSION, Box::new(Visitor { secret, ..Visitor::default() })))
        .into()
}

fn address(number: usize) -> Address {
    IpAddr::from((number as u32).to_be_bytes()).into()
}

fn caller(code: &str, from: usize) -> (Caller, oneshot::Receiver<Refusal>) {
    let (outbox, (farewell, told)) = (mpsc::channel(8).0, oneshot::channel());
    (Caller { code: code.into(), address: address(from), outbox, farewell }, told)
}

#[derive(Default)]
struct Server {
    registry: RoomRegistry,
    last_link: LinkId,
}

impl Server {
    /// And says nothing.
    fn connect(&mut self, code: &str, from: usize) -> oneshot::Receiver<Refusal> {
        let (caller, told) = caller(code, from);
        self.last_link += 1;
        self.registry.hear(Event::Opened(self.last_link, caller));
        told
    }

    fn enter(&mut self, code: &str, from: usize, secret: Secret) -> Result<LinkId, Refusal> {
        let mut told = self.connect(code, from);
        self.registry.hear(Event::Heard(self.last_link, hello(secret)));
        match told.try_recv() {
            Err(TryRecvError::Empty) => Ok(self.last_link),
            dropped => Err(dropped.unwrap()),
        }
    }

    /// Makes a seat for the secret 7, and loses its connection.
    fn leave_a_seat(&mut self, code: &str, from: usize) {
        let link = self.enter(code, from, 7).unwrap();
        self.registry.hear(Event::Closed(link, None));
    }

    fn fill_address(&mut self, from: usize) {
        while self.registry.switchboard.held_by(address(from)) < MOST_HELD {
            self.connect("crowd", from);
        }
    }

    fn fill_connections(&mut self) {
        for number in self.registry.switchboard.callers.len()..MOST_CONNECTIONS {
            self.connect(&format!("crowd-{}", number / 10), 1000 + number);
        }
    }

    /// Opens rooms named by their numbers. Every other one is dormant, and the first for longest.
    fn open_rooms(&mut self, count: usize, opener: impl Fn(usize) -> usize) {
        let began = Instant::now();
        for number in 0..count {
            self.leave_a_seat(&number.to_string(), opener(number));
            let since = (number % 2 == 1).then(|| began + Duration::from_secs(number as u64));
            self.registry.rooms.get_mut(&number.to_string()).unwrap().dormant_since = since;
        }
    }

    fn closed_of(&self, count: usize) -> Vec<usize> {
        (0..count).filter(|it| !self.registry.rooms.contains_key(&it.to_string())).collect()
    }
}

#[test]
fn a_school_of_500_gets_in_with_a_room_and_two_connections_each_and_no_more() {
    let mut server = Server::default();
    for pupil in 0..500 {
        for secret in [1, 2] {
            server.enter(&pupil.to_string(), 1, secret).unwrap();
        }
    }
    for code in ["0", "new"] {
        assert_eq!(server.enter(code, 1, 3), Err(Refusal::TooManyConnections));
        assert!(server.enter(code, 2, 3).is_ok());
    }
    server.registry.hear(Event::Closed(1, None));
    assert_eq!(server.enter("newer", 1, 3), Err(Refusal::TooManyConnections));
    assert!(server.enter("1", 1, 3).is_ok());
}

#[test]
fn with_all_its_rooms_open_a_server_still_lets_people_into_them() {
    let mut server = Server::default();
    server.open_rooms(MOST_ROOMS, |number| number);
    assert_eq!(server.enter("new", 1, 8), Err(Refusal::ServerFull));
    assert!(server.enter("0", 1, 8).is_ok());
}

#[test]
fn a_seats_owner_gets_in_over_a_limit_and_a_stranger_does_not() {
    for refusal in [Refusal::TooManyConnections, Refusal::ServerFull] {
        let mut server = Server::default();
        server.leave_a_seat("own", 1);
        if refusal == Refusal::ServerFull {
            server.fill_connections()
        } else {
            server.fill_address(1)
        }
        assert_eq!(server.enter("own", 1, 8), Err(refusal));
        assert_eq!(server.enter("new", 1, 7), Err(refusal));
        assert!(server.enter("own", 1, 7).is_ok());
        assert!(server.registry.switchboard.probationers.is_empty());
    }
}

#[test]
fn probationers_are_bounded_and_silent_ones_make_way_for_a_seats_owner() {
    for (most, addresses) in [(MOST_PROBATIONERS_OF_ONE, 1), (MOST_PROBATIONERS, 500)] {
        let mut server = Server::default();
        server.leave_a_seat("own", 0);
        server.fill_connections();
        let mut silent =
            Vec::from_iter((0..most + 5).map(|it| server.connect("own", it % addresses)));
        assert!(server.enter("own", 0, 7).is_ok());
        let dropped =
            (0..most + 5).filter(|&it| silent[it].try_recv() == Err(TryRecvError::Closed));
        assert_eq!(Vec::from_iter(dropped), [0, 1, 2, 3, 4, 5]);
        assert_eq!(server.registry.switchboard.callers.len(), MOST_CONNECTIONS + most);
    }
}

#[test]
fn an_address_cannot_fill_the_server_with_seats_that_it_has_gathered() {
    let mut server = Server::default();
    server.open_rooms(MOST_HELD_WITH_SEATS + 1, |number| 2 + number);
    let seated =
        (0..=MOST_HELD_WITH_SEATS).filter(|it| server.enter(&it.to_string(), 1, 7).is_ok());
    assert_eq!(seated.count(), MOST_HELD_WITH_SEATS);
}

#[test]
fn an_address_near_its_limit_loses_its_own_longest_dormant_rooms() {
    let (mut server, count) = (Server::default(), MOST_HELD * 9 / 10 + 4);
    server.open_rooms(count, |number| usize::from(number < 2));
    server.registry.close_dormant_rooms();
    assert_eq!(server.closed_of(count), [3, 5]);
}

#[test]
fn a_server_near_its_limit_closes_the_longest_dormant_rooms() {
    let (mut server, count) = (Server::default(), MOST_ROOMS * 9 / 10 + 2);
    server.open_rooms(count, |number| number);
    server.registry.close_dormant_rooms();
    assert_eq!(server.closed_of(count), [1, 3]);
}

#[test]
fn what_is_still_queued_at_a_stop_is_heard() {
    let (to_registry, events) = mpsc::channel(3);
    let mut farewells = [1, 2].map(|link| {
        let (caller, told) = caller("abc", 1);
        assert!(to_registry.try_send(Event::Opened(link, caller)).is_ok());
        told
    });
    assert!(to_registry.try_send(Event::Closed(1, Some(Refusal::TooLarge))).is_ok());
    RoomRegistry::default().close(events).now_or_never().unwrap();
    let told = farewells.each_mut().map(|it| it.try_recv().ok());
    assert_eq!(told, [Some(Refusal::TooLarge), Some(Refusal::Stopping)]);
}
