//! What becomes of a match that someone leaves.

use super::*;

/// The first guest leads by one round, and the second round is on.
fn with_a_leader(guests: usize) -> Network {
    let mut network = Network::new(1, guests, Weather { delay: 200 * MS, drift: 0 });
    for peer in &mut network.peers[1..] {
        peer.guest.pace = SECOND;
    }
    network.begin(Terms { race: Some(2), ..long_race(3) });
    network.run_until(|it| it.peers[0].game().contest().round() == 1);
    network.run_for(3 * SECOND);
    assert_eq!(network.peers[0].game().contest().score(Seat::First), [1, 0]);
    network
}

#[test]
fn whoever_leaves_or_is_removed_loses_even_from_ahead_and_both_keep_the_same_match() {
    type Going = fn(&mut Network);
    let goings: [(Going, [u32; 2]); 4] = [
        (|it| it.act(1, MemberAction::Leave), [3, 0]),
        (|it| it.order(0, Order::Remove(2)), [3, 0]),
        (|it| it.act(0, MemberAction::Leave), [1, 3]),
        (|it| it.act(0, MemberAction::Forfeit), [1, 3]),
    ];
    for (go, score) in goings {
        let mut network = with_a_leader(2);
        go(&mut network);
        let played = network.finish(&[0, 1]);
        let contest = played.engine().contest().unwrap();
        assert_eq!((contest.score(Seat::First), contest.is_over()), (score, true));
        network.run_for(SECOND);
        let winner = usize::from(score[0] < score[1]);
        let scores = Vec::from_iter(
            network.peers[winner].lobby().members.iter().map(|it| (it.score.played, it.score.won)),
        );
        assert_eq!((scores[winner], scores[1 - winner]), ((1, 1), (1, 0)));
    }
}

#[test]
fn so_they_do_between_two_rounds() {
    let mut network = with_a_leader(2);
    network.run_until(|it| it.peers[0].game().contest().wins(Seat::First) == 2);
    network.act(0, MemberAction::Forfeit);
    assert_eq!(network.finish(&[0, 1]).engine().contest().unwrap().score(Seat::First), [2, 3]);
}

#[test]
fn before_play_has_begun_a_match_is_only_called_off_and_the_others_begin_again() {
    let mut network = Network::calm(3);
    network.begin(long_race(1));
    for (leaver, players) in [(2, vec![0, 1]), (1, vec![])] {
        network.act(leaver, MemberAction::Leave);
        network.run_for(SECOND);
        assert_eq!((network.players(), network.peers[0].game().members.len()), (players, 2));
        assert!(
            network.peers.iter().all(|it| it.guest.kept.is_empty() && it.you().score.played == 0)
        );
    }
}

#[test]
fn of_three_the_other_two_play_on_and_no_round_waits_for_the_one_who_left() {
    let mut network = with_a_leader(3);
    network.act(1, MemberAction::Forfeit);
    let played = network.finish(&[0, 1, 2]);
    let contest = played.engine().contest().unwrap();
    assert_eq!((contest.round(), contest.winner()), (2, Some(Seat::First)));
    assert!(network.peers.iter().all(|it| it.guest.faults.is_empty()));
    let places = crate::rooms::standings::of_match(contest);
    assert_eq!(places, [(1, Seat::First), (2, Seat::Third), (3, Seat::Second)]);
}

#[test]
fn a_closed_tab_has_its_rounds_already_and_gets_the_rest_once_when_it_comes_back() {
    let mut network = with_a_leader(2);
    network.close_tab(1);
    let kept = |it: &Network| it.peers[1].guest.kept.values().next().map(|it| it.session.replay());
    assert_eq!(kept(&network).unwrap().result.score, 1);
    let whole = network.finish(&[0]).replay();
    network.run_for(300 * SECOND);
    for is_handed_out in [true, false] {
        network.reopen(1);
        network.run_for(3 * SECOND);
        assert_eq!(kept(&network), is_handed_out.then(|| whole.clone()));
        network.peers[1].guest.kept.clear();
    }
}
