use super::super::dealer::Dealer;
use super::*;

pub(super) fn dealt(mode: &str, seed: u32, queue: &str, count: usize) -> Vec<String> {
    let setup = setup(mode, &options(queue, "")).unwrap();
    let mut dealer = Dealer::new(setup.rules.supply, seed, &setup.queue);
    let pieces = std::iter::repeat_with(|| dealer.deal()).take(count);
    pieces.map(|piece| format!("{}{}", piece.kind.letter(), piece.orientation)).collect()
}

/// Shared seeds depend on these sequences: they must never change.
#[test]
fn a_seed_deals_the_same_pieces_for_good() {
    assert_eq!(dealt("classic", 1, "", 10).concat(), "S1L2L2J0J2S0L2O0I1L2");
    assert_eq!(dealt("classic", u32::MAX, "", 10).concat(), "I1O3J1Z2Z2I0L3L0S2S0");
    assert_eq!(dealt("sprint", 1, "", 14).concat().replace('0', ""), "OIZLTJSOTZLISJ");
    assert_eq!(dealt("rush", 1, "", 10).concat(), "S0O0L0I0L0T0J0T0J0Z0");
}

#[test]
fn the_queue_comes_first_and_then_dealing_starts_afresh() {
    let queued = dealt("classic", 7, "T2 i", 12);
    assert_eq!(queued[..2], ["T2", "I0"]);
    assert_eq!(queued[2..], dealt("classic", 7, "", 10));
}

#[test]
fn classic_deals_every_piece_in_every_orientation_equally_often() {
    let mut counts = std::collections::BTreeMap::new();
    for piece in dealt("classic", 3, "", 28_000) {
        *counts.entry(piece).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 28);
    assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
}

#[test]
fn the_preview_shows_the_next_piece_as_it_will_spawn() {
    let game = game("classic", "OT2I", "");
    assert_eq!(picture(&game.preview_grid(game.preview(0))), "###./.#../..../....");
    assert_eq!(game.preview(1), None);
}

#[test]
fn every_shape_is_as_the_rules_list_it() {
    let listed = include_str!("../../../tests/data/shapes.txt").lines();
    for mode in MODES.iter().filter(|mode| mode.family == Family::Small) {
        let lines: Vec<_> = listed.clone().filter(|line| line.starts_with(mode.name)).collect();
        assert_eq!(lines.len(), 7);
        for (kind, line) in Kind::ALL.into_iter().zip(lines) {
            let game = game(mode.name, "", "");
            let shape =
                |orientation| picture(&game.preview_grid(Some(piece::Dealt { kind, orientation })));
            let shapes: Vec<_> =
                (0..mode.rules.rotation.shapes.of(kind).len() as u8).map(shape).collect();
            assert_eq!(line, format!("{:7} {} {}", mode.name, kind.letter(), shapes.join(" ")));
        }
    }
}

#[test]
fn a_bag_holds_each_piece_once_and_any_may_come_first() {
    let pieces = dealt("sprint", 5, "TT", 2 + 7 * 700);
    for bag in pieces[2..].chunks(7) {
        assert_eq!(bag.iter().collect::<std::collections::BTreeSet<_>>().len(), 7);
    }
    for kind in Kind::ALL {
        let leads = pieces[2..].chunks(7).filter(|bag| bag[0].starts_with(kind.letter())).count();
        assert!((70..130).contains(&leads), "{kind:?} led {leads} bags");
    }
}

#[test]
fn a_modern_piece_spawns_above_the_field_and_steps_down_if_it_can() {
    for (queue, cells) in [("I", vec![3, 4, 5, 6]), ("O", vec![4, 5]), ("T", vec![3, 4, 5])] {
        assert_eq!(game("sprint", queue, "").current(), cells);
        assert_eq!(game("sprint", queue, &stack("....#.....", 20)).altitude(), 20);
    }
}

#[test]
fn hold_swaps_once_a_lock_and_the_queue_loses_nothing() {
    let mut game = game("sprint", "TIOSZJL", "");
    let kinds = |game: &Game| {
        let shown = [game.held()].into_iter().chain((0..6).map(|index| game.preview(index)));
        let letters = shown.map(|dealt| dealt.map_or('-', |dealt| dealt.kind.letter()));
        format!("{} {}", game.piece().unwrap().kind.letter(), letters.collect::<String>())
    };
    assert_eq!(kinds(&game), "T -IOSZJ-");
    let spawned = game.piece();
    game.tap(Action::Clockwise).tap(Action::Left).tap(Action::Hold);
    assert_eq!(kinds(game.tap(Action::Hold)), "I TOSZJL-");
    game.tap(Action::HardDrop).tap(Action::Hold);
    assert_eq!((&kinds(&game)[..7], game.piece()), ("T OSZJL", spawned));
}
