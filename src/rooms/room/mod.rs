//! The server's side of a room. Its times count from when the room opened.

mod board_checker;
mod link;
mod referee;
mod roster;

use std::collections::VecDeque;

use crate::formats::history::GameId;
use crate::random::{Random, Stream};
use crate::rooms::messages::{
    Lobby, MemberId, Refusal, Secret, ToClient, ToRoom, VERSION, Welcome, encode,
};
use crate::time::{MS, Micros};
pub(crate) use link::LinkId;
use link::{Link, PULSE};
use referee::Referee;
use roster::Roster;

#[derive(Debug, PartialEq)]
pub(crate) enum Output {
    Send(Vec<LinkId>, Vec<u8>),
    /// The room has forgotten the link. Whoever is on it is to be told why, unless they have left.
    Drop(LinkId, Option<Refusal>),
}

pub(crate) struct Room {
    links: Vec<Link>,
    roster: Roster,
    /// Of the match under way, or else the last.
    referee: Option<Referee>,
    /// As it was last sent.
    lobby: Option<Lobby>,
    next_pulse: Micros,
    /// When it opened, in milliseconds since 1970.
    date: u64,
    random: Random,
    outputs: VecDeque<Output>,
}

impl Room {
    /// `wake` is to be called this often.
    pub(crate) const TICK: Micros = 100 * MS;

    pub(crate) fn new(seed: u32, date: u64) -> Self {
        Self {
            links: Vec::new(),
            roster: Roster::default(),
            referee: None,
            lobby: None,
            next_pulse: 0,
            date,
            random: Random::new(seed, Stream::Matches),
            outputs: VecDeque::new(),
        }
    }

    /// Whether nobody is here, or has a seat to come back to.
    pub(crate) fn is_deserted(&self) -> bool {
        self.links.is_empty() && self.roster.is_empty()
    }

    /// Whether nobody is connected, and the room is only held for its owner's return.
    pub(crate) fn is_dormant(&self) -> bool {
        false
    }

    pub(crate) fn next_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// A link that is `over_limit` is refused with that at its `Hello`, unless it has a seat here.
    pub(crate) fn open_link(&mut self, id: LinkId, over_limit: Option<Refusal>, now: Micros) {
        self.links.push(Link::new(id, over_limit, now));
    }

    /// Its member keeps their seat for a while.
    pub(crate) fn drop_link(&mut self, id: LinkId, why: Option<Refusal>, now: Micros) {
        let Some(link) = self.links.extract_if(.., |it| it.id == id).next() else { return };
        if let Some(member) = link.member {
            self.roster.mark_away(member, now);
        }
        self.outputs.push_back(Output::Drop(id, why));
    }

    pub(crate) fn hear(&mut self, id: LinkId, bytes: &[u8], now: Micros) {
        if let Err(refusal) = self.obey(id, bytes, now) {
            self.drop_link(id, Some(refusal), now);
        }
        self.pass_on_announcements();
    }

    pub(crate) fn wake(&mut self, now: Micros) {
        while let Some(silent) = self.links.iter().find(|link| link.is_silent(now)) {
            self.drop_link(silent.id, Some(Refusal::Silent), now);
        }
        for member in self.roster.tidy(now) {
            self.release(member, None, now);
        }
        if let Some(referee) = &mut self.referee {
            referee.wake(now);
        }
        self.pass_on_announcements();
        if self.referee.as_ref().is_none_or(Referee::is_over) {
            self.begin_match(now);
        }
        // Only here, so that however often one member changes it, the others hear little.
        let lobby = self.roster.lobby();
        if self.lobby.as_ref() != Some(&lobby) {
            self.send(None, &ToClient::Lobby(lobby.clone()));
            self.lobby = Some(lobby);
        }
        if now >= self.next_pulse {
            self.next_pulse = now + PULSE;
            let delay = |link: &Link| Some((link.member?, link.delay_ms(now)));
            let delays = self.links.iter().filter_map(delay).collect();
            self.send(None, &ToClient::Pulse { now, delays });
        }
    }

