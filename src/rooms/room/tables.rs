//! A room's tables, each with its match, and who hears which.

use super::Room;
use super::link::Link;
use super::referee::Referee;
use super::schedule::REST;
use crate::blocks::Seat;
use crate::formats::history::GameId;
use crate::rooms::lobby::{Member, MemberId, MemberKind, Presence, Role, TableId};
use crate::rooms::messages::{EndedMatch, ToClient, encode};
use crate::rooms::standings;
use crate::time::{MS, Micros};

pub(super) struct Table {
    pub(super) id: TableId,
    pub(super) referee: Referee,
    /// That of the terms which its players agreed to.
    edition: u32,
    /// When its match did.
    ended: Option<Micros>,
}

impl Room {
    pub(super) fn table(&self, id: Option<TableId>) -> Option<&Table> {
        self.tables.iter().find(|it| Some(it.id) == id)
    }

    /// The index of the one that this member is playing at.
    pub(super) fn own_table(&self, member: MemberId) -> Option<usize> {
        let id = self.roster.lobby.member(member)?.table?;
        self.tables.iter().position(|it| it.id == id)
    }

    pub(super) fn open_table(&mut self, ids: &[MemberId], now: Micros) {
        let lobby = &mut self.roster.lobby;
        let members = Vec::from_iter(ids.iter().filter_map(|&id| lobby.member(id)));
        let mut players = Vec::from_iter(lobby.teams_of(&members).into_iter().zip(members));
        // A team's boards are then side by side.
        players.sort_by_key(|&(team, _)| team);
        let (ids, entrants): (Vec<_>, _) =
            players.into_iter().map(|(team, it)| (it.id, it.entrant(team))).unzip();
        let seed = self.random.below(u32::MAX as usize) as u32;
        // Games with one date are taken for copies of each other.
        self.last_date = (self.last_date + 1).max(lobby.state.opened + now / MS);
        let game = GameId { date: self.last_date, salt: seed % GameId::SALTS };
        let spec = lobby.state.terms.spec(seed, entrants);
        let Some(referee) = spec.and_then(|it| Referee::new(game, it, &ids, now)) else { return };
        let id = self.tables.last().map_or(1, |latest| latest.id + 1);
        for member in lobby.members.iter_mut().filter(|it| ids.contains(&it.id)) {
            member.table = Some(id);
        }
        self.tables.push(Table { id, referee, edition: lobby.state.edition, ended: None });
        self.lead_links_to_tables(now);
    }

    pub(super) fn run_tables(&mut self, now: Micros) {
        for index in 0..self.tables.len() {
            self.tables[index].referee.wake(now);
            self.announce(index, now);
        }
    }

    pub(super) fn forfeit(&mut self, id: MemberId, now: Micros) {
        let Some(index) = self.own_table(id) else { return };
        self.tables[index].referee.forfeit(id, now);
        self.announce(index, now);
        if let Some(member) = self.roster.lobby.member_mut(id) {
            (member.table, member.is_ready) = (None, false);
        }
    }

    pub(super) fn break_off_all(&mut self, now: Micros) {
        for index in 0..self.tables.len() {
            self.tables[index].referee.end();
            self.announce(index, now);
        }
    }

    /// Passes on what that table's referee has said.
    pub(super) fn announce(&mut self, index: usize, now: Micros) {
        let Table { id, referee, ended, .. } = &mut self.tables[index];
        for (recipient, message) in referee.take_announcements() {
            let bytes = encode(&message);
            let mover = if let ToClient::Played(seat, _) = message { Some(seat) } else { None };
            for link in self.links.iter_mut().filter(|it| it.table == Some(*id)) {
                let is_own = link.member.and_then(|it| referee.seat_of(it)) == mover;
                // Nobody draws these moves as they come.
                if mover.is_some() && (is_own || link.is_bot) {
                    link.send_at_leisure(&bytes, now);
                } else if recipient.is_none() || link.member == recipient {
                    link.send_bytes(&bytes);
                }
            }
        }
        if referee.is_over() && ended.is_none() {
            *ended = Some(now);
            self.record_result(index, now);
        }
    }

    /// Has a member who is not playing hear the table of another.
    pub(super) fn watch(&mut self, member: MemberId, other: MemberId) {
        let table = self.roster.lobby.member(other).and_then(|it| it.table);
        if let Some(index) = self.links.iter().position(|it| it.member == Some(member)) {
            self.lead_to(index, table);
        }
    }

