//! Matches between teams.

use super::*;
use crate::formats::history::Entry;

fn in_teams(count: u8, terms: Terms) -> Terms {
    Terms { format: Format::Teams(count), ..terms }
}

#[test]
fn whoever_has_no_team_joins_the_smallest_and_one_team_alone_cannot_start() {
    let mut network = Network::calm(7);
    network.order(0, Order::SetTerms(in_teams(3, terms(None, 1))));
    let teams = |it: &Network| it.peers[1].lobby().teams_of(&it.peers[1].lobby().seated());
    for id in [6, 7] {
        network.order(0, Order::SetTeam(id, Some(0)));
    }
    assert_eq!(teams(&network), [1, 2, 1, 2, 0, 0, 0].map(Some));
    network.get_ready([5, 6]);
    network.order(0, Order::Start);
    assert!(network.players().is_empty());
    network.get_ready([3]);
    network.order(0, Order::Start);
    assert_eq!(network.players(), [3, 5, 6]);
}

#[test]
fn attacks_go_only_to_other_teams() {
    let mut network = Network::calm(4);
    for peer in &mut network.peers[1..] {
        peer.guest.pace = 3600 * SECOND;
    }
    network
        .begin(in_teams(2, Terms { rules: "standard_gravity-off".to_owned(), ..terms(None, 1) }));
    let waiting = |it: &Network| {
        [1, 2, 3].map(|index| {
            it.peers[index]
                .guest
                .pilot
                .board
                .as_ref()
                .unwrap()
                .engine()
                .blocks()
                .unwrap()
                .incoming()
                .lines()
        })
    };
    network.run_until(|it| waiting(it).iter().sum::<u32>() > 8);
    assert_eq!(waiting(&network).map(|lines| lines > 0), [true, false, true]);
}

#[test]
fn a_team_wins_together_in_battles_and_races_and_each_of_it_keeps_a_win() {
    let mut has_won_while_out = false;
    for seed in 0..24 {
        let (teams, race) = (2 + seed as u8 % 3, (seed % 2 == 1).then_some(10));
        let mut network =
            Network::new(seed, 5 + seed as usize % 4, Weather { delay: 100 * MS, drift: 0 });
        network.begin(in_teams(teams, terms(race, 2)));
        let played = network.finish(&Vec::from_iter(0..network.peers.len()));
        network.run_for(SECOND);
        let contest = played.engine().contest().unwrap();
        let team_of = |seat| contest.entrant(seat).unwrap().team.unwrap();
        for peer in &network.peers {
            let seat = peer.game().own_seat.unwrap();
            let has_won = contest.winner().is_some_and(|winner| team_of(winner) == team_of(seat));
            let entry = Entry::of(peer.game().id, played.spec(), played.engine(), seat, true);
            let [own, theirs] = entry.duel.unwrap().wins;
            assert_eq!(
                (own == 2, theirs < 2, peer.you().score.won == 1),
                (has_won, has_won, has_won)
            );
            has_won_while_out |= has_won && race.is_none() && contest.game(seat).ending().is_some();
        }
    }
    assert!(has_won_while_out);
}

#[test]
fn a_team_plays_on_without_one_who_leaves_and_forfeits_with_its_last() {
    let mut network = Network::calm(4);
    network.begin(in_teams(2, long_race(2)));
    for (leaver, players) in [(0, vec![1, 2, 3]), (2, vec![])] {
        network.run_for(4 * SECOND);
        network.act(leaver, MemberAction::Forfeit);
        network.run_for(SECOND);
        assert_eq!(network.players(), players);
    }
    network.finish(&[0, 1, 2, 3]);
    assert_eq!(Vec::from_iter(network.peers.iter().map(|it| it.you().score.won)), [0, 1, 0, 1]);
}