    fn obey(&mut self, id: LinkId, bytes: &[u8], now: Micros) -> Result<(), Refusal> {
        let Some(link) = self.links.iter_mut().find(|it| it.id == id) else { return Ok(()) };
        match (link.read(bytes, now)?, link.member) {
            (ToRoom::Hello { secret, name, .. }, None) => match link.over_limit {
                Some(refusal) if !self.roster.has_seat(secret) => return Err(refusal),
                _ => self.greet(id, secret, &name, now)?,
            },
            (ToRoom::Hello { .. }, Some(_)) | (_, None) => return Err(Refusal::Nonsense),
            (ToRoom::Echo(_), _) => {}
            (ToRoom::Action(action), Some(member)) => {
                if let Some(gone) = self.roster.grant(member, action)? {
                    self.release(gone, (gone != member).then_some(Refusal::Removed), now);
                }
            }
            (ToRoom::Batch(round, batch), Some(member)) => {
                let referee = self.referee.as_mut().ok_or(Refusal::NotSeated)?;
                referee.hear(member, (round, batch), link.heard_until, now)?;
            }
        }
        Ok(())
    }

    fn greet(
        &mut self,
        id: LinkId,
        secret: Secret,
        name: &str,
        now: Micros,
    ) -> Result<(), Refusal> {
        let you = self.roster.admit(secret, name)?;
        for old in self.links.extract_if(.., |it| it.member == Some(you)) {
            self.outputs.push_back(Output::Drop(old.id, Some(Refusal::Replaced)));
        }
        for link in self.links.iter_mut().filter(|it| it.id == id) {
            link.member = Some(you);
        }
        let snapshot = self.referee.as_ref().map(|referee| referee.snapshot_for(you));
        let welcome = Welcome { version: VERSION, you, now, lobby: self.roster.lobby(), snapshot };
        self.send(Some(you), &ToClient::Welcome(Box::new(welcome)));
        // This member has heard a lobby that the others may never hear.
        self.lobby = None;
        Ok(())
    }

    /// For a member who is no longer on the roster.
    fn release(&mut self, member: MemberId, why: Option<Refusal>, now: Micros) {
        if let Some(link) = self.links.iter().find(|it| it.member == Some(member)) {
            self.drop_link(link.id, why, now);
        }
        if let Some(referee) = &mut self.referee {
            referee.release(member, now);
        }
    }

    fn begin_match(&mut self, now: Micros) {
        let Some((members, players)) = self.roster.take_lineup(now) else { return };
        let seed = self.random.below(u32::MAX as usize) as u32;
        let id = GameId { date: self.date + now / MS, salt: seed % GameId::SALTS };
        let spec = self.roster.terms().spec(seed, players);
        let Some(referee) = spec.and_then(|spec| Referee::new(id, spec, &members, now)) else {
            return;
        };
        // Nobody has been sent garbage yet, so one snapshot serves all.
        self.send(None, &ToClient::MatchBegins(Box::new(referee.snapshot_for(members[0]))));
        self.referee = Some(referee);
    }

    fn pass_on_announcements(&mut self) {
        let Some(referee) = &mut self.referee else { return };
        let winner = referee.winner();
        for (member, message) in referee.take_announcements() {
            if message == ToClient::MatchEnds {
                self.roster.end_match(winner);
            }
            self.send(member, &message);
        }
    }

    /// To one member, or with `None` to all.
    fn send(&mut self, member: Option<MemberId>, message: &ToClient) {
        let is_for = |it: &&Link| it.member.is_some() && (member.is_none() || it.member == member);
        let links = self.links.iter().filter(is_for).map(|it| it.id).collect();
        self.outputs.push_back(Output::Send(links, encode(message)));
    }
}
