//! All that a room's members know of it, apart from the boards: who is there, and who plays next.

use serde::{Deserialize, Serialize};

use super::identity::Identity;
use super::terms::Terms;
use crate::blocks::{Entrant, Seat};
use crate::time::Micros;

pub(crate) type MemberId = u32;
pub(crate) type TableId = u32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lobby {
    pub(crate) state: RoomState,
    /// By id, which is the order in which they came. Those who have gone stay, with their scores.
    pub(crate) members: Vec<Member>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoomState {
    /// In milliseconds since 1970. The room's clock counts from then.
    pub(crate) opened: u64,
    /// `None` while only bots have come.
    pub(crate) owner: Option<Identity>,
    /// The owner, or whoever stands in for them.
    pub(crate) in_charge: Option<MemberId>,
    /// Of the next match.
    pub(crate) terms: Terms,
    /// Counts the changes that everyone must agree to again.
    pub(crate) edition: u32,
    pub(crate) is_locked: bool,
    pub(crate) stage: Stage,
}

/// Times are on the room's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stage {
    #[default]
    Open,
    /// Those who are ready then begin without the rest.
    StartsAt(Micros),
    ArenaUntil(Micros),
    /// Nobody is paired any more. Matches that are still on then are broken off.
    LastMatchesUntil(Micros),
    ArenaOver,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) id: MemberId,
    pub(crate) identity: Identity,
    pub(crate) name: String,
    pub(crate) kind: MemberKind,
    pub(crate) role: Role,
    pub(crate) presence: Presence,
    /// In an arena, it holds from match to match.
    pub(crate) is_ready: bool,
    /// The one that they are playing at.
    pub(crate) table: Option<TableId>,
    /// The lowest play first.
    pub(crate) turn: i64,
    pub(crate) handicap: i16,
    /// With `None`, they join the smallest.
    pub(crate) team: Option<u8>,
    pub(crate) score: Score,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum MemberKind {
    #[default]
    Person,
    Bot,
    /// A tab that was opened only to show the room.
    Projector,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Role {
    Plays,
    #[default]
    Watches,
    /// They watch until they are seated again.
    Benched,
    Removed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) enum Presence {
    Here,
    /// Their connection has only just failed, and they are waited for.
    Lost,
    /// Their seat is held.
    Away,
    #[default]
    Gone,
}

/// Over the matches that were played to their end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub(crate) played: u32,
    pub(crate) won: u32,
    pub(crate) lines: u32,
}

/// What turns one lobby into another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LobbyChange {
    state: Option<RoomState>,
    members: Vec<Member>,
    forgotten: Vec<MemberId>,
}

impl Stage {
    pub(crate) fn is_arena_on(self) -> bool {
        matches!(self, Self::ArenaUntil(_) | Self::LastMatchesUntil(_))
    }

    /// When it ends by itself.
    pub(crate) fn due(self) -> Option<Micros> {
        match self {
            Self::StartsAt(due) | Self::ArenaUntil(due) | Self::LastMatchesUntil(due) => Some(due),
            Self::Open | Self::ArenaOver => None,
        }
    }
}

impl Member {
    pub(crate) fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    pub(crate) fn is_here_and_ready(&self) -> bool {
        self.is_ready && self.is_here()
    }

    pub(crate) fn entrant(&self, team: Option<u8>) -> Entrant {
        let is_bot = self.kind == MemberKind::Bot;
        Entrant { name: self.name.clone(), handicap: self.handicap, team, is_bot }
    }
}

impl Score {
    pub(super) fn add(&mut self, more: Self) {
        self.played = self.played.saturating_add(more.played);
        self.won = self.won.saturating_add(more.won);
        self.lines = self.lines.saturating_add(more.lines);
    }
}

impl Lobby {
    pub(crate) fn member(&self, id: MemberId) -> Option<&Member> {
        Some(&self.members[self.index_of(id).ok()?])
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        let index = self.index_of(id).ok()?;
        Some(&mut self.members[index])
    }

