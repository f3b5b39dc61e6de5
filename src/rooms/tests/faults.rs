//! Honest players on bad networks.

use super::*;

#[derive(Default)]
struct Seen {
    attack: u32,
    mishaps: [u32; 4],
    winners: u32,
}

/// No mishap lasts, or follows on another, so long that a board is ten seconds behind.
fn play_through_mishaps(seed: u32, rules: &str, seen: &mut Seen) {
    let weather = Weather { delay: Micros::from(seed % 5) * 100 * MS, drift: 20 };
    let players = if seed.is_multiple_of(10) { 3 + seed as usize / 10 % 6 } else { 2 };
    let mut network = Network::new(seed, players, weather);
    let race = (seed % 4 == 3).then_some(20);
    network.begin(Terms { rules: rules.to_owned(), ..terms(race, 1 + seed % 3 / 2) });
    let mut calm_until = vec![0; players];
    while !network.peers[0].client().game.as_ref().is_some_and(|it| it.is_over) {
        network.run_for(SECOND);
        let (index, mishap) = (network.random.below(players), network.random.below(8));
        let outage = network.random.below(3000) as Micros * MS;
        match mishap {
            _ if network.now < calm_until[index] => continue,
            0 => network.cut(index, outage),
            1 => network.reset(index),
            2 => network.reload(index),
            3 if network.peers.len() == players => _ = network.add_guest(),
            _ => continue,
        }
        calm_until[index] = network.now + 12 * SECOND;
        seen.mishaps[mishap] += 1;
        assert!(network.now < 3600 * SECOND, "seed {seed} does not end");
    }
    let played = network.finish(&Vec::from_iter(0..network.peers.len()));
    for peer in &network.peers {
        assert_eq!(peer.guest.faults, [], "seed {seed}");
    }
    let contest = played.engine().contest().unwrap();
    assert!(contest.is_over() && contest.seats().len() == players, "seed {seed}");
    seen.attack += contest.seats().iter().map(|&seat| contest.stats(seat).attack).sum::<u32>();
    seen.winners += u32::from(contest.winner().is_some());
}

#[test]
fn in_a_thousand_matches_with_mishaps_all_agree_on_every_board_and_winner() {
    let mut seen = Seen::default();
    for seed in 0..1000 {
        play_through_mishaps(seed, NARROW, &mut seen);
    }
    assert!(seen.mishaps.iter().all(|&count| count > 300), "{:?}", seen.mishaps);
    assert!(seen.attack > 1000 && seen.winners > 990, "{} {}", seen.attack, seen.winners);
}

#[test]
fn so_they_do_in_long_matches_by_standard_and_league_rules() {
    let mut seen = Seen::default();
    for (seed, rules) in (1..=6).zip(["standard", "league"].into_iter().cycle()) {
        play_through_mishaps(seed, rules, &mut seen);
    }
    assert!(seen.attack > 100, "{}", seen.attack);
}

#[test]
fn a_board_plays_on_through_an_outage_and_loses_no_move() {
    let mut network = Network::calm(2);
    network.begin(long_race(1));
    network.run_for(4 * SECOND);
    let own =
        |it: &Network| it.peers[1].guest.pilot.board.as_ref().unwrap().engine().totals().pieces;
    let known = |it: &Network| it.peers[0].game().contest().stats(Seat::Second).pieces;
    network.cut(1, 5 * SECOND);
    let before = own(&network);
    network.run_for(5 * SECOND);
    let meanwhile = own(&network);
    assert!(meanwhile > before + 5 && known(&network) <= before);
    network.run_for(3 * SECOND);
    assert!(known(&network) >= meanwhile && network.peers[1].guest.faults.is_empty());
}

#[test]
fn a_rival_moves_on_in_every_frame_however_its_batches_bunch() {
    let mut network = Network::new(7, 2, Weather { delay: 200 * MS, drift: 0 });
    network.begin(long_race(1));
    network.run_for(6 * SECOND);
    let shown = |it: &Network| it.peers[0].game().board(Seat::Second).now();
    let steps = (0..400).map(|_| {
        let before = shown(&network);
        network.step();
        shown(&network) - before
    });
    let uneven = steps.filter(|step| !(15 * MS..=40 * MS).contains(step)).count();
    assert!(uneven < 8, "{uneven} of 400 frames");
}

#[test]
fn a_stalled_board_loses_the_round_and_keeps_its_seat() {
    let mut network = Network::calm(2);
    network.begin(long_race(2));
    network.run_for(4 * SECOND);
    network.peers[1].is_stalled = true;
    network.run_for(9 * SECOND);
    assert_eq!(network.peers[0].game().contest().score(Seat::First), [0, 0]);
    network.run_for(2 * SECOND);
    network.peers[1].is_stalled = false;
    assert_eq!(network.peers[0].game().contest().score(Seat::First), [1, 0]);
    network.run_for(10 * SECOND);
    assert_eq!(network.peers[1].guest.faults, [Fault::Behind]);
    assert!(network.peers[0].game().contest().game(Seat::Second).stats().pieces > 3);
}

#[test]
fn a_silent_outage_is_known_on_both_sides_within_three_seconds_and_so_is_its_end() {
    let mut network = Network::new(1, 2, Weather { delay: 200 * MS, drift: 0 });
    network.begin(long_race(1));
    let other = network.peers[1].id();
    let is_lost = |it: &Network| {
        [it.peers[0].client().delay_ms(other).is_none(), it.peers[1].client().connection.is_lost()]
    };
    for _ in 0..200 {
        assert_eq!(is_lost(&network), [false; 2]);
        network.step();
    }
    network.cut(1, 5 * SECOND);
    network.run_for(3 * SECOND);
    assert_eq!(is_lost(&network), [true; 2]);
    network.run_for(5 * SECOND);
    assert_eq!(is_lost(&network), [false; 2]);
}

#[test]
fn a_page_gives_up_only_on_a_server_that_it_has_never_met() {
    let mut network = Network::calm(1);
    network.restart(120 * SECOND, false);
    network.reload(0);
    let stranger = network.add_guest();
    network.run_for(125 * SECOND);
    assert!(network.peers[0].client().connection.is_joined());
    assert!(network.peers[stranger].client().connection.has_ended());
}
