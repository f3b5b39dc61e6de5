//! Messages with seeded faults, in both directions.

use super::*;
use crate::random::{Random, Stream};
use crate::rooms::Guest;
use crate::rooms::messages::{self, ToClient};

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

#[test]
fn a_client_survives_whatever_becomes_of_the_rooms_messages() {
    let mut network = Network::calm(1);
    network.sent.clear();
    network.add_guest();
    network.run_for(SECOND);
    network.begin(terms(None, 2));
    network.run_for(5 * SECOND);
    network.reload(1);
    network.finish(&[0, 1]);
    let is_frequent = |bytes: &[u8]| {
        matches!(messages::decode(bytes), Some(ToClient::Played(..) | ToClient::Pulse { .. }))
    };
    let rare =
        Vec::from_iter((0..network.sent.len()).filter(|&it| !is_frequent(&network.sent[it])));
    let (mut random, mut refused) = (Random::new(1, Stream::Slips), 0);
    for round in 0..1500 {
        let mut guest = Guest::new(1, "", 100 * MS);
        let any = random.below(network.sent.len());
        let target = if round % 2 == 0 { rare[any % rare.len()] } else { any };
        guest.client.connect(0);
        for (index, bytes) in network.sent.iter().cloned().enumerate().take(target + 60) {
            let now = index as Micros * 30 * MS;
            let bytes = if index == target { mutated(bytes, &mut random) } else { bytes };
            guest.client.hear(&bytes, now);
            guest.client.wake(now);
            guest.play(now);
        }
        refused += u32::from(guest.client.connection.refusal() == Some(Refusal::Version));
    }
    assert!((300..1400).contains(&refused), "{refused}");
}
