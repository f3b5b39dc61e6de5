//! One room and its guests, joined by sockets that keep their order, as TCP does.

use std::collections::VecDeque;

use super::*;
use crate::random::{Random, Stream};
use crate::rooms::messages::{self, MemberId, ToClient};
use crate::rooms::{Guest, LinkId, Match, Output, Request, Room};

const STEP: Micros = 25 * MS;

#[derive(Clone, Copy, Default)]
pub(super) struct Weather {
    /// Of a message, one way. Each takes at least half of it.
    pub(super) delay: Micros,
    /// Thousandths by which a guest's clock may run fast or slow.
    pub(super) drift: usize,
}

enum Packet {
    Opened,
    Bytes(Vec<u8>),
    Closed,
}

pub(super) struct Peer {
    pub(super) guest: Guest,
    /// A stalled page neither hears nor plays.
    pub(super) is_stalled: bool,
    pub(super) ignores_garbage: bool,
    /// Changes what it sends.
    pub(super) tamper: Box<dyn FnMut(Vec<u8>) -> Vec<u8>>,
    /// Its clock at the room's 0, and what it shows for 1,000 of the room's microseconds.
    pub(super) clock: (Micros, u64),
    link: Option<LinkId>,
    /// Until then, whatever it sends or is sent is lost, and so is the rest of that socket.
    cut_until: Micros,
    up: VecDeque<(Micros, LinkId, Packet)>,
    down: VecDeque<(Micros, LinkId, Packet)>,
    dead_links: Vec<LinkId>,
}

pub(super) struct Network {
    pub(super) peers: Vec<Peer>,
    pub(super) room: Room,
    pub(super) now: Micros,
    pub(super) random: Random,
    /// All that the room has sent.
    pub(super) sent: Vec<Vec<u8>>,
    weather: Weather,
    /// By link: whose it is.
    owners: Vec<usize>,
}

impl Peer {
    pub(super) fn game(&self) -> &Match {
        self.guest.client.game.as_ref().expect("it has seen a match")
    }

    pub(super) fn id(&self) -> MemberId {
        self.guest.client.you().expect("it is in the room").id
    }

    pub(super) fn refusal(&self) -> Option<Refusal> {
        self.guest.client.connection.refusal()
    }

    fn time(&self, now: Micros) -> Micros {
        self.clock.0 + now * self.clock.1 / 1000
    }
}

impl Network {
    /// With guests who have come one after another, so that the first owns the room.
    pub(super) fn new(seed: u32, guests: usize, weather: Weather) -> Self {
        let (room, random) = (Room::new(seed, 1_700_000_000_000), Random::new(seed, Stream::Lanes));
        let (peers, sent, owners) = Default::default();
        let mut network = Self { peers, room, now: 0, random, sent, weather, owners };
        for _ in 0..guests {
            let index = network.add_guest();
            network.run_until(|it| it.peers[index].guest.client.connection.is_joined());
        }
        network.run_for(SECOND);
        network
    }

    pub(super) fn calm(guests: usize) -> Self {
        Self::new(1, guests, Weather::default())
    }

    pub(super) fn add_guest(&mut self) -> usize {
        let drift = self.weather.drift;
        let rate = 1000 - drift + self.random.below(2 * drift + 1);
        let clock = (self.random.below(100_000) as Micros * SECOND, rate as u64);
        let guest = self.guest(self.peers.len());
        let (up, down, dead_links) = Default::default();
        let (tamper, link) = (Box::new(|bytes| bytes), None);
        let (is_stalled, ignores_garbage) = (false, false);
        self.peers.push(Peer {
            guest,
            is_stalled,
            ignores_garbage,
            tamper,
            clock,
            link,
            cut_until: 0,
            up,
            down,
            dead_links,
        });
        self.peers.len() - 1
    }

    fn guest(&mut self, index: usize) -> Guest {
        let pace = (40 + self.random.below(60)) as Micros * MS;
        let secret = (self.random.below(1 << 30) + 1) as u128;
        Guest::new(secret, &format!("Guest {index}"), pace)
    }

    pub(super) fn act(&mut self, index: usize, action: MemberAction) {
        self.peers[index].guest.client.act(action);
    }

    /// Returns once the match is under way for all.
    pub(super) fn begin(&mut self, terms: Terms) {
        self.act(0, MemberAction::SetTerms(terms));
        self.run_for(SECOND);
        for peer in &mut self.peers {
            peer.guest.client.act(MemberAction::BeReady(true));
        }
        let has_begun = |peer: &Peer| peer.guest.client.game.as_ref().is_some_and(|it| !it.is_over);
        self.run_until(|it| it.peers.iter().all(has_begun));
    }

    /// Sends bytes on a guest's socket behind its back.
    pub(super) fn inject(&mut self, index: usize, bytes: Vec<u8>) {
        let peer = &mut self.peers[index];
        peer.up.push_back((self.now, peer.link.expect("it has a socket"), Packet::Bytes(bytes)));
    }

    /// Neither side is told.
    pub(super) fn cut(&mut self, index: usize, time: Micros) {
        let peer = &mut self.peers[index];
        peer.cut_until = self.now + time;
        peer.dead_links.extend(peer.link);
    }

    /// Both sides are told, and what was on its way is lost.
    pub(super) fn reset(&mut self, index: usize) {
        let peer = &mut self.peers[index];
        let Some(link) = peer.link else { return };
        for queue in [&mut peer.up, &mut peer.down] {
            queue.retain(|it| it.1 != link);
            queue.push_back((self.now, link, Packet::Closed));
        }
    }

