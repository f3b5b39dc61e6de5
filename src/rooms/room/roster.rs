//! Who is in a room, and who is in charge of it. `admission` lets them in, and `actions` has what
//! they can do.

use std::collections::{BTreeMap, BTreeSet};

use crate::blocks::LONGEST_NAME;
use crate::rooms::lobby::{
    Lobby, Member, MemberId, MemberKind, Presence, Role, RoomState, TableId,
};
use crate::rooms::messages::{EndedMatch, Refusal};
use crate::text::as_players_name;
use crate::time::{Micros, SECOND};

const MOST_PLAYERS: usize = 64;
/// With those who have gone.
pub(super) const MOST_RECORDS: usize = 200;
/// After this, nobody waits for a member who is away, and someone stands in for the owner.
const PATIENCE: Micros = 10 * SECOND;
const SEAT_HELD: Micros = 60 * SECOND;
/// An empty room waits so long for an owner who has not left it, and is perhaps sending its link.
const ROOM_HELD: Micros = 3600 * SECOND;

/// How firmly the owner holds the room, against someone who remembers it from before.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Title {
    /// They came first.
    #[default]
    Unused,
    /// They have given an order, or put the room back.
    Used,
    /// The room's code is theirs, or they have been handed it.
    Proved,
}

/// What only the room knows of a member.
#[derive(Default)]
pub(super) struct Notes {
    /// When they came, or while they are not here, when they were last heard.
    pub(super) since: Micros,
    /// They have gone by their own choice.
    pub(super) has_left: bool,
    /// The table of their last match, and when that ended.
    pub(super) last_match: Option<(TableId, Micros)>,
    pub(super) last_rival: Option<MemberId>,
    /// With when it ended. It goes once they have shown that they heard that.
    pub(super) unconfirmed: Option<(Micros, EndedMatch)>,
}

#[derive(Default)]
pub(super) struct Roster {
    pub(super) lobby: Lobby,
    pub(super) title: Title,
    pub(super) is_restored: bool,
    notes: BTreeMap<MemberId, Notes>,
    last_id: MemberId,
    last_turn: i64,
}

impl Roster {
    pub(super) fn new(date: u64) -> Self {
        let state = RoomState { opened: date, ..RoomState::default() };
        Self { lobby: Lobby { state, members: Vec::new() }, ..Self::default() }
    }

    pub(super) fn notes(&self, id: MemberId) -> Option<&Notes> {
        self.notes.get(&id)
    }

    pub(super) fn find(&mut self, id: MemberId) -> Option<(&mut Member, &mut Notes)> {
        self.lobby.member_mut(id).zip(self.notes.get_mut(&id))
    }

    pub(super) fn holds_a_seat(&self) -> bool {
        self.lobby.members.iter().any(|it| it.presence != Presence::Gone)
    }

    pub(super) fn awaits_owner(&self, now: Micros) -> bool {
        let notes = self.owner().and_then(|owner| self.notes(owner.id));
        notes.is_some_and(|it| !it.has_left && now - it.since < ROOM_HELD)
    }

    pub(super) fn has_free_seat(&self) -> bool {
        let is_seated = |it: &&Member| it.role == Role::Plays && it.presence != Presence::Gone;
        self.lobby.members.iter().filter(is_seated).count() < MOST_PLAYERS
    }

    /// One behind all others. Its negative is before them all.
    pub(super) fn next_turn(&mut self) -> i64 {
        self.last_turn += 1;
        self.last_turn
    }

    /// They are gone until they are marked as here. `None` if there is no record to make room.
    pub(super) fn add(&mut self, member: Member) -> Option<MemberId> {
        if self.lobby.members.len() >= MOST_RECORDS {
            let gone = self.lobby.members.iter().filter(|it| it.presence == Presence::Gone);
            let others = gone.filter(|it| !self.lobby.is_owner(it));
            self.forget(others.min_by_key(|it| (it.role == Role::Removed, it.score.played))?.id);
        }
        self.last_id += 1;
        let (id, turn) = (self.last_id, self.next_turn());
        self.lobby.members.push(Member { id, turn, ..member });
        self.notes.insert(id, Notes::default());
        Some(id)
    }

