//! Messages with seeded faults, in both directions.

use super::*;
use crate::random::{Random, Stream};
use crate::rooms::autopilot::Guest;
use crate::rooms::messages::{self, ToClient, ToRoom, VERSION};
use crate::rooms::{HANDICAPS, SocketEvent, standings};
use crate::text::as_players_name;

fn mutated(mut bytes: Vec<u8>, random: &mut Random) -> Vec<u8> {
    let (at, byte) = (random.below(bytes.len()), random.below(256) as u8);
    match random.below(6) {
        0 => _ = bytes.remove(at),
        1 => bytes.insert(at, byte),
        2 => bytes.truncate(at),
        3 => _ = bytes.splice(at..at, vec![0xFF; 1 + random.below(9)]),
        4 => bytes[at] ^= 1 << random.below(8),
        _ => bytes[at] = byte,
    }
    bytes
}

#[test]
fn whatever_becomes_of_one_clients_messages_the_others_finish_and_agree() {
    let mut reasons = Vec::new();
    for seed in 0..300 {
        let mut network = Network::new(seed, 3, Weather::default());
        network.begin(terms(None, 1));
        let mut random = Random::new(seed, Stream::Slips);
        network.peers[2].tamper =
            Box::new(
                move |bytes| {
                    if random.below(8) == 0 { mutated(bytes, &mut random) } else { bytes }
                },
            );
        network.finish(&[0, 1]);
        assert!(network.peers[..2].iter().all(|it| it.guest.faults.is_empty()), "seed {seed}");
        reasons.extend(network.peers[2].refusal().map(Refusal::name));
        reasons.extend(network.peers[2].guest.faults.iter().map(|it| it.key()));
    }
    for reason in ["nonsense", "fault.differs", "fault.ahead"] {
        assert!(reasons.contains(&reason), "{reason}");
    }
}

/// An arena of three with a result, a bench and a removal, in which the first guest has reloaded.
fn busy_room() -> Network {
    let mut network = Network::calm(5);
    network.order(0, Order::SetTerms(Terms { format: Format::Arena(5), ..terms(None, 2) }));
    network.order(0, Order::Bench(network.peers[3].id()));
    network.order(0, Order::Remove(network.peers[4].id()));
    network.get_ready(0..3);
    network.order(0, Order::Start);
    network.run_for(5 * SECOND);
    network.reload(0);
    network.run_until(|it| it.peers[0].guest.kept.len() == 2);
    network.run_for(5 * SECOND);
    network.act(0, MemberAction::Forfeit);
    network.run_for(SECOND);
    network
}

#[track_caller]
fn assert_sound(lobby: &Lobby) {
    assert!(lobby.state.terms.clone().checked().is_some());
    for member in &lobby.members {
        assert_eq!(member.name, as_players_name(&member.name, 20));
        assert!(HANDICAPS.contains(&member.handicap) && member.team < Some(4));
    }
    assert!(lobby.members.iter().any(|it| lobby.is_owner(it) && it.role != Role::Removed));
}

#[test]
fn whatever_an_owners_page_puts_back_the_room_is_sound_and_others_can_play() {
    let kept = busy_room().peers[0].client().visitor.clone();
    let hello = messages::encode(&ToRoom::Hello(VERSION, Box::new(kept.clone())));
    let (mut random, mut restored) = (Random::new(1, Stream::Slips), 0);
    for _ in 0..600 {
        let mut network = Network::calm(0);
        network.restart(0, false);
        let (owner, changed) = (network.add(kept.clone()), mutated(hello.clone(), &mut random));
        network.peers[owner].tamper =
            Box::new(move |bytes| if bytes[0] == 0 { changed.clone() } else { bytes });
        network.run_for(200 * MS);
        let guests = [network.add_guest(), network.add_guest()];
        network.run_for(200 * MS);
        if guests.iter().all(|&it| network.peers[it].client().lobby().is_some()) {
            network.get_ready(guests);
            let lobby = network.peers[guests[0]].lobby();
            restored += u32::from(lobby.members.len() > 3);
            if lobby.members.len() > 3 {
                assert_sound(lobby);
            }
        }
    }
    assert!((100..550).contains(&restored), "{restored}");
}

