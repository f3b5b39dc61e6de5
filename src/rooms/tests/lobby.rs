//! Who is in a room, and who plays when.

use super::*;

fn names<'a>(members: impl IntoIterator<Item = &'a Member>) -> Vec<&'a str> {
    members.into_iter().map(|it| it.name.trim_start_matches("Guest ")).collect()
}

#[test]
fn a_room_takes_64_players_and_100_members_and_then_only_those_who_have_seats() {
    let mut network = Network::calm(100);
    let roles = Vec::from_iter(network.peers[0].lobby().members.iter().map(|it| it.role));
    assert_eq!(roles, [vec![Role::Plays; 64], vec![Role::Watches; 36]].concat());
    let late = network.add_guest();
    network.act(3, MemberAction::OnlyWatch);
    network.reload(5);
    network.run_for(SECOND);
    network.get_ready([70, 71]);
    assert_eq!([late, 5].map(|it| network.peers[it].refusal()), [Some(Refusal::RoomFull), None]);
    assert_eq!(
        [3, 70, 71].map(|it| network.peers[it].you().role == Role::Plays),
        [false, true, false]
    );
}

#[test]
fn twelve_take_turns_so_that_each_plays_two_matches_in_three() {
    let mut network = Network::calm(12);
    network.order(0, Order::SetTerms(terms(None, 1)));
    for (seated, waiting) in [(0..8, "8"), (8..16, "4"), (4..12, "0")] {
        let lobby = network.peers[11].lobby();
        assert_eq!(names(lobby.line())[8], waiting);
        network.get_ready(0..12);
        let mut seated = Vec::from_iter(seated.map(|it| it % 12));
        seated.sort();
        assert_eq!(network.players(), seated);
        // Those in line would otherwise begin the next as this one ends.
        for index in 0..12 {
            network.act(index, MemberAction::NotReady);
        }
        network.finish(&seated);
        network.run_for(SECOND);
    }
    assert!(network.peers.iter().all(|it| it.you().score.played == 2));
}

#[test]
fn any_change_asks_everyone_again_even_someone_whose_word_is_on_its_way() {
    let changes = [
        Order::SetTerms(terms(Some(20), 1)),
        Order::SetHandicap(1, -50),
        Order::SetTeam(1, Some(1)),
    ];
    for (change, is_on_its_way) in
        changes.into_iter().flat_map(|it| [(it.clone(), false), (it, true)])
    {
        let mut network = Network::calm(2);
        if !is_on_its_way {
            network.get_ready([1]);
        }
        network.act(0, MemberAction::Order(change));
        network.get_ready([0, 1].into_iter().take(1 + usize::from(is_on_its_way)));
        network.run_for(5 * SECOND);
        assert_eq!((network.players(), network.peers[0].you().is_ready), (vec![], true));
        network.get_ready([1]);
        assert_eq!(network.players(), [0, 1]);
    }
}

#[test]
fn a_change_during_a_match_is_for_the_next_and_a_rematch_counts_on() {
    let mut network = Network::calm(2);
    network.begin(terms(None, 1));
    network.order(0, Order::SetHandicap(network.peers[0].id(), -75));
    let handicap =
        |it: &Session| it.engine().contest().unwrap().entrant(Seat::First).unwrap().handicap;
    let first = network.finish(&[0, 1]);
    network.begin(terms(None, 1));
    let second = network.finish(&[0, 1]);
    network.run_for(SECOND);
    assert_eq!([&first, &second].map(handicap), [0, -75]);
    assert_ne!(first.spec().options.seed, second.spec().options.seed);
    assert_eq!(network.peers[1].lobby().members.iter().map(|it| it.score.won).sum::<u32>(), 2);
}

#[test]
fn those_who_are_ready_start_without_an_idle_owner_after_a_wait_that_all_see() {
    let mut network = Network::calm(4);
    network.get_ready([1]);
    for hurrier in [1, 3] {
        network.act(hurrier, MemberAction::Hurry);
    }
    network.get_ready([2]);
    network.run_for(20 * SECOND);
    assert_eq!((network.players(), network.peers[0].lobby().state.stage), (vec![], Stage::Open));
    network.act(1, MemberAction::Hurry);
    network.run_for(10 * SECOND);
    for peer in &network.peers {
        let left = peer.client().time_left(peer.clock.0 + network.now).unwrap();
        assert_eq!(left.next_multiple_of(SECOND / 2) / SECOND, 5);
    }
    network.get_ready([3]);
    assert!(network.players().is_empty());
    network.run_for(5 * SECOND);
    assert_eq!((network.players(), network.peers[0].you().role), (vec![1, 2, 3], Role::Watches));
}