    pub(super) fn mark_here(&mut self, id: MemberId, now: Micros) {
        if let Some((member, notes)) = self.find(id).filter(|it| !it.0.is_here()) {
            (member.presence, notes.since, notes.has_left) = (Presence::Here, now, false);
        }
    }

    pub(super) fn mark_lost(&mut self, id: MemberId, since: Micros) {
        if let Some((member, notes)) = self.find(id).filter(|it| it.0.is_here()) {
            (member.presence, notes.since) = (Presence::Lost, since);
        }
    }

    /// A person is remembered, so that a lock does not keep them out.
    pub(super) fn mark_gone(&mut self, id: MemberId) {
        let Some(member) = self.lobby.member_mut(id) else { return };
        (member.presence, member.is_ready, member.table) = (Presence::Gone, false, None);
        let is_of_note = member.score.played > 0 || member.role == Role::Removed;
        if member.kind != MemberKind::Person && !is_of_note {
            self.forget(id);
        }
    }

    /// A name that another member has gets a number, so that nobody passes for someone else.
    pub(super) fn rename(&mut self, id: MemberId, wanted: &str) {
        let is_of_note = |it: &&Member| it.presence != Presence::Gone || it.score.played > 0;
        let others = self.lobby.members.iter().filter(|it| it.id != id).filter(is_of_note);
        let taken = BTreeSet::from_iter(others.map(|it| it.name.as_str()));
        let numbered = (2..).map(|number| {
            let mark = format!(" ({number})");
            as_players_name(wanted, LONGEST_NAME - mark.len()) + &mark
        });
        let name =
            [wanted.to_owned()].into_iter().chain(numbered).find(|it| !taken.contains(&**it));
        if let Some((member, name)) = self.lobby.member_mut(id).zip(name) {
            member.name = name;
        }
    }

    /// Gives those whose seats are held no longer.
    pub(super) fn tidy(&mut self, now: Micros) -> Vec<MemberId> {
        let mut overdue = Vec::new();
        for (member, notes) in self.lobby.members.iter_mut().zip(self.notes.values()) {
            match (member.presence, now - notes.since) {
                (Presence::Lost, PATIENCE..) => {
                    (member.presence, member.is_ready) = (Presence::Away, false);
                }
                (Presence::Away, SEAT_HELD..) => overdue.push(member.id),
                _ => {}
            }
        }
        self.choose_who_is_in_charge(now);
        overdue
    }

    /// A stand-in stays while they are here. A new one is a person: from the owner's browser if
    /// there is one, not benched if it can be helped, and the longest here without a break.
    pub(super) fn choose_who_is_in_charge(&mut self, now: Micros) {
        let lobby = &self.lobby;
        let is_about = |it: &&Member| it.presence <= Presence::Lost;
        let present = self.owner().filter(is_about);
        let present = present.or(lobby.state.in_charge.and_then(|id| lobby.member(id)));
        // After a restart, the owner may be a moment behind the others.
        let is_expected = self.owner().is_none() && now < PATIENCE;
        let is_fit = |it: &&Member| it.is_here() && it.kind == MemberKind::Person && !is_expected;
        let unfitness = |it: &&Member| {
            let since = self.notes(it.id).map(|notes| notes.since);
            (!lobby.is_owners_browser(it.identity), it.role == Role::Benched, since)
        };
        let fittest = || lobby.members.iter().filter(is_fit).min_by_key(unfitness);
        self.lobby.state.in_charge = present.filter(is_about).or_else(fittest).map(|it| it.id);
    }

    /// Whoever was ready had agreed to something else.
    pub(super) fn ask_again(&mut self) {
        self.lobby.state.edition = self.lobby.state.edition.wrapping_add(1);
        for member in &mut self.lobby.members {
            member.is_ready = false;
        }
    }

    fn owner(&self) -> Option<&Member> {
        self.lobby.members.iter().find(|it| self.lobby.is_owner(it))
    }

    fn forget(&mut self, id: MemberId) {
        self.lobby.members.retain(|it| it.id != id);
        self.notes.remove(&id);
    }
}

pub(super) fn checked_name(name: &str) -> Result<String, Refusal> {
    let is_short = name.chars().count() <= LONGEST_NAME;
    is_short.then(|| as_players_name(name, LONGEST_NAME)).ok_or(Refusal::LongName)
}
