//! Many tables in one room.

use super::*;
use crate::rooms::standings;

/// Under way, with every guest in it.
fn arena(seed: u32, guests: usize, terms: Terms, minutes: u32) -> Network {
    let mut network = Network::new(seed, guests, Weather::default());
    network.order(0, Order::SetTerms(Terms { format: Format::Arena(minutes), ..terms }));
    network.get_ready(0..guests);
    network.run_for(SECOND);
    assert!(network.players().is_empty());
    network.order(0, Order::Start);
    network
}

fn stage(network: &Network) -> Stage {
    network.peers[0].lobby().state.stage
}

/// The names of a guest's rivals, in turn.
fn rivals(network: &Network, index: usize) -> Vec<String> {
    let rival = |it: &crate::rooms::PlayedMatch| {
        it.session.engine().contest().unwrap().entrant(it.seat.other()).unwrap().name.clone()
    };
    network.peers[index].guest.kept.values().map(rival).collect()
}

#[test]
fn everyone_plays_on_and_on_against_changing_rivals_until_time_is_up() {
    for guests in [3, 4, 9] {
        let mut network = arena(1, guests, terms(None, 1), 2);
        network.run_for(110 * SECOND);
        assert!(matches!(stage(&network), Stage::ArenaUntil(_)));
        network.run_until(|it| stage(it) == Stage::ArenaOver);
        network.run_for(10 * SECOND);
        assert!(network.players().is_empty() && network.peers.iter().all(|it| !it.you().is_ready));
        for (index, peer) in network.peers.iter().enumerate() {
            let rivals = rivals(&network, index);
            assert!(rivals.len() >= 3 && rivals.windows(2).all(|it| it[0] != it[1]), "{rivals:?}");
            assert_eq!(peer.you().score.played as usize, rivals.len());
            assert_eq!(peer.lobby(), network.peers[0].lobby());
        }
        let wins = Vec::from_iter(
            standings::of_room(network.peers[0].lobby()).iter().map(|it| it.1.score.won),
        );
        assert!(wins.len() == guests && wins.iter().rev().is_sorted() && wins[0] > 0);
    }
}

#[test]
fn only_the_owner_can_put_an_end_to_the_standings_at_once() {
    for is_owner_away in [false, true] {
        let mut network = arena(1, 3, terms(None, 1), 1);
        network.run_until(|it| stage(it) == Stage::ArenaOver);
        if is_owner_away {
            network.close_tab(0);
            network.run_for(15 * SECOND);
        }
        network.get_ready(1..3);
        network.run_for(SECOND);
        for index in 1..3 {
            network.order(index, Order::Start);
            network.act(index, MemberAction::Hurry);
        }
        network.run_for(110 * SECOND);
        assert!(network.players().is_empty() && network.peers[1].you().score.played > 0);
        network.run_for(11 * SECOND);
        assert_eq!(network.players(), [1, 2]);
    }
}

#[test]
fn two_who_are_alone_meet_again() {
    let mut network = arena(1, 2, terms(None, 1), 5);
    network.run_until(|it| it.peers[1].guest.kept.len() == 3);
    assert_eq!(rivals(&network, 1), ["Guest 0"; 3]);
}

#[test]
fn people_come_late_sit_out_and_return_and_watch_meanwhile() {
    let mut network = arena(1, 4, terms(None, 1), 10);
    let late = network.add_guest();
    network.act(1, MemberAction::NotReady);
    network.run_for(60 * SECOND);
    let played = |it: &Network| [late, 1].map(|index| it.peers[index].guest.kept.len());
    assert_eq!(played(&network), [0, 1]);
    network.run_until(|it| [late, 1].iter().all(|&index| it.peers[index].game().is_in_round()));
    network.get_ready([late, 1]);
    network.run_for(60 * SECOND);
    assert!(played(&network).iter().all(|&count| count > 1), "{:?}", played(&network));
}

#[test]
fn a_projector_shows_the_top_match_and_anyone_can_watch_another() {
    let mut network = arena(1, 6, long_race(1), 10);
    let projector = network.add_tab(0, MemberKind::Projector);
    network.run_for(4 * SECOND);
    // The losers sit out, and the winners meet.
    for loser in [0, 2] {
        network.act(loser, MemberAction::Forfeit);
    }
    network.run_for(8 * SECOND);
    let shown = |it: &Network| {
        let mut members = it.peers[projector].game().members.clone();
        members.sort();
        members
    };
    assert_eq!(shown(&network), [2, 4]);
    network.act(projector, MemberAction::WatchTableOf(5));
    network.run_for(SECOND);
    assert_eq!(shown(&network), [5, 6]);
    assert_eq!(network.peers[1].client().place(), Some((1, 6)));
}

#[test]
fn a_tab_that_is_closed_and_opened_again_stays_in_it() {
    let mut network = arena(1, 2, terms(None, 1), 5);
    network.run_for(5 * SECOND);
    network.close_tab(1);
    network.run_for(3 * SECOND);
    network.reopen(1);
    network.run_until(|it| it.peers[1].guest.kept.len() == 2);
    assert!(network.peers[1].you().is_ready);
}

