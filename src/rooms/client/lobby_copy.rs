//! The lobby as a client shows it: as it was told, and with the orders that are still on their way.

use std::collections::VecDeque;

use crate::rooms::lobby::{Lobby, LobbyChange};
use crate::rooms::messages::{MemberAction, Order};

pub(super) struct LobbyCopy {
    pub(super) told: Lobby,
    /// So that a list that has just been changed does not jump back on a slow line.
    pub(super) shown: Lobby,
    /// Of this connection.
    unanswered: VecDeque<MemberAction>,
    answered: u32,
}

impl LobbyCopy {
    pub(super) fn new(told: Lobby) -> Self {
        Self { shown: told.clone(), told, unanswered: VecDeque::new(), answered: 0 }
    }

    pub(super) fn foresee(&mut self, action: &MemberAction) {
        show(action, &mut self.shown);
        self.unanswered.push_back(action.clone());
    }

    pub(super) fn hear(&mut self, change: LobbyChange, answered: u32) {
        let count = answered.wrapping_sub(std::mem::replace(&mut self.answered, answered)) as usize;
        self.unanswered.drain(..count.min(self.unanswered.len()));
        self.told.apply(change);
        self.shown.clone_from(&self.told);
        for action in &self.unanswered {
            show(action, &mut self.shown);
        }
    }
}

/// Only what has a field of its own on the page.
fn show(action: &MemberAction, lobby: &mut Lobby) {
    let MemberAction::Order(order) = action else { return };
    match *order {
        Order::SetTerms(ref terms) => lobby.state.terms = terms.clone(),
        Order::Lock(is_locked) => lobby.state.is_locked = is_locked,
        Order::SetHandicap(id, handicap) => {
            if let Some(member) = lobby.member_mut(id) {
                member.handicap = handicap;
            }
        }
        Order::SetTeam(id, team) => {
            if let Some(member) = lobby.member_mut(id) {
                member.team = team;
            }
        }
        _ => {}
    }
}
