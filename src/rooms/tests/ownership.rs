//! Whose a room is, through absences and restarts.

use super::*;
use crate::rooms::messages::{self, MOST_BYTES, ToRoom, VERSION};

/// Each would change the room that `with_something_to_order` makes.
fn every_order() -> [Order; 12] {
    [
        Order::SetTerms(terms(Some(20), 3)),
        Order::SetHandicap(3, 50),
        Order::SetTeam(3, Some(1)),
        Order::Seat(3),
        Order::Bench(3),
        Order::Remove(3),
        Order::Readmit(5),
        Order::Lock(true),
        Order::Start,
        Order::Stop,
        Order::HandOver(3),
        Order::ClearStandings,
    ]
}

/// With standings, someone who has been removed, and a wait for a start.
fn with_something_to_order() -> Network {
    let mut network = Network::calm(5);
    network.order(0, Order::Remove(5));
    network.order(0, Order::SetTerms(terms(None, 1)));
    network.get_ready(0..4);
    network.finish(&[0, 1, 2, 3]);
    network
}

fn has_effect(network: &mut Network, from: usize, order: Order) -> bool {
    network.get_ready([2, 3]);
    network.act(3, MemberAction::Hurry);
    network.run_for(SECOND);
    let before = network.peers[3].lobby().clone();
    network.order(from, order);
    before != *network.peers[3].lobby()
}

#[test]
fn only_the_owner_gives_orders_and_a_stand_in_all_but_two() {
    for order in every_order() {
        let mut network = with_something_to_order();
        assert!(!has_effect(&mut network, 1, order.clone()), "{order:?}");
        assert!(has_effect(&mut network, 0, order.clone()), "{order:?}");

        let mut network = with_something_to_order();
        network.close_tab(0);
        network.run_for(11 * SECOND);
        let is_the_owners = matches!(order, Order::HandOver(_) | Order::ClearStandings);
        assert_eq!(has_effect(&mut network, 1, order.clone()), !is_the_owners, "{order:?}");
    }
}

#[test]
fn a_stand_in_cannot_remove_the_maker_who_has_the_room_back_whenever_they_return() {
    for seconds in [12, 600] {
        let mut network = Network::calm(2);
        let maker = network.peers[0].id();
        network.close_tab(0);
        network.run_for(9 * SECOND);
        assert!(!network.peers[1].client().is_in_charge());
        network.run_for((seconds - 9) * SECOND);
        assert!(network.peers[1].client().is_in_charge());
        network.order(1, Order::Remove(maker));
        network.order(1, Order::Lock(true));
        network.reopen(0);
        network.run_for(SECOND);
        assert!(network.peers[0].is_owner() && !network.peers[1].client().is_in_charge());
    }
}

#[test]
fn a_stand_in_is_a_person_who_is_not_benched_and_has_been_here_longest_without_a_break() {
    let mut network = Network::calm(1);
    for kind in [MemberKind::Bot, MemberKind::Projector] {
        network.add(Visitor { secret: kind as u128, kind, ..Visitor::default() });
    }
    let [benched, flaky, steady, _] = [(); 4].map(|()| {
        network.run_for(SECOND);
        network.add_guest()
    });
    network.run_for(SECOND);
    network.order(0, Order::Bench(network.peers[benched].id()));
    network.cut(flaky, 3 * SECOND);
    network.close_tab(0);
    network.run_for(11 * SECOND);
    let in_charge = network.peers[1..].iter().position(|it| it.client().is_in_charge());
    assert_eq!(in_charge, Some(steady - 1));
}

#[test]
fn a_room_that_is_handed_on_stays_so_through_a_restart_whoever_comes_back_first() {
    for first in [0, 1] {
        let mut network = Network::made_by_first(1, 2, Weather::default());
        network.order(0, Order::HandOver(network.peers[1].id()));
        network.restart(0, true);
        network.cut(1 - first, 3 * SECOND);
        network.run_for(10 * SECOND);
        assert!(network.peers[1].is_owner() && !network.peers[0].client().is_in_charge());
    }
}