#[test]
fn an_empty_chair_loses_one_match_and_then_sits_out() {
    let mut network = arena(1, 4, terms(None, 1), 5);
    network.peers[3].guest.pace = 3600 * SECOND;
    network.close_tab(1);
    network.run_for(200 * SECOND);
    let members = &network.peers[0].lobby().members;
    let lost = |it: usize| members[it].score.played - members[it].score.won;
    assert_eq!([1, 3].map(|it| (lost(it), members[it].is_ready)), [(1, false); 2]);
}

#[test]
fn a_match_that_outlasts_the_overtime_is_kept_but_does_not_count() {
    let mut network = arena(1, 2, Terms { race: Some(1000), ..long_race(7) }, 10);
    for order in [Order::SetTerms(Terms::default()), Order::SetHandicap(1, -50), Order::Stop] {
        network.order(0, order);
    }
    network.run_for(55 * SECOND);
    assert_eq!((network.players(), network.peers[0].you().handicap), (vec![0, 1], 0));
    network.run_for(5 * SECOND);
    assert_eq!((stage(&network), network.players()), (Stage::ArenaOver, vec![]));
    assert!(network.peers.iter().all(|it| it.guest.kept.len() == 1 && it.you().score.played == 0));
}

#[test]
fn the_overtime_can_be_cut_short_and_a_removed_bot_keeps_its_place() {
    let mut network = arena(1, 3, long_race(1), 10);
    let bot = network.add_tab(0, MemberKind::Bot);
    network.run_for(8 * SECOND);
    network.act(2, MemberAction::Forfeit);
    for order in [Order::Stop, Order::Stop, Order::Remove(network.peers[bot].id())] {
        network.order(0, order);
    }
    let placed = standings::of_room(network.peers[0].lobby());
    assert_eq!((stage(&network), placed[0].1.kind), (Stage::ArenaOver, MemberKind::Bot));
}

#[test]
fn after_a_restart_it_goes_on_with_its_standings_and_ends_when_it_would_have() {
    let mut network = arena(1, 5, terms(None, 1), 2);
    let ends = network.now + 119 * SECOND;
    network.run_for(50 * SECOND);
    let played =
        |it: &Network| it.peers[0].lobby().members.iter().map(|it| it.score.played).sum::<u32>();
    let before = played(&network);
    network.restart(5 * SECOND, false);
    network.run_for(9 * SECOND);
    assert_eq!((played(&network), network.players().len()), (before, 4));
    network.run_until(|it| !matches!(stage(it), Stage::ArenaUntil(_)));
    assert!(before > 0 && played(&network) > before && network.now.abs_diff(ends) < SECOND);
}

#[test]
fn whoever_has_forfeited_and_plays_on_elsewhere_keeps_the_whole_match() {
    let mut network = arena(1, 4, long_race(1), 10);
    network.run_for(SECOND);
    network.close_tab(0);
    network.restart(SECOND, false);
    network.run_for(5 * SECOND);
    network.get_ready(1..4);
    network.run_for(8 * SECOND);
    network.act(1, MemberAction::Forfeit);
    network.reopen(0);
    network.run_for(3 * SECOND);
    network.get_ready(0..2);
    network.run_until(|it| it.players().len() == 4);
    network.act(2, MemberAction::Forfeit);
    network.run_for(SECOND);
    let [first, last] = [1, 3].map(|it| network.peers[it].guest.kept.values().last().unwrap());
    assert_eq!(last.session.engine().contest().unwrap().seats().len(), 3);
    assert_eq!(first.session.replay(), last.session.replay());
}

#[test]
fn what_a_player_hears_does_not_grow_with_the_tables_unless_they_look_at_the_list() {
    let bytes_a_second = |guests: usize, is_looking| {
        let mut network = arena(1, guests, long_race(1), 10);
        network.act(1, MemberAction::Look(is_looking));
        for peer in &mut network.peers {
            peer.guest.pace = 200 * MS;
        }
        network.run_for(3 * SECOND);
        network.sent.clear();
        for second in 0..10 {
            for index in 4..guests {
                network.act(index, MemberAction::Rename(format!("{index} at {second}")));
            }
            network.run_for(SECOND);
        }
        network.sent.iter().filter(|it| it.0 == 1).map(|it| it.1.len()).sum::<usize>() / 10
    };
    let [small, large, looking] =
        [(4, false), (64, false), (64, true)].map(|it| bytes_a_second(it.0, it.1));
    assert!(large.abs_diff(small) < small / 10 && looking > 3 * large, "{small} {large} {looking}");
}

#[test]
fn the_standings_are_a_table_in_which_no_name_is_a_formula() {
    let mut network = arena(1, 2, long_race(1), 10);
    network.act(1, MemberAction::Rename("=1+1".to_owned()));
    network.run_for(2 * SECOND);
    network.act(0, MemberAction::Forfeit);
    network.run_for(SECOND);
    let rows = "place,name,bot,matches,wins,lines,handicap\r\n1,\"'=1+1\",false,1,1,0,0\r\n2,\"Guest 0\",false,1,0,0,0\r\n";
    assert_eq!(standings::to_csv(network.peers[0].lobby()), format!("\u{feff}{rows}"));
}
