//! Who is in a room, and what its owner decides.

use super::*;
use crate::rooms::messages::Lobby;

fn lobby(network: &Network, index: usize) -> &Lobby {
    network.peers[index].guest.client.lobby.as_ref().unwrap()
}

#[test]
fn eight_play_and_the_rest_watch_until_the_room_is_full() {
    let mut network = Network::calm(40);
    let plays: Vec<_> = lobby(&network, 0).members.iter().map(|it| it.is_player).collect();
    assert_eq!(plays, [vec![true; 8], vec![false; 32]].concat());
    let late = network.add_guest();
    network.act(3, MemberAction::Play(false));
    network.run_for(SECOND);
    network.act(20, MemberAction::Play(true));
    network.act(21, MemberAction::Play(true));
    network.run_for(SECOND);
    assert_eq!(network.peers[late].refusal(), Some(Refusal::RoomFull));
    assert_eq!(
        [3, 20, 21].map(|it| lobby(&network, 0).members[it].is_player),
        [false, true, false]
    );
}

#[test]
fn new_terms_ask_everyone_again_and_a_rematch_counts_on() {
    let mut network = Network::calm(2);
    network.act(1, MemberAction::BeReady(true));
    network.run_for(SECOND);
    network.act(0, MemberAction::SetTerms(terms(Some(20), 1)));
    network.act(0, MemberAction::BeReady(true));
    network.run_for(5 * SECOND);
    assert!(network.peers[1].guest.client.game.is_none());
    let replays = [0, 1].map(|_| {
        network.begin(terms(None, 1));
        network.finish(&[0, 1]).spec().options.seed
    });
    network.run_for(SECOND);
    assert_ne!(replays[0], replays[1]);
    assert_eq!(lobby(&network, 1).members.iter().map(|it| it.matches_won).sum::<u32>(), 2);
}

#[test]
fn a_name_is_safe_to_show_and_never_blank() {
    let mut network = Network::calm(2);
    for (sent, shown) in [("\u{1b}[2Ja\u{202e}b", "[2Jab"), ("\u{3164}", "?")] {
        network.act(1, MemberAction::Rename(sent.to_owned()));
        network.run_for(400 * MS);
        assert_eq!(lobby(&network, 0).members[1].name, shown);
    }
}

#[test]
fn on_a_slow_line_the_owner_keeps_seeing_what_they_have_just_set() {
    let mut network = Network::new(1, 2, Weather { delay: 400 * MS, drift: 0 });
    let wanted = terms(Some(100), 1);
    // The lobby that tells of this is still on its way when the owner acts.
    network.act(1, MemberAction::Rename("Other".to_owned()));
    network.run_for(400 * MS);
    network.act(0, MemberAction::SetTerms(wanted.clone()));
    network.act(0, MemberAction::SetHandicap(network.peers[1].id(), 50));
    for _ in 0..40 {
        let shown = lobby(&network, 0);
        assert_eq!((&shown.terms, shown.members[1].handicap), (&wanted, 50));
        network.run_for(25 * MS);
    }
    assert_eq!(lobby(&network, 0), lobby(&network, 1));
}

#[test]
fn terms_that_cannot_be_played_are_refused() {
    let unreadable = Terms { rules: "standard_width-99".to_owned(), ..Terms::default() };
    for terms in [unreadable, terms(Some(0), 1), terms(None, 0), terms(None, u32::MAX)] {
        let mut network = Network::calm(2);
        network.act(0, MemberAction::SetTerms(terms));
        network.run_for(SECOND);
        assert_eq!(network.peers[0].refusal(), Some(Refusal::Nonsense));
        assert_eq!(lobby(&network, 1).terms, Terms::default());
    }
}

#[test]
fn ownership_passes_on_and_then_the_seat_is_freed_and_the_room_deserted() {
    let mut network = Network::calm(2);
    network.reload(0);
    network.run_for(20 * SECOND);
    assert_eq!(lobby(&network, 1).owner, network.peers[0].id());
    network.reset(0);
    network.peers[0].is_stalled = true;
    network.run_for(11 * SECOND);
    assert_eq!(
        (lobby(&network, 1).owner, lobby(&network, 1).members.len()),
        (network.peers[1].id(), 2)
    );
    network.run_for(50 * SECOND);
    assert_eq!(lobby(&network, 1).members.len(), 1);
    network.peers[1].is_stalled = true;
    network.run_for(70 * SECOND);
    assert!(!network.room.is_deserted());
    network.run_for(10 * SECOND);
    assert!(network.room.is_deserted());
}

#[test]
fn whoever_is_removed_stays_out() {
    let mut network = Network::calm(2);
    network.act(0, MemberAction::Remove(network.peers[1].id()));
    for _ in 0..2 {
        network.run_for(SECOND);
        assert_eq!(
            (network.peers[1].refusal(), lobby(&network, 0).members.len()),
            (Some(Refusal::Removed), 1)
        );
        network.reload(1);
    }
}

#[test]
fn a_handicap_adds_lines_to_a_race_and_garbage_to_a_battle() {
    let handicapped = |race| {
        let mut network = Network::calm(2);
        network.act(0, MemberAction::SetHandicap(network.peers[1].id(), 100));
        network.begin(Terms { rules: "standard".to_owned(), ..terms(race, 1) });
        network
    };
    let network = handicapped(Some(20));
    let lines = Seat::BOTH.map(|seat| network.peers[0].game().board(seat).lines_left());
    assert_eq!(lines, [Some(20), Some(40)]);

    let mut network = handicapped(None);
    network.peers[1].guest.pace = 3600 * SECOND;
    let attack = |it: &Network| it.peers[0].game().contest().stats(Seat::First).attack;
    network.run_until(|it| attack(it) > 0);
    let sent = attack(&network);
    network.peers[0].is_stalled = true;
    network.run_for(SECOND / 4);
    let board = network.peers[1].guest.board.as_ref().unwrap().engine().blocks().unwrap();
    assert_eq!(board.incoming().lines(), 2 * sent);
}

#[test]
fn each_sees_the_others_round_trips_and_who_is_away() {
    let mut network = Network::new(1, 2, Weather { delay: 200 * MS, drift: 0 });
    network.run_for(3 * SECOND);
    let other = network.peers[1].id();
    let delay = |it: &Network| it.peers[0].guest.client.delay_ms(other);
    assert!((200..=450).contains(&delay(&network).unwrap()), "{:?}", delay(&network));
    network.reset(1);
    network.peers[1].is_stalled = true;
    network.run_for(SECOND);
    assert_eq!(delay(&network), None);
}
