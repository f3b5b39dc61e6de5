//! A client that misbehaves harms only itself, and is told why.

use super::*;
use crate::blocks::{Action, Input};
use crate::rooms::messages::{self, Batch, Moves, ToRoom, VERSION};

/// A battle of three guests, some seconds into its round. The last is the one to misbehave.
fn battle() -> Network {
    let mut network = Network::calm(3);
    network.begin(Terms { rules: "standard".to_owned(), ..terms(None, 1) });
    network.run_for(4 * SECOND);
    network
}

fn assert_others_play_on(network: &mut Network) {
    let pieces = |it: &Network| it.peers[1].game().board(Seat::First).stats().pieces;
    let before = pieces(network);
    network.run_for(2 * SECOND);
    assert!(pieces(network) > before);
    for peer in &network.peers[..2] {
        assert_eq!((peer.refusal(), &peer.guest.faults[..]), (None, &[][..]));
    }
}

#[test]
fn a_board_that_lies_loses_the_round() {
    type Lie = fn(&mut Batch);
    let lies: [(Fault, Lie); 5] = [
        (Fault::Ahead, |batch| batch.until += 2 * SECOND),
        (Fault::Ahead, |batch| batch.until = Micros::MAX),
        (Fault::InventedGarbage, |batch| batch.moves.0.push((batch.until, Input::Garbage(19)))),
        (Fault::PutOffGarbage, |_| {}),
        (Fault::Differs, |batch| batch.hash ^= 1),
    ];
    for (fault, lie) in lies {
        let mut network = battle();
        network.peers[2].ignores_garbage = fault == Fault::PutOffGarbage;
        network.peers[2].tamper = Box::new(move |bytes| match messages::decode(&bytes) {
            Some(ToRoom::Batch(round, mut batch)) => {
                lie(&mut batch);
                messages::encode(&ToRoom::Batch(round, batch))
            }
            _ => bytes,
        });
        network.run_until(|it| !it.peers[2].guest.faults.is_empty());
        assert_eq!(
            (&network.peers[2].guest.faults[..], network.peers[2].refusal()),
            (&[fault][..], None)
        );
        assert_others_play_on(&mut network);
        assert!(network.peers[0].game().board(Seat::Third).ending().is_some());
    }
}

#[test]
fn a_client_that_breaks_a_limit_is_dropped_with_its_name() {
    let act = |action| vec![messages::encode(&ToRoom::Action(action))];
    let batch = |moves: Vec<_>, until| {
        let round = battle().peers[2].game().round;
        vec![messages::encode(&ToRoom::Batch(round, Batch { moves: Moves(moves), until, hash: 0 }))]
    };
    let hello = ToRoom::Hello(VERSION, Box::default());
    for (refusal, messages) in [
        (Refusal::Nonsense, vec![vec![]]),
        (Refusal::Nonsense, vec![b"hello".to_vec()]),
        (Refusal::Nonsense, vec![messages::encode(&hello)]),
        (Refusal::Nonsense, vec![messages::encode(&ToRoom::Echo(Micros::MAX))]),
        (Refusal::Nonsense, batch(vec![], 0)),
        (Refusal::Nonsense, batch(vec![(2 * SECOND, Input::Undo)], 2 * SECOND)),
        (Refusal::TooLarge, vec![vec![0; 33_000]]),
        (Refusal::TooLarge, batch(vec![(2 * SECOND, Input::Press(Action::Left)); 257], 2 * SECOND)),
        (Refusal::Flood, vec![act(MemberAction::NotReady).remove(0); 1100]),
        (Refusal::LongName, act(MemberAction::Rename("x".repeat(21)))),
    ] {
        let mut network = battle();
        for message in messages {
            network.inject(2, message);
        }
        assert_others_play_on(&mut network);
        assert_eq!(network.peers[2].refusal(), Some(refusal));
    }
}

#[test]
fn a_watcher_cannot_play_on_a_board_of_another() {
    let mut network = battle();
    let watcher = network.add_guest();
    network.run_for(SECOND);
    let moves = Moves(vec![(3 * SECOND, Input::Press(Action::HardDrop))]);
    let batch = Batch { moves, until: 3 * SECOND, hash: 0 };
    let round = network.peers[watcher].game().round;
    network.inject(watcher, messages::encode(&ToRoom::Batch(round, batch)));
    assert_others_play_on(&mut network);
    assert!(network.peers.iter().all(|it| it.guest.faults.is_empty()));
}

#[test]
fn a_name_claims_no_seat_and_no_message_gives_a_secret_away() {
    const SECRET: u128 = 0x1234_5678_9abc_def0_1122_3344;
    let mut network = Network::calm(1);
    for secret in [SECRET, SECRET + 1] {
        network.add(Visitor { secret, name: "Guest 0".to_owned(), ..Visitor::default() });
    }
    network.run_for(SECOND);
    network.begin(terms(None, 1));
    let mut seats = Vec::from_iter(network.peers.iter().map(|it| it.game().own_seat));
    seats.dedup();
    assert_eq!(seats, [Some(Seat::First), Some(Seat::Second), Some(Seat::Third)]);
    let names = Vec::from_iter(network.peers[0].lobby().members.iter().map(|it| it.name.clone()));
    assert_eq!(names, ["Guest 0", "Guest 0 (2)", "Guest 0 (3)"]);
    network.finish(&[0, 1, 2]);
    let secret = messages::encode(&SECRET);
    assert!(
        !network.sent.iter().any(|(_, it)| it.windows(secret.len()).any(|part| part == secret))
    );
}

#[test]
fn a_page_of_another_version_is_told_so_whatever_else_its_hello_holds() {
    // The first is as the page with version 1 says it.
    for hello in [[0, 1, 7, 0], [0, VERSION as u8 + 1, 200, 200]] {
        let mut network = Network::calm(0);
        network.add_guest();
        network.peers[0].tamper = Box::new(move |_| hello.into());
        network.run_for(SECOND);
        assert_eq!(network.peers[0].refusal(), Some(Refusal::Version));
        assert!(network.peers[0].client().connection.has_ended());
    }
    assert_eq!(messages::encode(&messages::ToClient::Refused(Refusal::Version)), [0, 0]);
}