#[test]
fn the_owner_can_call_a_wait_off_and_start_at_once_but_only_with_those_who_are_ready() {
    let mut network = Network::calm(4);
    network.get_ready([1]);
    network.order(0, Order::Start);
    network.get_ready([2]);
    network.act(1, MemberAction::Hurry);
    network.run_for(SECOND);
    network.order(0, Order::Stop);
    network.run_for(20 * SECOND);
    assert!(network.players().is_empty());
    network.order(0, Order::Start);
    assert_eq!(network.players(), [1, 2]);
}

#[test]
fn a_bench_holds_until_the_owner_seats_them_at_the_head_of_the_line() {
    let mut network = Network::calm(10);
    let id = network.peers[9].id();
    network.order(0, Order::Bench(id));
    network.close_tab(9);
    network.run_for(70 * SECOND);
    network.reopen(9);
    network.run_for(SECOND);
    network.get_ready([9]);
    assert_eq!(
        (network.peers[9].you().role, network.peers[0].lobby().line().len()),
        (Role::Benched, 9)
    );
    network.order(0, Order::Seat(id));
    assert_eq!(names(network.peers[0].lobby().seated()), ["9", "0", "1", "2", "3", "4", "5", "6"]);
}

#[test]
fn someone_who_comes_late_watches_until_they_ask_for_a_seat() {
    let mut network = Network::calm(2);
    network.begin(terms(None, 1));
    let [watcher, player] = [network.add_guest(), network.add_guest()];
    network.run_for(SECOND);
    assert!([watcher, player].iter().all(|&it| network.peers[it].you().role == Role::Watches));
    network.get_ready([player]);
    network.finish(&[0, 1, watcher, player]);
    network.get_ready([0, 1]);
    assert_eq!(network.players(), [0, 1, player]);
}

#[test]
fn a_browser_gets_its_seat_and_its_board_back_and_a_tab_beside_a_live_one_is_another_player() {
    let mut network = Network::calm(2);
    network.begin(long_race(1));
    network.run_for(4 * SECOND);
    let id = network.peers[1].id();
    network.close_tab(1);
    network.run_for(2 * SECOND);
    let projector = network.add_tab(1, MemberKind::Projector);
    network.run_for(SECOND);
    network.reopen(1);
    network.run_for(SECOND);
    let second = network.add_tab(1, MemberKind::Person);
    network.run_for(15 * SECOND);
    assert_eq!((network.peers[1].id(), network.players()), (id, vec![0, 1]));
    assert!([projector, second].iter().all(|&it| network.peers[it].id() != id));
    assert_eq!(network.peers[1].guest.faults, []);
}

#[test]
fn a_tab_that_was_closed_unheard_is_not_taken_for_a_live_one() {
    let mut network = Network::calm(2);
    let id = network.peers[1].id();
    network.cut(1, 500 * MS);
    network.close_tab(1);
    network.run_for(SECOND);
    network.reopen(1);
    network.run_for(7 * SECOND);
    assert_eq!((network.peers[1].id(), network.peers[0].lobby().members.len()), (id, 2));
}

#[test]
fn a_removal_holds_for_the_browser_until_it_is_undone() {
    let mut network = Network::calm(2);
    let (id, second) = (network.peers[1].id(), network.add_tab(1, MemberKind::Person));
    network.run_for(SECOND);
    network.order(0, Order::Remove(id));
    for _ in 0..2 {
        assert_eq!([1, second].map(|it| network.peers[it].refusal()), [Some(Refusal::Removed); 2]);
        network.reopen(1);
        network.run_for(SECOND);
    }
    network.order(0, Order::Readmit(id));
    network.reopen(1);
    network.run_for(SECOND);
    assert!(network.peers[1].client().connection.is_joined());
}

#[test]
fn a_lock_keeps_out_strangers_but_not_those_who_have_been_here_or_the_owners_own() {
    let mut network = Network::calm(2);
    network.order(0, Order::Lock(true));
    network.close_tab(1);
    network.run_for(100 * SECOND);
    network.reopen(1);
    network.run_for(SECOND);
    let others = [
        1,
        network.add_tab(0, MemberKind::Bot),
        network.add_tab(1, MemberKind::Person),
        network.add_guest(),
    ];
    network.run_for(2 * SECOND);
    let locked = Some(Refusal::Locked);
    assert_eq!(others.map(|it| network.peers[it].refusal()), [None, None, locked, locked]);
    network.order(0, Order::Lock(false));
    network.reload(others[3]);
    network.run_for(SECOND);
    assert!(network.peers[others[3]].client().connection.is_joined());
}