#[test]
fn whatever_becomes_of_the_owners_orders_the_room_is_sound() {
    let orders = [
        Order::SetTerms(Terms { format: Format::Teams(3), ..terms(Some(20), 1) }),
        Order::SetTerms(Terms { format: Format::Arena(1), ..terms(None, 1) }),
        Order::SetHandicap(2, -50),
        Order::SetTeam(3, Some(1)),
        Order::Seat(3),
        Order::Bench(2),
        Order::Remove(4),
        Order::Readmit(4),
        Order::Lock(false),
        Order::Start,
        Order::Stop,
        Order::HandOver(1),
        Order::ClearStandings,
    ];
    let others = [
        MemberAction::Rename("<b>\u{202e}".into()),
        MemberAction::WatchTableOf(2),
        MemberAction::Hurry,
    ];
    let actions = Vec::from_iter(orders.map(MemberAction::Order).into_iter().chain(others));
    let (mut editions, mut refusals) = (0, 0);
    for seed in 0..30 {
        let (mut network, mut random) =
            (Network::new(seed, 4, Weather::default()), Random::new(seed, Stream::Slips));
        for peer in &mut network.peers[1..] {
            peer.guest.pilot.wants_to_play = true;
        }
        for _ in 0..60 {
            let action = ToRoom::Action(actions[random.below(actions.len())].clone());
            let whole = messages::encode(&action);
            network
                .inject(0, if random.below(3) == 0 { whole } else { mutated(whole, &mut random) });
            network.run_for(200 * MS);
            if network.peers[0].refusal().is_some() {
                refusals += 1;
                network.reload(0);
            }
            network.run_for(200 * MS);
            assert_sound(network.peers[1].lobby());
            if !network.peers[0].client().connection.is_joined() {
                break;
            }
        }
        editions += network.peers[1].lobby().state.edition;
    }
    assert!(editions > 30 && refusals > 100, "{editions} {refusals}");
}

#[test]
fn a_client_survives_whatever_becomes_of_the_rooms_messages() {
    let sent = busy_room().sent.into_iter().filter(|(peer, _)| *peer == 0);
    let sent = Vec::from_iter(sent.flat_map(|(_, frame)| messages::decode_frame(&frame).unwrap()));
    let is_rare =
        |&index: &usize| !matches!(sent[index], ToClient::Played(..) | ToClient::Pulse(_));
    let rare = Vec::from_iter((0..sent.len()).filter(is_rare));
    let (mut random, mut refused) = (Random::new(1, Stream::Slips), 0);
    for round in 0..1500 {
        let mut guest = Guest::new(Visitor::default(), 100 * MS);
        let any = random.below(sent.len());
        let target = if round % 2 == 0 { rare[any % rare.len()] } else { any };
        guest.pilot.client.connect(0);
        for (index, bytes) in sent.iter().map(messages::encode).enumerate().take(target + 60) {
            let now = index as Micros * 30 * MS;
            let bytes = if index == target { mutated(bytes, &mut random) } else { bytes };
            guest.pilot.client.hear(SocketEvent::Heard(bytes), now);
            guest.pilot.client.wake(now);
            // Its own board is costly to play, and is played only where that could go wrong.
            if index >= target {
                guest.play(now);
                guest.pilot.client.time_left(now);
                guest
                    .pilot
                    .client
                    .lobby()
                    .map(|lobby| (lobby.can_start(), standings::to_csv(lobby)));
            }
        }
        refused += u32::from(guest.pilot.client.connection.refusal() == Some(Refusal::Version));
    }
    assert!((300..1400).contains(&refused), "{refused}");
}
