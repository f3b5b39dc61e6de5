//! Who is in a room, who owns it, and what they have agreed on.

use crate::blocks::{Entrant, LONGEST_NAME, Seat};
use crate::rooms::HANDICAPS;
use crate::rooms::messages::{Lobby, Member, MemberAction, MemberId, Refusal, Secret, Terms};
use crate::text::as_players_name;
use crate::time::{Micros, SECOND};

/// Eight players, and those who watch.
const MOST_MEMBERS: usize = 40;
const MOST_BANNED: usize = 100;
/// After this, nobody waits for a member who is away, and another owns the room.
const PATIENCE: Micros = 10 * SECOND;
const SEAT_HELD: Micros = 60 * SECOND;

struct Place {
    member: Member,
    secret: Secret,
    left_at: Option<Micros>,
}

#[derive(Default)]
pub(super) struct Roster {
    places: Vec<Place>,
    owner: MemberId,
    terms: Terms,
    banned: Vec<Secret>,
    last_id: MemberId,
}

impl Place {
    fn is_away_for(&self, time: Micros, now: Micros) -> bool {
        self.left_at.is_some_and(|since| now - since >= time)
    }
}

impl Roster {
    pub(super) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub(super) fn has_seat(&self, secret: Secret) -> bool {
        self.places.iter().any(|it| it.secret == secret)
    }

    pub(super) fn lobby(&self) -> Lobby {
        let members = self.places.iter().map(|place| place.member.clone()).collect();
        Lobby { members, owner: self.owner, terms: self.terms.clone() }
    }

    pub(super) fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Gives the member with this secret, who is new unless they have been here.
    pub(super) fn admit(&mut self, secret: Secret, name: &str) -> Result<MemberId, Refusal> {
        let name = checked(name)?;
        if self.banned.contains(&secret) {
            return Err(Refusal::Removed);
        } else if let Some(place) = self.places.iter_mut().find(|it| it.secret == secret) {
            (place.member.name, place.member.is_present, place.left_at) = (name, true, None);
            return Ok(place.member.id);
        } else if self.places.len() == MOST_MEMBERS {
            return Err(Refusal::RoomFull);
        }
        self.last_id += 1;
        let (id, is_player) = (self.last_id, self.has_free_seat());
        if self.places.is_empty() {
            self.owner = id;
        }
        let member = Member { id, name, is_player, is_present: true, ..Member::default() };
        self.places.push(Place { member, secret, left_at: None });
        Ok(id)
    }

    pub(super) fn mark_away(&mut self, id: MemberId, now: Micros) {
        if let Some(place) = self.place(id) {
            (place.member.is_present, place.member.is_ready) = (false, false);
            place.left_at = Some(now);
        }
    }

    /// Gives the member whom the action takes out of the room, if it does.
    pub(super) fn grant(
        &mut self,
        id: MemberId,
        action: MemberAction,
    ) -> Result<Option<MemberId>, Refusal> {
        let (is_owner, has_free_seat) = (id == self.owner, self.has_free_seat());
        let Some(Place { member, .. }) = self.place(id) else { return Ok(None) };
        match action {
            MemberAction::Rename(name) => member.name = checked(&name)?,
            MemberAction::BeReady(is_ready) => member.is_ready = is_ready && member.is_player,
            MemberAction::Play(true) => member.is_player |= has_free_seat,
            MemberAction::Play(false) => (member.is_player, member.is_ready) = (false, false),
            MemberAction::Leave => return Ok(self.take_out(id).map(|_| id)),
            _ if !is_owner => return Err(Refusal::NotOwner),
            MemberAction::SetTerms(terms) => {
                self.terms = terms.checked().ok_or(Refusal::Nonsense)?;
                self.ask_again();
            }
            MemberAction::SetHandicap(_, handicap) if !HANDICAPS.contains(&handicap) => {
                return Err(Refusal::Nonsense);
            }
            MemberAction::SetHandicap(other, handicap) => {
                if let Some(Place { member, .. }) = self.place(other) {
                    (member.handicap, member.is_ready) = (handicap, false);
                }
            }
            MemberAction::Remove(other) => {
                let Some(place) = self.take_out(other) else { return Ok(None) };
                self.banned.insert(0, place.secret);
                self.banned.truncate(MOST_BANNED);
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    /// Passes ownership on if need be, and gives the members whose seats it has freed.
    pub(super) fn tidy(&mut self, now: Micros) -> Vec<MemberId> {
        let gone = self.places.extract_if(.., |it| it.is_away_for(SEAT_HELD, now));
        let gone = gone.map(|it| it.member.id).collect();
        if self.place(self.owner).is_none_or(|it| it.is_away_for(PATIENCE, now))
            && let Some(heir) = self.places.iter().find(|it| it.member.is_present)
        {
            self.owner = heir.member.id;
        }
        gone
    }

    /// Those who play the next match, once two or more do and all of them are ready.
    pub(super) fn take_lineup(&mut self, now: Micros) -> Option<(Vec<MemberId>, Vec<Entrant>)> {
        let awaited = |it: &&Place| it.member.is_player && !it.is_away_for(PATIENCE, now);
        let players = || self.places.iter().filter(awaited).map(|it| &it.member);
        if players().count() < 2 || players().any(|it| !it.is_ready) {
            return None;
        }
        let entrant = |it: &Member| Entrant { name: it.name.clone(), handicap: it.handicap };
        let lineup = players().map(|it| (it.id, entrant(it))).unzip();
        self.ask_again();
        Some(lineup)
    }

    pub(super) fn end_match(&mut self, winner: Option<MemberId>) {
        if let Some(place) = winner.and_then(|id| self.place(id)) {
            place.member.matches_won += 1;
        }
    }

    /// Whoever was ready had agreed to something else.
    fn ask_again(&mut self) {
        for place in &mut self.places {
            place.member.is_ready = false;
        }
    }

    fn has_free_seat(&self) -> bool {
        self.places.iter().filter(|it| it.member.is_player).count() < Seat::ALL.len()
    }

    fn place(&mut self, id: MemberId) -> Option<&mut Place> {
        self.places.iter_mut().find(|it| it.member.id == id)
    }

    fn take_out(&mut self, id: MemberId) -> Option<Place> {
        self.places.extract_if(.., |it| it.member.id == id).next()
    }
}

fn checked(name: &str) -> Result<String, Refusal> {
    let is_short = name.chars().count() <= LONGEST_NAME;
    is_short.then(|| as_players_name(name, LONGEST_NAME)).ok_or(Refusal::LongName)
}