#[test]
fn a_name_is_safe_to_show_never_blank_and_nobody_elses() {
    let mut network = Network::calm(2);
    let long = "x".repeat(20);
    network.act(0, MemberAction::Rename(long.clone()));
    for (sent, shown) in
        [("\u{1b}[2Ja\u{202e}b", "[2Jab"), ("\u{3164}", "?"), (&long, "xxxxxxxxxxxxxxxx (2)")]
    {
        network.act(1, MemberAction::Rename(sent.to_owned()));
        network.run_for(400 * MS);
        assert_eq!(network.peers[0].lobby().members[1].name, shown);
    }
}

#[test]
fn on_a_slow_line_the_owner_keeps_seeing_what_they_have_just_set() {
    let mut network = Network::new(1, 2, Weather { delay: 400 * MS, drift: 0 });
    let wanted = terms(Some(100), 1);
    // The lobby that tells of this is still on its way when the owner acts.
    network.act(1, MemberAction::Rename("Other".to_owned()));
    network.run_for(400 * MS);
    for order in [Order::SetTerms(wanted.clone()), Order::SetHandicap(network.peers[1].id(), 50)] {
        network.act(0, MemberAction::Order(order));
    }
    for _ in 0..40 {
        let shown = network.peers[0].lobby();
        assert_eq!((&shown.state.terms, shown.members[1].handicap), (&wanted, 50));
        network.run_for(25 * MS);
    }
    assert_eq!(network.peers[0].lobby(), network.peers[1].lobby());
}

#[test]
fn terms_that_cannot_be_played_are_refused() {
    let unreadable = Terms { rules: "standard_width-99".to_owned(), ..Terms::default() };
    let formats = [Format::Teams(1), Format::Teams(5), Format::Arena(0), Format::Arena(181)];
    let formats = formats.map(|format| Terms { format, ..Terms::default() });
    for terms in [unreadable, terms(Some(0), 1), terms(None, 0), terms(None, u32::MAX)]
        .into_iter()
        .chain(formats)
    {
        let mut network = Network::calm(2);
        network.order(0, Order::SetTerms(terms));
        assert_eq!(network.peers[0].refusal(), Some(Refusal::Nonsense));
        assert_eq!(network.peers[1].lobby().state.terms, Terms::default());
    }
}

#[test]
fn a_handicap_changes_the_lines_of_a_race_and_the_garbage_of_a_battle_either_way() {
    for (handicap, goal) in [(100, 40), (-75, 5)] {
        let handicapped = |race| {
            let mut network = Network::calm(2);
            network.order(0, Order::SetHandicap(network.peers[1].id(), handicap));
            network.peers[1].guest.pace = 3600 * SECOND;
            let rules = "standard_gravity-off".to_owned();
            network.begin(Terms { rules, ..terms(race, 1) });
            network
        };
        let network = handicapped(Some(20));
        let lines = Seat::BOTH.map(|seat| network.peers[0].game().board(seat).lines_left());
        assert_eq!(lines, [Some(20), Some(goal)]);

        let mut network = handicapped(None);
        let attack = |it: &Network| it.peers[0].game().contest().stats(Seat::First).attack;
        network.run_until(|it| attack(it) >= 4);
        network.peers[0].is_stalled = true;
        network.run_for(SECOND / 2);
        let sent = network.peers[1].game().contest().stats(Seat::First).attack;
        let board = network.peers[1].guest.pilot.board.as_ref().unwrap().engine().blocks().unwrap();
        assert_eq!(board.incoming().lines(), sent * goal / 20);
    }
}

#[test]
fn each_sees_the_others_round_trips_and_who_is_away() {
    let mut network = Network::new(1, 2, Weather { delay: 200 * MS, drift: 0 });
    network.run_for(3 * SECOND);
    let other = network.peers[1].id();
    let delay = |it: &Network| it.peers[0].client().delay_ms(other);
    assert!((200..=450).contains(&delay(&network).unwrap()), "{:?}", delay(&network));
    network.close_tab(1);
    for (wait, presence) in [(1, Presence::Lost), (10, Presence::Away), (50, Presence::Gone)] {
        network.run_for(wait * SECOND);
        assert_eq!(
            (delay(&network), network.peers[0].lobby().members[1].presence),
            (None, presence)
        );
    }
}
