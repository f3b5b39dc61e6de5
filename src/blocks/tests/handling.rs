use super::Action::*;
use super::*;

#[test]
fn das_and_arr_run_to_a_tenth_of_a_millisecond() {
    let mut game = handled("O", "", |handling| (handling.das, handling.arr) = (83_300, 16_700));
    game.down(Right);
    for (time, column) in [(83_299, 5), (83_300, 6), (99_999, 6), (100_000, 7)] {
        game.advance_to(time);
        assert_eq!(game.column(), column);
    }
}

#[test]
fn arr_0_goes_straight_to_the_wall_as_one_lock_reset() {
    let mut game = handled("O", "", |handling| (handling.das, handling.arr) = (50 * MS, 0));
    game.land().taps(Clockwise, 12);
    assert_eq!(game.down(Left).wait(49).column(), 3);
    assert_eq!((game.wait(1).column(), game.stats().pieces), (0, 0));
    assert_eq!(game.next_due(), Some(550 * MS), "against the wall nothing repeats");
    assert_eq!(game.tap(Clockwise).stats().pieces, 1);
}

#[test]
fn das_0_with_arr_0_makes_a_tap_reach_the_wall() {
    assert_eq!(
        handled("O", "", |handling| (handling.das, handling.arr) = (0, 0)).tap(Right).column(),
        8
    );
}

#[test]
fn a_charge_carries_over_to_the_next_piece_and_through_a_turn() {
    let mut game = handled("OIO", "", |handling| handling.arr = 0);
    assert_eq!(game.down(Right).wait(167).tap(HardDrop).column(), 6);
    assert_eq!(game.tap(Clockwise).column(), 9);
    assert_eq!(game.tap(Hold).column(), 8);
}

#[test]
fn dcd_pauses_a_charged_repeat_after_a_spawn_or_a_turn() {
    let mut game = handled("OI", "", |handling| (handling.arr, handling.dcd) = (0, 40 * MS));
    assert_eq!(game.down(Right).wait(160).tap(Clockwise).wait(7).column(), 8, "not yet charged");
    assert_eq!(game.tap(HardDrop).wait(39).column(), 3);
    assert_eq!(game.wait(1).column(), 6);
    assert_eq!(game.tap(Clockwise).wait(39).column(), 8);
    assert_eq!(game.wait(1).column(), 9);
}

#[test]
fn a_soft_drop_falls_one_row_at_once_and_then_sdf_times_faster() {
    let mut game = handled("O", "", |handling| handling.sdf = Some(10));
    assert_eq!(game.wait(950).down(SoftDrop).altitude(), 18);
    assert_eq!(game.wait(99).altitude(), 18);
    assert_eq!((game.wait(201).altitude(), game.score()), (15, 4));
    assert_eq!(game.wait(50).up(SoftDrop).wait(949).altitude(), 15);
    assert_eq!((game.wait(1).altitude(), game.score()), (14, 4));
}

#[test]
fn an_infinite_sdf_reaches_the_floor_without_locking_and_stays_on() {
    let mut game = handled("OO", "", |handling| handling.sdf = None);
    assert_eq!((game.down(SoftDrop).altitude(), game.score(), game.stats().pieces), (0, 19, 0));
    assert_eq!(game.tap(HardDrop).altitude(), 2);
}

#[test]
fn without_gravity_nothing_is_due_and_sdf_multiplies_level_1() {
    let mut game = Game::new(&Setup::new(&TRIAL, &options("O", "")).unwrap());
    game.down(Left).wait(1000).tick();
    assert_eq!((game.next_due(), game.now(), game.altitude()), (None, 1000 * MS, 8));
    assert_eq!(game.down(SoftDrop).wait(100).altitude(), 5);
    game.advance_to(crate::time::MAX_TIME);
    assert_eq!((game.altitude(), game.stats().pieces), (0, 0));
}

#[test]
fn the_guard_saves_the_next_piece_from_a_late_hard_drop() {
    for (guard, late, pieces) in [(100, 99, 1), (100, 100, 2), (0, 0, 2)] {
        let mut game = handled("", "", |handling| handling.guard = guard * MS);
        assert_eq!(game.land().wait(500 + late).tap(HardDrop).stats().pieces, pieces);
    }
    assert_eq!(game("sprint", "", "").taps(HardDrop, 2).stats().pieces, 2);
}

#[test]
fn keys_held_in_the_countdown_carry_in_with_hold_first() {
    let mut game = handled("OT", "", |handling| handling.arr = 0);
    let held = [(Clockwise, 900), (HardDrop, 800), (Right, 700), (Hold, 0)]
        .map(|(action, ms)| (action, ms * MS));
    for input in carried_in(&held) {
        game.apply(&input);
    }
    let piece = game.piece().unwrap();
    assert_eq!(
        (piece.kind, piece.orientation, game.column(), game.stats().pieces),
        (Kind::T, 1, 8, 0)
    );
}

#[test]
fn a_side_pressed_late_in_the_countdown_keeps_its_partial_charge() {
    let mut game = game("sprint", "O", "");
    game.apply(&Input::Charged(Side::Left, 100 * MS));
    assert_eq!(game.wait(66).column(), 4);
    assert_eq!(game.wait(1).column(), 3);
}

#[test]
fn times_are_rounded_to_a_step_within_their_range() {
    let times = [0.0, 16.666, 1000.0, 1000.01, -0.01, f64::NAN].map(Handling::time_from_ms);
    assert_eq!(times, [Some(0), Some(16_700), Some(1_000_000), None, None, None]);
}
