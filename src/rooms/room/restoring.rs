//! Puts a room back as its owner's page last saw it, after the server has forgotten it.

use super::roster::{MOST_RECORDS, Roster, checked_name};
use crate::blocks::MOST_TEAMS;
use crate::rooms::lobby::{Lobby, Member, MemberId, MemberKind, Role, RoomState, Stage};
use crate::rooms::{Format, HANDICAPS};
use crate::time::{MS, Micros, SECOND};

impl Roster {
    /// What has been won here in the meantime is added. Nothing in `kept` is taken on trust.
    pub(super) fn restore(&mut self, Lobby { state, mut members }: Lobby, now: Micros) {
        if self.is_restored || state.opened == self.lobby.state.opened {
            return;
        }
        self.is_restored = true;
        self.ask_again();
        self.restore_state(state, now);
        members.truncate(MOST_RECORDS);
        members.sort_by_key(|it| it.turn);
        let mut matched = Vec::new();
        for kept in members.into_iter().filter(|it| it.kind != MemberKind::Projector) {
            let Ok(name) = checked_name(&kept.name) else { continue };
            let (identity, kind) = (kept.identity, kept.kind);
            let likeness = |it: &&Member| it.identity == identity;
            let is_like = |it: &&Member| {
                let is_other_tab = it.identity.browser == identity.browser
                    && [it.kind, kind] == [MemberKind::Person; 2]
                    && !self.lobby.is_owners_browser(identity);
                likeness(it) || is_other_tab && !matched.contains(&it.id)
            };
            let found = self.lobby.members.iter().filter(is_like).max_by_key(likeness);
            let new = Member { identity, kind, name, ..Member::default() };
            if let Some(id) = found.map(|it| it.id).or_else(|| self.add(new)) {
                matched.push(id);
                self.restore_member(id, &kept);
            }
        }
    }

    fn restore_state(&mut self, kept: RoomState, now: Micros) {
        let state = &mut self.lobby.state;
        let Some(terms) = kept.terms.checked() else { return };
        let passed = (state.opened + now / MS).saturating_sub(kept.opened).saturating_mul(MS);
        state.stage = match (terms.format, kept.stage) {
            (Format::Arena(minutes), Stage::ArenaUntil(end)) if end > passed => {
                Stage::ArenaUntil(now + (end - passed).min(Micros::from(minutes) * 60 * SECOND))
            }
            (_, Stage::Open | Stage::StartsAt(_)) => Stage::Open,
            (Format::Arena(_), _) => Stage::ArenaOver,
            _ => Stage::Open,
        };
        (state.terms, state.is_locked) = (terms, kept.is_locked);
    }

    fn restore_member(&mut self, id: MemberId, kept: &Member) {
        let (turn, has_free_seat) = (self.next_turn(), self.has_free_seat());
        let is_in_arena = matches!(self.lobby.state.stage, Stage::ArenaUntil(_));
        let is_owner = self.lobby.member(id).is_some_and(|it| self.lobby.is_owner(it));
        let Some(member) = self.lobby.member_mut(id) else { return };
        member.role = match kept.role {
            Role::Removed if is_owner => Role::Watches,
            Role::Plays if !has_free_seat => member.role,
            role => role,
        };
        member.is_ready = kept.is_ready && is_in_arena && member.role == Role::Plays;
        member.handicap = if HANDICAPS.contains(&kept.handicap) { kept.handicap } else { 0 };
        (member.turn, member.team) = (turn, kept.team.filter(|&team| team < MOST_TEAMS));
        member.score.add(kept.score);
    }
}