    pub(super) fn lead_links_to_tables(&mut self, now: Micros) {
        let top = self.top_table();
        for index in 0..self.links.len() {
            let (member, heard) = (self.links[index].member, self.links[index].table);
            let member = member.and_then(|id| self.roster.lobby.member(id));
            self.lead_to(index, member.and_then(|it| self.table_for(it, heard, top, now)));
        }
    }

    /// The match under way whose players stand highest.
    pub(super) fn top_table(&self) -> Option<TableId> {
        let running = || self.tables.iter().filter(|it| it.ended.is_none());
        if running().count() < 2 {
            return running().next().map(|it| it.id);
        }
        let standings = standings::of_room(&self.roster.lobby);
        let places = |table: &&Table| -> u32 {
            standings.iter().filter(|(_, it)| it.table == Some(table.id)).map(|it| it.0).sum()
        };
        running().min_by_key(places).map(|it| it.id)
    }

    /// Whoever watches sees a match to its end, and then the top one. In an arena, someone who waits
    /// for a rival stays with their own last match.
    pub(super) fn table_for(
        &self,
        member: &Member,
        heard: Option<TableId>,
        top: Option<TableId>,
        now: Micros,
    ) -> Option<TableId> {
        let is_arena_on = self.roster.lobby.state.stage.is_arena_on();
        let is_fresh = |it: &Table| it.ended.is_none_or(|ended| is_arena_on && now < ended + REST);
        let own_last = self.roster.notes(member.id)?.last_match.map(|(table, _)| table);
        if member.table.is_some() || member.kind == MemberKind::Bot {
            member.table.or(heard)
        } else if self.table(heard).is_some_and(is_fresh) {
            heard
        } else if is_arena_on && member.is_ready {
            heard.or(own_last)
        } else {
            top.or(heard).or(own_last).or(self.tables.last().map(|it| it.id))
        }
    }

    /// The latest stays, for whoever comes next.
    pub(super) fn clear_tables(&mut self) {
        let (roster, latest) = (&self.roster, self.tables.last().map(|it| it.id));
        let is_last_of = |id: MemberId, table: &Table| {
            let is_inside = roster.lobby.member(id).is_some_and(|it| it.presence != Presence::Gone);
            is_inside
                && roster.notes(id).and_then(|it| it.last_match)
                    == table.ended.map(|it| (table.id, it))
        };
        self.tables.retain(|table| {
            table.ended.is_none()
                || Some(table.id) == latest
                || self.links.iter().any(|it| it.table == Some(table.id))
                || table.referee.members().any(|id| is_last_of(id, table))
        });
    }

    fn lead_to(&mut self, link: usize, table: Option<TableId>) {
        let link = &mut self.links[link];
        let table = self.tables.iter().find(|it| Some(it.id) == table && link.table != table);
        if let Some((table, member)) = table.zip(link.member) {
            link.table = Some(table.id);
            link.send(&ToClient::Table(Box::new(table.referee.snapshot_for(member))));
        }
    }

    fn record_result(&mut self, index: usize, now: Micros) {
        let Table { id: table, referee, edition, .. } = &self.tables[index];
        // The others then begin again without whoever has left.
        let is_still_agreed =
            referee.was_called_off() && *edition == self.roster.lobby.state.edition;
        let replay = referee.replay();
        for (seat, id) in Seat::ALL.into_iter().zip(referee.members()) {
            let Some((member, notes)) = self.roster.find(id) else { continue };
            member.table.take_if(|own| own == table);
            member.score.add(referee.score(seat));
            member.is_ready |= is_still_agreed && member.role == Role::Plays;
            // Or an empty chair would hand out wins for the rest of an arena.
            member.is_ready &= !standings::was_idle(referee.contest(), seat);
            notes.last_match = Some((*table, now));
            let ended = EndedMatch { id: referee.id(), seat, replay: replay.clone() };
            // Whoever forfeited may have gone on to another table.
            let is_elsewhere = |it: &&mut Link| it.member == Some(id) && it.table != Some(*table);
            if let Some(link) = self.links.iter_mut().find(is_elsewhere) {
                link.send(&ToClient::Missed(ended.clone()));
            }
            notes.unconfirmed = Some((now, ended));
        }
    }
}
