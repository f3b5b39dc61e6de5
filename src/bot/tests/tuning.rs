use super::super::network::Network;
use super::super::tuning::{Tally, Tuner};
use super::*;

#[test]
fn every_aim_has_weights_that_survive_the_tuner_unchanged() {
    for aim in Aim::ALL {
        assert!(!Network::of(aim).blocks.is_empty(), "{aim:?}");
        assert_eq!(Network::from_bytes(&Tuner::new(aim, 0).weights()).unwrap(), *Network::of(aim));
    }
}

#[test]
fn a_file_of_another_size_is_refused() {
    let weights = Tuner::new(Aim::Dig, 0).weights();
    for bytes in [&[][..], &weights[..4], &weights[1..]] {
        assert!(Tuner::resume(Aim::Dig, bytes, 0).is_none());
    }
}

#[test]
fn self_play_improves_on_random_weights() {
    let mut tuner = Tuner::afresh(Aim::Dig, 1, 0);
    let mut round = || {
        let mut tally = Tally::default();
        tuner.round(100, 0.005, &mut tally);
        tally.earned / tally.moves as f64
    };
    let earned: Vec<_> = (0..5).map(|_| round()).collect();
    assert!(earned[4] > earned[0] + 0.5, "{earned:?}");
}