    pub(crate) fn is_owner(&self, member: &Member) -> bool {
        self.state.owner == Some(member.identity)
    }

    pub(crate) fn is_owners_browser(&self, identity: Identity) -> bool {
        self.state.owner.is_some_and(|owner| owner.browser == identity.browser)
    }

    /// Whether that member's page would put the room back, if the server forgot it.
    pub(super) fn is_kept_by(&self, member: &Member) -> bool {
        member.kind != MemberKind::Bot && self.is_owners_browser(member.identity)
    }

    pub(crate) fn has_match_on(&self) -> bool {
        self.members.iter().any(|it| it.table.is_some())
    }

    /// Those who want to play and are waited for, in the order of their turns.
    pub(crate) fn line(&self) -> Vec<&Member> {
        let waits = |it: &&Member| it.role == Role::Plays && it.presence <= Presence::Lost;
        let mut line = Vec::from_iter(self.members.iter().filter(waits));
        line.sort_by_key(|it| it.turn);
        line
    }

    /// Those whose turn is next. In an arena it is everyone's.
    pub(crate) fn seated(&self) -> Vec<&Member> {
        self.first_of(self.line())
    }

    /// Those who would play if it began now.
    pub(crate) fn starters(&self) -> Vec<&Member> {
        self.first_of(self.line().into_iter().filter(|it| it.is_here_and_ready()).collect())
    }

    /// Whether those who are ready make a match, and nothing else is being played.
    pub(crate) fn can_start(&self) -> bool {
        let teams = self.teams_of(&self.starters());
        let has_rivals = teams.windows(2).any(|pair| pair[0].is_none() || pair[0] != pair[1]);
        has_rivals && !self.has_match_on() && !self.state.stage.is_arena_on()
    }

    /// Whoever has not been put in a team joins the smallest.
    pub(crate) fn teams_of(&self, players: &[&Member]) -> Vec<Option<u8>> {
        let count = self.state.terms.teams();
        let mut teams = Vec::from_iter(players.iter().map(|it| it.team.filter(|&it| it < count)));
        for index in 0..teams.len() {
            let size = |team: &u8| teams.iter().filter(|&&it| it == Some(*team)).count();
            teams[index] = teams[index].or((0..count).min_by_key(size));
        }
        teams
    }

    /// With `only`, it leaves out all other members. `None` if that leaves nothing.
    pub(super) fn change_to(&self, new: &Self, only: Option<&[MemberId]>) -> Option<LobbyChange> {
        let is_wanted = |member: &&Member| only.is_none_or(|ids| ids.contains(&member.id));
        let changed = new.members.iter().filter(is_wanted);
        let changed = changed.filter(|&it| self.member(it.id) != Some(it));
        let forgotten = self.members.iter().filter(is_wanted).map(|it| it.id);
        let change = LobbyChange {
            state: (self.state != new.state).then(|| new.state.clone()),
            members: changed.cloned().collect(),
            forgotten: forgotten.filter(|&id| new.member(id).is_none()).collect(),
        };
        (change != LobbyChange::default()).then_some(change)
    }

    pub(super) fn apply(&mut self, LobbyChange { state, members, forgotten }: LobbyChange) {
        if let Some(state) = state {
            self.state = state;
        }
        self.members.retain(|it| !forgotten.contains(&it.id));
        for member in members {
            match self.index_of(member.id) {
                Ok(index) => self.members[index] = member,
                Err(index) => self.members.insert(index, member),
            }
        }
    }

    fn index_of(&self, id: MemberId) -> Result<usize, usize> {
        self.members.binary_search_by_key(&id, |it| it.id)
    }

    fn first_of<'a>(&self, mut line: Vec<&'a Member>) -> Vec<&'a Member> {
        if !self.state.terms.is_arena() {
            line.truncate(Seat::ALL.len());
        }
        line
    }
}
