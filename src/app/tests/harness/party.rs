//! Tabs in a real room, whose sockets a test carries.

use std::collections::BTreeMap;

use super::{Browser, Tab};
use crate::app::screens::forfeit::{Confirm, Forfeit};
use crate::app::screens::room::{LobbyMessage, Message as Heard, Room};
use crate::rooms::messages::{self, MemberAction, ToClient};
use crate::rooms::{self, LinkId, Output, Request, SocketEvent};
use crate::time;

const STEP_MS: u32 = 20;

/// Each tab is in a browser of its own, unless it is added.
pub(crate) struct Party {
    room: rooms::Room,
    pub(crate) tabs: Vec<Tab>,
    /// By tab, and by the bot that the socket is for.
    links: BTreeMap<(usize, Option<u32>), LinkId>,
    /// The tabs whose messages are lost, both ways.
    pub(crate) cut_off: Vec<usize>,
    last_link: LinkId,
    ms: u32,
}

impl Party {
    /// The first is the owner.
    pub(crate) fn of(count: u32) -> Self {
        let mut party = Self::empty(1);
        for number in 0..count {
            let browser = Browser::with_values(&[("name", &format!("Player {number}"))]);
            // The dice give each its secret.
            browser.profile().rigged_seed = Some(number + 1);
            browser.profile().ms = party.ms.into();
            party.add(browser.open("room=Club"));
            browser.profile().rigged_seed = None;
        }
        party
    }

    /// Its matches follow from the seed.
    pub(crate) fn empty(seed: u32) -> Self {
        let room = rooms::Room::new("club", seed, 1_893_456_000_000 + u64::from(seed));
        let (tabs, links, cut_off) = Default::default();
        Self { room, tabs, links, cut_off, last_link: 0, ms: 0 }
    }

    /// One that has the room open.
    pub(crate) fn add(&mut self, tab: Tab) {
        self.tabs.push(tab);
        self.wait(200);
    }

    /// With the first two in the first round of a match of one.
    pub(crate) fn playing(count: u32) -> Self {
        Self::of(count).begin_match()
    }

    pub(crate) fn begin_match(self) -> Self {
        self.begin_match_of(1)
    }

    pub(crate) fn begin_match_of(self, rounds: u32) -> Self {
        self.begin_between(2, rounds)
    }

    pub(crate) fn begin_match_of_all(self, rounds: u32) -> Self {
        let players = self.tabs.len();
        self.begin_between(players, rounds)
    }

    fn begin_between(mut self, players: usize, rounds: u32) -> Self {
        self.tell(0, LobbyMessage::ChooseRounds(rounds));
        self.wait(200);
        for watcher in players..self.tabs.len() {
            self.tell(watcher, LobbyMessage::Act(MemberAction::OnlyWatch));
        }
        for player in 0..players {
            self.tell(player, LobbyMessage::Ready);
        }
        self.wait_until(|tabs| tabs.iter().all(|tab| tab.phase() == "playing"));
        self
    }

    pub(crate) fn tell(&mut self, tab: usize, message: LobbyMessage) {
        self.tabs[tab].tell::<Room>(Heard::Lobby(message));
        self.wait(STEP_MS);
    }

    /// Even if it costs a match.
    pub(crate) fn leave(&mut self, tab: usize) {
        self.tell(tab, LobbyMessage::Leave);
        self.tabs[tab].tell::<Forfeit>(Confirm);
        self.wait(2 * STEP_MS);
    }

    /// The server forgets the room, and says nothing.
    pub(crate) fn restart_server(&mut self) {
        for link in Vec::from_iter(self.links.values().copied()) {
            self.deliver(link, SocketEvent::Closed);
        }
        self.links.clear();
        self.room = rooms::Room::new("club", self.ms, 1_893_457_000_000 + u64::from(self.ms));
    }

    pub(crate) fn wait(&mut self, ms: u32) {
        for _ in 0..ms / STEP_MS {
            self.ms += STEP_MS;
            // Two tabs of one browser share its clock.
            let ends = Vec::from_iter(self.tabs.iter().map(|tab| tab.now() + f64::from(STEP_MS)));
            for (tab, end) in self.tabs.iter_mut().zip(ends) {
                tab.wait((end - tab.now()) as u32);
            }
            self.room.wake(time::from_ms(self.ms.into()));
            while self.carry() {}
        }
    }

    pub(crate) fn wait_until(&mut self, is_so: fn(&[Tab]) -> bool) {
        let deadline = self.ms + 30_000;
        while !is_so(&self.tabs) {
            assert!(self.ms < deadline, "it never came to be");
            self.wait(STEP_MS);
        }
    }

    pub(crate) fn top_out(&mut self, tab: usize) {
        while self.tabs[tab].phase() == "playing" {
            self.tabs[tab].press("Space");
            self.wait(100);
        }
    }

    pub(crate) fn reload(&mut self, tab: usize) {
        self.hang_up(tab);
        let reloaded = self.tabs.remove(tab).reload();
        self.tabs.insert(tab, reloaded);
    }

    pub(crate) fn hang_up(&mut self, tab: usize) {
        for socket in Vec::from_iter(self.links.keys().copied().filter(|it| it.0 == tab)) {
            self.close(socket);
        }
    }

    fn close(&mut self, socket: (usize, Option<u32>)) {
        if let Some(link) = self.links.remove(&socket) {
            self.room.drop_link(link, None, time::from_ms(self.ms.into()));
        }
    }

    fn deliver(&mut self, link: LinkId, event: SocketEvent) {
        let socket = self.links.iter().find(|it| *it.1 == link && !self.cut_off.contains(&it.0.0));
        if let Some((&(tab, bot), _)) = socket {
            self.tabs[tab].tell::<Room>(Heard::Socket(bot, event));
        }
    }

    /// Says whether there was anything to carry.
    fn carry(&mut self) -> bool {
        let (now, mut was_busy) = (time::from_ms(self.ms.into()), false);
        for tab in 0..self.tabs.len() {
            for (bot, request) in std::mem::take(&mut self.tabs[tab].socket_requests) {
                was_busy = true;
                match (request, self.links.get(&(tab, bot))) {
                    (Request::Open, _) if self.cut_off.contains(&tab) => {
                        self.tabs[tab].tell::<Room>(Heard::Socket(bot, SocketEvent::Closed));
                    }
                    _ if self.cut_off.contains(&tab) => {}
                    (Request::Open, _) => {
                        self.last_link += 1;
                        self.links.insert((tab, bot), self.last_link);
                        self.room.open_link(self.last_link, None, now);
                        self.deliver(self.last_link, SocketEvent::Opened);
                    }
                    (Request::Send(bytes), Some(&link)) => self.room.hear(link, &bytes, now),
                    (Request::Send(_), None) => {}
                    (Request::Close, _) => self.close((tab, bot)),
                }
            }
        }
        while let Some(output) = self.room.next_output() {
            was_busy = true;
            match output {
                Output::Send(link, frame) => self.deliver(link, SocketEvent::Heard(frame)),
                Output::Drop(link, why) => {
                    if let Some(refusal) = why {
                        self.deliver(
                            link,
                            SocketEvent::Heard(messages::encode(&ToClient::Refused(refusal))),
                        );
                    }
                    self.deliver(link, SocketEvent::Closed);
                    self.links.retain(|_, other| *other != link);
                }
            }
        }
        was_busy
    }
}