#[test]
fn an_empty_room_waits_an_hour_for_an_owner_who_has_not_left_it() {
    for (has_left, minutes) in [(true, 0), (false, 60)] {
        let mut network = Network::calm(1);
        if has_left {
            network.act(0, MemberAction::Leave);
            network.step();
            network.step();
        }
        network.close_tab(0);
        network.run_for(61 * SECOND);
        let is_deserted =
            |later: Micros| network.room.is_deserted(network.now + later * 60 * SECOND);
        assert!(network.room.is_dormant() && is_deserted(minutes));
        assert_eq!(is_deserted(minutes / 2), has_left);
    }
}

#[test]
fn after_a_restart_the_owners_page_puts_back_the_terms_the_standings_the_lock_and_the_removals() {
    let mut network = Network::calm(4);
    network.order(0, Order::Remove(network.peers[3].id()));
    network.order(0, Order::SetHandicap(network.peers[1].id(), -25));
    network.order(0, Order::SetTerms(terms(None, 1)));
    network.get_ready(0..3);
    network.finish(&[0, 1, 2]);
    network.order(0, Order::Bench(network.peers[2].id()));
    network.order(0, Order::Lock(true));
    let facts = |network: &Network| {
        let lobby = network.peers[1].lobby();
        let mut members = Vec::from_iter(
            lobby.members.iter().map(|it| (it.name.clone(), it.role, it.handicap, it.score)),
        );
        members.sort_by(|a, b| a.0.cmp(&b.0));
        (lobby.state.terms.clone(), lobby.state.is_locked, members)
    };
    let before = facts(&network);
    for _ in 0..2 {
        network.restart(2 * SECOND, false);
        network.close_tab(0);
        network.reopen(1);
        network.reopen(3);
        network.run_for(20 * SECOND);
        assert_ne!(facts(&network), before);
        network.reopen(0);
        network.run_for(SECOND);
        network.reload(0);
        network.run_for(SECOND);
        assert_eq!(facts(&network), before);
        assert!(network.peers[0].is_owner());
        assert_eq!(network.peers[3].refusal(), Some(Refusal::Removed));
    }
}

#[test]
fn a_stranger_who_opens_a_forgotten_room_keeps_it_only_if_its_code_was_typed_and_they_have_used_it()
{
    for (is_typed, is_used) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut network = if is_typed {
            Network::calm(1)
        } else {
            Network::made_by_first(1, 1, Weather::default())
        };
        network.close_tab(0);
        network.restart(0, false);
        let stranger = network.add_guest();
        network.run_for(SECOND);
        assert!(network.peers[stranger].is_owner());
        if is_used {
            network.order(stranger, Order::Lock(false));
        }
        network.reopen(0);
        network.run_for(SECOND);
        assert_eq!(network.peers[0].is_owner(), !(is_typed && is_used), "{is_typed} {is_used}");
    }
}

#[test]
fn nobody_takes_a_room_from_its_maker_by_what_they_claim_to_remember() {
    for has_restarted in [false, true] {
        let mut network = Network::made_by_first(1, 2, Weather::default());
        let mut claim = network.peers[0].client().visitor.clone();
        claim.secret = 5;
        claim.known_owner = Some(crate::rooms::identity::Identity::of(5, 0));
        let state = &mut claim.kept.as_mut().unwrap().state;
        (state.opened, state.is_locked) = (1, true);
        if has_restarted {
            network.restart(0, false);
        }
        network.add(claim);
        network.run_for(3 * SECOND);
        assert!(network.peers[0].is_owner() && !network.peers[0].lobby().state.is_locked);
    }
}

#[test]
fn the_fullest_room_fits_in_its_owners_hello() {
    let mut visitor = Network::calm(1).peers[0].client().visitor.clone();
    let kept = visitor.kept.as_mut().unwrap();
    let score = crate::rooms::lobby::Score { played: 9999, won: 9999, lines: 999_999 };
    let mut member = Member {
        id: 99_999,
        name: "😀".repeat(20),
        turn: 999_999,
        score,
        ..kept.members[0].clone()
    };
    (member.identity.browser, member.identity.tab) = (u64::MAX, u32::MAX);
    kept.members = vec![member; 200];
    assert!(messages::encode(&ToRoom::Hello(VERSION, Box::new(visitor))).len() < MOST_BYTES - 2000);
}
