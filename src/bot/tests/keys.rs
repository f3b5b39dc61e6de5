use super::*;
use crate::blocks::{Action, Input, Side, shortest};
use crate::time::SECOND;

const DROP: Key = Key::Tap(Action::HardDrop);

fn assert_arrives(game: &Game, target: Placement, keys: &[Key]) {
    let lock = play_keys(&mut game.clone(), keys);
    assert_eq!(Placement::of(lock.piece, lock.clear.spin), target, "{keys:?}");
}

#[test]
fn keys_reach_every_placement_in_the_real_engine() {
    let mut random = random();
    for (kind, known) in Kind::ALL.repeat(8).into_iter().zip(KnownRules::ALL.into_iter().cycle()) {
        let rows = random_rows(&mut random, 19);
        let (queue, rules) = (kind.letter().to_string(), Some(*known.rules()));
        let game =
            start("practice", &Options { queue, board: rows.clone(), rules, ..Options::default() });
        for target in placements(&field(&rows), kind, known).iter() {
            let keys = keys(&game, target).unwrap_or_else(|| panic!("{target:?} on {rows}"));
            assert_arrives(&game, target, &keys);
        }
    }
}

#[test]
fn keys_start_from_wherever_the_piece_is() {
    let (mut random, mut reached, mut out_of_reach) = (random(), 0, 0);
    for kind in Kind::ALL.repeat(3) {
        let rows = random_rows(&mut random, 10);
        let mut game = game("sprint", &format!("O{}", kind.letter()), &rows);
        game.apply(&Input::Press(Action::Hold));
        for key in [Key::Tap(Action::Clockwise), Key::ToWall(Side::Left), Key::ToFloor] {
            for input in &press(&game, key) {
                game.apply(input);
            }
        }
        for target in placements(&Field::of(game.board()), kind, KnownRules::Standard).iter() {
            match keys(&game, target) {
                Some(keys) => {
                    assert_arrives(&game, target, &keys);
                    reached += 1;
                }
                None => out_of_reach += 1,
            }
        }
    }
    assert!(reached > 50 && out_of_reach > 10, "{reached}, {out_of_reach}");
}

#[test]
fn on_an_empty_board_they_are_never_more_than_finesse_asks() {
    for kind in Kind::ALL {
        let game = game("sprint", &kind.letter().to_string(), "");
        for target in placements(&Field::default(), kind, KnownRules::Standard).iter() {
            let (keys, finesse) =
                (keys(&game, target).unwrap(), shortest(target.piece(), &VERSUS.rules));
            // Finesse counts a half turn as two presses.
            let saved = usize::from(keys.contains(&Key::Tap(Action::HalfTurn)));
            assert!(
                (finesse.len() - saved..=finesse.len()).contains(&(keys.len() - 1)),
                "{keys:?}"
            );
        }
    }
}

#[test]
fn a_spin_ends_with_its_turn_and_is_kept_once_made() {
    let (mut game, target) = (game("sprint", "T", T_SPIN_DOUBLE), at(Kind::T, 2, 4, 1, Spin::Full));
    let turn = Key::Tap(Action::Clockwise);
    assert_eq!(keys(&game, target).unwrap(), [turn, Key::ToFloor, turn, DROP]);
    for key in [turn, Key::ToFloor, turn] {
        for input in &press(&game, key) {
            game.apply(input);
        }
    }
    assert_eq!(keys(&game, target).unwrap(), [DROP]);
}

#[test]
fn held_keys_do_the_same_as_their_taps() {
    let mut game = game("practice", "J", "###.......");
    let target = at(Kind::J, 2, 8, 1, Spin::None);
    let keys = keys(&game, target).unwrap();
    assert!(keys.contains(&Key::ToWall(Side::Right)));
    for &key in &keys[..keys.len() - 1] {
        let action = if let Key::Tap(action) = key { action } else { Action::Right };
        game.apply(&Input::Press(action));
        game.advance_to(game.now() + if key == Key::Tap(action) { 0 } else { SECOND });
        game.apply(&Input::Release(action));
    }
    assert_arrives(&game, target, &[DROP]);
}

#[test]
fn hold_comes_first_when_the_kind_needs_it() {
    let (mut game, flat_i) = (game("sprint", "TIO", ""), at(Kind::I, 0, 4, 0, Spin::None));
    assert_eq!(keys(&game, flat_i).unwrap(), [Key::Tap(Action::Hold), DROP]);
    assert_eq!(keys(&game, at(Kind::O, 0, 4, 0, Spin::None)), None);
    assert_eq!(keys(&game, at(Kind::T, 0, 4, 5, Spin::None)), None);
    game.apply(&Input::Press(Action::Hold));
    assert_eq!(keys(&game, at(Kind::T, 0, 4, 0, Spin::None)), None);
}

#[test]
fn under_instant_gravity_they_go_along_the_stack() {
    let rows = ["..#......."; 4].join("/");
    let options =
        Options { queue: "LL".into(), board: rows.clone(), level: Some(20), ..Options::default() };
    let game = start("practice", &options);
    let mut reached = 0;
    for target in placements(&field(&rows), Kind::L, KnownRules::Standard).iter() {
        if let Some(keys) = keys(&game, target) {
            assert_arrives(&game, target, &keys);
            reached += 1;
        }
    }
    assert!(reached > 15, "{reached}");
    assert_eq!(keys(&game, at(Kind::L, 1, 0, 1, Spin::None)), None, "the wall is in the way");
}
