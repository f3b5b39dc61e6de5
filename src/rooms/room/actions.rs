//! What a member can do, and what whoever is in charge can order.

use super::Room;
use super::roster::{Title, checked_name};
use crate::blocks::MOST_TEAMS;
use crate::rooms::lobby::{Member, MemberId, MemberKind, Presence, Role, Score, Stage};
use crate::rooms::messages::{MemberAction, Order, Refusal};
use crate::rooms::{HANDICAPS, standings};
use crate::time::Micros;

impl Room {
    pub(super) fn grant(
        &mut self,
        id: MemberId,
        action: MemberAction,
        now: Micros,
    ) -> Result<(), Refusal> {
        let (has_free_seat, state) = (self.roster.has_free_seat(), &self.roster.lobby.state);
        let (is_in_charge, is_arena_on) = (state.in_charge == Some(id), state.stage.is_arena_on());
        let edition = state.edition;
        let Some((member, notes)) = self.roster.find(id) else { return Ok(()) };
        match action {
            MemberAction::Rename(name) => self.roster.rename(id, &checked_name(&name)?),
            // Only whoever is in charge can have changed the terms, and knows them.
            MemberAction::BeReady(seen) if seen != edition && !is_in_charge => {}
            MemberAction::BeReady(_) if member.table.is_some() && !is_arena_on => {}
            MemberAction::BeReady(_) if member.role == Role::Watches && has_free_seat => {
                if member.kind == MemberKind::Projector {
                    member.kind = MemberKind::Person;
                }
                (member.role, member.is_ready) = (Role::Plays, true);
                self.send_to_back(id);
            }
            MemberAction::BeReady(_) => member.is_ready = member.role == Role::Plays,
            MemberAction::NotReady => member.is_ready = false,
            MemberAction::OnlyWatch if member.role == Role::Plays => {
                (member.role, member.is_ready) = (Role::Watches, false);
            }
            MemberAction::Hurry if member.is_ready => self.begin_wait(now),
            MemberAction::WatchTableOf(other) if member.table.is_none() => self.watch(id, other),
            MemberAction::Look(is_looking) => {
                for link in self.links.iter_mut().filter(|it| it.member == Some(id)) {
                    link.is_looking = is_looking;
                }
            }
            MemberAction::Forfeit => self.forfeit(id, now),
            MemberAction::Leave => {
                notes.has_left = true;
                self.see_out(id, None, now);
            }
            MemberAction::Order(order) if is_in_charge => self.carry_out(id, order, now)?,
            _ => {}
        }
        Ok(())
    }

    fn carry_out(&mut self, id: MemberId, order: Order, now: Micros) -> Result<(), Refusal> {
        let (roster, lobby) = (&self.roster, &self.roster.lobby);
        let is_owner = lobby.member(id).is_some_and(|it| lobby.is_owner(it));
        let (has_free_seat, is_arena_on) =
            (roster.has_free_seat(), lobby.state.stage.is_arena_on());
        if is_owner && roster.title == Title::Unused {
            self.roster.title = Title::Used;
        }
        match order {
            Order::SetHandicap(_, it) if !HANDICAPS.contains(&it) => return Err(Refusal::Nonsense),
            Order::SetTeam(_, Some(MOST_TEAMS..)) => return Err(Refusal::Nonsense),
            // Asking everyone again would empty the arena.
            Order::SetTerms(_) | Order::SetHandicap(..) | Order::SetTeam(..) if is_arena_on => {}
            Order::SetTerms(terms) => {
                self.roster.lobby.state.terms = terms.checked().ok_or(Refusal::Nonsense)?;
                self.roster.lobby.state.stage = Stage::Open;
                self.roster.ask_again();
            }
            Order::SetHandicap(other, handicap) => {
                self.change(other, |it| it.handicap = handicap);
                self.roster.ask_again();
            }
            Order::SetTeam(other, team) => {
                self.change(other, |it| it.team = team);
                self.roster.ask_again();
            }
            Order::Seat(other) => {
                let turn = -self.roster.next_turn();
                self.change(other, |it| {
                    if it.role == Role::Plays || has_free_seat {
                        (it.role, it.turn) = (Role::Plays, turn);
                    }
                });
            }
            Order::Bench(other) => {
                self.change(other, |it| (it.role, it.is_ready) = (Role::Benched, false));
            }
            Order::Remove(other) => self.remove(id, other, now),
            Order::Readmit(other) => self.readmit(other),
            Order::Lock(is_locked) => self.roster.lobby.state.is_locked = is_locked,
            Order::Start if !is_owner && standings::are_cleared_by_start(&self.roster.lobby) => {
                self.begin_wait(now)
            }
            Order::Start => self.start(now),
            Order::Stop => self.stop_clock(now),
            Order::HandOver(other) if is_owner => self.hand_over(other, now),
            Order::ClearStandings if is_owner && !is_arena_on => {
                self.clear_standings();
                self.roster.lobby.state.stage = Stage::Open;
            }
            Order::HandOver(_) | Order::ClearStandings => {}
        }
        Ok(())
    }

    pub(super) fn clear_standings(&mut self) {
        for member in &mut self.roster.lobby.members {
            member.score = Score::default();
        }
    }

    pub(super) fn send_to_back(&mut self, id: MemberId) {
        let turn = self.roster.next_turn();
        self.change(id, |it| it.turn = turn);
    }

    /// Unless they have been removed, or cannot play.
    fn change(&mut self, id: MemberId, change: impl FnOnce(&mut Member)) {
        let can_play =
            |it: &&mut Member| it.role != Role::Removed && it.kind != MemberKind::Projector;
        if let Some(member) = self.roster.lobby.member_mut(id).filter(can_play) {
            change(member);
        }
    }

    /// A stand-in can remove nothing of the owner's, and nobody can shut themselves out.
    fn remove(&mut self, by: MemberId, id: MemberId, now: Micros) {
        let lobby = &mut self.roster.lobby;
        let Some((remover, member)) = lobby.member(by).zip(lobby.member(id)) else { return };
        let is_own_tab = member.kind == MemberKind::Person
            && member.identity.browser == remover.identity.browser;
        let is_protected = lobby.is_owners_browser(member.identity) || is_own_tab;
        if by == id || is_protected && !lobby.is_owner(remover) {
            return;
        }
        if let Some(member) = lobby.member_mut(id) {
            member.role = Role::Removed;
        }
        self.see_banned_out(now);
    }

    pub(super) fn see_banned_out(&mut self, now: Micros) {
        let inside = self.roster.lobby.members.iter().filter(|it| it.presence != Presence::Gone);
        let banned = inside.filter(|it| self.roster.is_banned(it.identity)).map(|it| it.id);
        for id in Vec::from_iter(banned) {
            self.see_out(id, Some(Refusal::Removed), now);
        }
    }

    fn readmit(&mut self, id: MemberId) {
        if let Some(member) = self.roster.lobby.member_mut(id).filter(|it| it.role == Role::Removed)
        {
            member.role = Role::Watches;
        }
    }

    fn hand_over(&mut self, id: MemberId, now: Micros) {
        let is_fit = |it: &&Member| it.kind == MemberKind::Person && it.is_here();
        if let Some(heir) = self.roster.lobby.member(id).filter(is_fit) {
            self.roster.lobby.state.owner = Some(heir.identity);
            // Or the heir's page could put back a room that was theirs long ago.
            (self.roster.title, self.roster.is_restored) = (Title::Proved, true);
            self.roster.choose_who_is_in_charge(now);
        }
    }
}
