//! Tabs in a real room, whose sockets a test carries.

use super::{Browser, Tab};
use crate::app::screens::room::{LobbyMessage, Message as Heard, Room};
use crate::rooms::messages::{self, ToClient};
use crate::rooms::{self, LinkId, Output, Request};
use crate::time;

const STEP_MS: u32 = 20;

/// Each tab is in a browser of its own.
pub(crate) struct Party {
    room: rooms::Room,
    pub(crate) tabs: Vec<Tab>,
    /// By tab.
    links: Vec<Option<LinkId>>,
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
        }
        party
    }

    /// Its matches follow from the seed.
    pub(crate) fn empty(seed: u32) -> Self {
        let room = rooms::Room::new(seed, 1_893_456_000_000 + u64::from(seed));
        Self { room, tabs: Vec::new(), links: Vec::new(), last_link: 0, ms: 0 }
    }

    /// One that has the room open.
    pub(crate) fn add(&mut self, tab: Tab) {
        self.tabs.push(tab);
        self.links.push(None);
        self.wait(200);
    }

    /// With the first two in the first round of a match of one.
    pub(crate) fn playing(count: u32) -> Self {
        Self::of(count).begin_match()
    }

    pub(crate) fn begin_match(self) -> Self {
        self.begin_match_of(1)
    }

    pub(crate) fn begin_match_of(mut self, rounds: u32) -> Self {
        self.tell(0, LobbyMessage::ChooseRounds(rounds));
        for watcher in 2..self.tabs.len() {
            self.tell(watcher, LobbyMessage::Watch);
        }
        for player in 0..2 {
            self.tell(player, LobbyMessage::Ready);
        }
        self.wait_until(|tabs| tabs.iter().all(|tab| tab.phase() == "playing"));
        self
    }

    pub(crate) fn tell(&mut self, tab: usize, message: LobbyMessage) {
        self.tabs[tab].tell::<Room>(Heard::Lobby(message));
        self.wait(STEP_MS);
    }

    pub(crate) fn wait(&mut self, ms: u32) {
        for _ in 0..ms / STEP_MS {
            self.ms += STEP_MS;
            for tab in &mut self.tabs {
                tab.wait(STEP_MS);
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
        if let Some(link) = self.links[tab].take() {
            self.room.drop_link(link, None, time::from_ms(self.ms.into()));
        }
    }

    /// Says whether there was anything to carry.
    fn carry(&mut self) -> bool {
        let (now, mut was_busy) = (time::from_ms(self.ms.into()), false);
        for tab in 0..self.tabs.len() {
            for request in std::mem::take(&mut self.tabs[tab].socket_requests) {
                was_busy = true;
                match (request, self.links[tab]) {
                    (Request::Open, _) => {
                        self.last_link += 1;
                        self.links[tab] = Some(self.last_link);
                        self.room.open_link(self.last_link, None, now);
                        self.tabs[tab].tell::<Room>(Heard::SocketOpened);
                    }
                    (Request::Send(bytes), Some(link)) => self.room.hear(link, &bytes, now),
                    (Request::Send(_), None) => {}
                    (Request::Close, _) => self.hang_up(tab),
                }
            }
        }
        while let Some(output) = self.room.next_output() {
            was_busy = true;
            for (tab, link) in self.tabs.iter_mut().zip(&mut self.links) {
                match &output {
                    Output::Send(links, bytes) if link.is_some_and(|it| links.contains(&it)) => {
                        tab.tell::<Room>(Heard::SocketHeard(bytes.clone()))
                    }
                    Output::Drop(dropped, why) if link.take_if(|it| it == dropped).is_some() => {
                        if let Some(refusal) = *why {
                            let bytes = messages::encode(&ToClient::Refused(refusal));
                            tab.tell::<Room>(Heard::SocketHeard(bytes));
                        }
                        tab.tell::<Room>(Heard::SocketClosed)
                    }
                    _ => {}
                }
            }
        }
        was_busy
    }
}