    /// The page starts afresh, with only its secret and its history.
    pub(super) fn reload(&mut self, index: usize) {
        let peer = &mut self.peers[index];
        peer.up.extend(peer.link.take().map(|link| (self.now, link, Packet::Closed)));
        peer.guest.reload();
    }

    pub(super) fn run_for(&mut self, time: Micros) {
        for _ in 0..time / STEP {
            self.step();
        }
    }

    #[track_caller]
    pub(super) fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let limit = self.now + 3600 * SECOND;
        while !is_done(self) {
            assert!(self.now < limit, "it has not happened in an hour");
            self.step();
        }
    }

    pub(super) fn step(&mut self) {
        self.now += STEP;
        if self.now.is_multiple_of(Room::TICK) {
            self.room.wake(self.now);
        }
        for index in 0..self.peers.len() {
            self.run_peer(index);
            self.hear_peer(index);
        }
        while let Some(output) = self.room.next_output() {
            match output {
                Output::Send(links, bytes) => {
                    for link in links {
                        self.send_down(link, Packet::Bytes(bytes.clone()));
                    }
                    self.sent.push(bytes);
                }
                Output::Drop(link, why) => {
                    if let Some(why) = why {
                        self.send_down(
                            link,
                            Packet::Bytes(messages::encode(&ToClient::Refused(why))),
                        );
                    }
                    self.send_down(link, Packet::Closed);
                }
            }
        }
    }

    fn arrival(&mut self) -> Micros {
        let half = self.weather.delay / 2;
        self.now + half + self.random.below(half as usize + 1) as Micros
    }

    fn send_down(&mut self, link: LinkId, packet: Packet) {
        let arrival = self.arrival();
        self.peers[self.owners[link as usize]].down.push_back((arrival, link, packet));
    }

    fn run_peer(&mut self, index: usize) {
        let peer = &mut self.peers[index];
        if peer.is_stalled {
            return;
        }
        let time = peer.time(self.now);
        while let Some((_, link, packet)) = due(&mut peer.down, self.now) {
            let client = &mut peer.guest.client;
            match packet {
                _ if peer.link != Some(link) || peer.dead_links.contains(&link) => {}
                Packet::Opened => client.hear_opened(),
                Packet::Bytes(bytes) if peer.ignores_garbage && is_garbage(&bytes) => {}
                Packet::Bytes(bytes) => client.hear(&bytes, time),
                Packet::Closed => client.hear_closed(time),
            }
            // As a page does, after each message.
            peer.guest.play(time);
        }
        peer.guest.client.wake(time);
        peer.guest.play(time);
        for request in peer.guest.client.take_requests() {
            let arrival = self.arrival();
            let peer = &mut self.peers[index];
            let (link, packet) = match request {
                Request::Open if self.now < peer.cut_until => {
                    peer.guest.client.hear_closed(time);
                    continue;
                }
                Request::Open => {
                    peer.link = Some(self.owners.len() as LinkId);
                    self.owners.push(index);
                    (peer.link, Packet::Opened)
                }
                Request::Send(bytes) => (peer.link, Packet::Bytes((peer.tamper)(bytes))),
                Request::Close => (peer.link.take(), Packet::Closed),
            };
            peer.up.extend(link.map(|link| (arrival, link, packet)));
        }
    }

    fn hear_peer(&mut self, index: usize) {
        while let Some((_, link, packet)) = due(&mut self.peers[index].up, self.now) {
            match packet {
                _ if self.peers[index].dead_links.contains(&link) => {}
                Packet::Opened => {
                    self.room.open_link(link, None, self.now);
                    self.send_down(link, Packet::Opened);
                }
                Packet::Bytes(bytes) => self.room.hear(link, &bytes, self.now),
                Packet::Closed => self.room.drop_link(link, None, self.now),
            }
        }
    }

    /// Plays on until these have seen the match end, and checks that they have one and the same
    /// replay, which plays to the boards that they show. Gives that match.
    #[track_caller]
    pub(super) fn finish(&mut self, among: &[usize]) -> Session {
        let is_over = |peer: &Peer| peer.guest.client.game.as_ref().is_some_and(|it| it.is_over);
        self.run_until(|it| among.iter().all(|&index| is_over(&it.peers[index])));
        let text = |session: &Session| session.replay().to_text().unwrap();
        let replay = text(self.peers[among[0]].game().session());
        let verified = Session::resume(&Replay::from_text(&replay).unwrap()).unwrap();
        let contest = verified.engine().contest().unwrap();
        for peer in among.iter().map(|&index| &self.peers[index]) {
            assert_eq!(text(peer.guest.kept.last().unwrap()), replay);
            assert_eq!(peer.game().contest().winner(), contest.winner());
            for &seat in contest.seats() {
                assert_eq!(peer.game().board(seat).position(), contest.game(seat).position());
            }
        }
        verified
    }
}

fn is_garbage(bytes: &[u8]) -> bool {
    matches!(messages::decode(bytes), Some(ToClient::Garbage(_)))
}

fn due(
    queue: &mut VecDeque<(Micros, LinkId, Packet)>,
    now: Micros,
) -> Option<(Micros, LinkId, Packet)> {
    if queue.front()?.0 <= now { queue.pop_front() } else { None }
}
