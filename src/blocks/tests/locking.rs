//! Gravity and lock delay in the modern modes.

use super::Action::*;
use super::*;

fn locked(game: &Game) -> u32 {
    game.stats().pieces
}

fn marathon(level: u32, queue: &str, board: &str) -> Game {
    start("marathon", &Options { level: Some(level), ..options(queue, board) })
}

/// Shifts to and fro, a millisecond apart.
fn wiggle(game: &mut Game, shifts: usize) -> &mut Game {
    (0..shifts).fold(game, |game, index| game.wait(1).tap([Left, Right][index % 2]))
}

#[test]
fn each_level_has_its_gravity_and_from_19_it_is_instant() {
    for level in 1..=18 {
        let seconds = (0.8 - f64::from(level - 1) * 0.007).powi(level as i32 - 1);
        assert_eq!(marathon(level, "", "").next_due(), Some((seconds * 1e6).round() as u64));
    }
    for level in [19, 20] {
        let mut game = marathon(level, "O", "....##....");
        assert_eq!((game.altitude(), game.next_due()), (1, Some(500 * MS)));
        assert_eq!((game.taps(Left, 2).altitude(), game.score()), (0, 0));
    }
}

#[test]
fn a_resting_piece_locks_500_ms_after_it_lands() {
    let mut game = game("sprint", "O", "");
    assert_eq!(locked(game.wait(19_499)), 0);
    assert_eq!(locked(game.wait(1)), 1);
    assert_eq!(game.next_due(), Some(20_500 * MS), "a spawn restarts the gravity timer");
}

#[test]
fn tick_runs_to_the_next_step_or_lock() {
    let mut game = game("sprint", "O", "");
    game.wait(300).tick();
    assert_eq!((game.now(), game.altitude()), (1000 * MS, 18));
    game.land().tick();
    assert_eq!((game.now(), locked(&game)), (1500 * MS, 1));
}

#[test]
fn a_successful_shift_or_turn_restarts_the_timer_and_turning_o_succeeds() {
    for action in [Left, Clockwise, HalfTurn] {
        let mut game = game("sprint", "O", "");
        assert_eq!(locked(game.land().wait(499).tap(action).wait(499)), 0);
        assert_eq!(locked(game.wait(1)), 1);
    }
}

#[test]
fn a_failed_move_or_a_soft_drop_neither_restarts_nor_counts() {
    let mut game = game("sprint", "I1", &stack("#####.####", 8));
    game.land().wait(499).taps(Left, 20).taps(Clockwise, 20).tap(SoftDrop);
    assert_eq!(locked(&game), 0);
    assert_eq!(locked(game.wait(1)), 1);
}

#[test]
fn the_fifteenth_move_locks_a_resting_piece_at_once() {
    let mut game = game("sprint", "O", "");
    assert_eq!(locked(wiggle(game.land(), 14)), 0);
    assert_eq!(locked(game.tap(Clockwise)), 1);
}

#[test]
fn the_counter_returns_to_0_only_on_a_new_lowest_row() {
    let mut game = game("sprint", "O", "...##.....");
    wiggle(game.land(), 13).taps(Right, 1);
    assert_eq!((locked(&game), game.altitude()), (0, 1));
    game.tap(Right).tap(SoftDrop);
    assert_eq!((locked(&game), game.altitude()), (0, 0), "in the air at 15, then lower than ever");
    assert_eq!(locked(game.taps(Clockwise, 14)), 0);
    assert_eq!(locked(game.tap(Clockwise)), 1);
}

#[test]
fn moves_in_the_air_count_and_a_spent_piece_locks_as_it_lands() {
    let mut game = game("sprint", "I", "");
    game.land().tap(Clockwise).tap(Anticlockwise);
    assert_eq!(game.altitude(), 2);
    assert_eq!(locked(wiggle(&mut game, 13).tap(SoftDrop)), 0);
    assert_eq!(locked(game.tap(SoftDrop)), 1);
}

#[test]
fn no_wiggling_or_spinning_holds_a_landed_piece_up_for_30_seconds() {
    for kind in Kind::ALL {
        for actions in
            [[Left, Right], [Clockwise, Clockwise], [Clockwise, Anticlockwise], [HalfTurn, Left]]
        {
            let mut game = game("sprint", &kind.letter().to_string(), "");
            game.land();
            for action in actions.into_iter().cycle().take(100) {
                game.wait(300).tap(action);
            }
            assert!(locked(&game) > 0, "{kind:?} {actions:?}");
        }
    }
}

#[test]
fn moves_do_not_hold_gravity_back() {
    let mut game = game("sprint", "O", "");
    assert_eq!(wiggle(&mut game, 3000).altitude(), 16);

    let mut game = super::game("sprint", "O", "....#.....");
    game.wait(18_400).tap(Clockwise).wait(400).tap(Right);
    assert_eq!(game.next_due(), Some(19_000 * MS), "the rhythm outlasts a rest");
}

#[test]
fn there_are_three_ways_to_lose() {
    let tower = stack("....#.....", 20);
    assert_eq!(
        game("sprint", "TT", &stack("....#.....", 19)).tap(HardDrop).ending(),
        Some(Ending::BlockOut)
    );
    assert_eq!(game("sprint", "O", &tower).tap(HardDrop).ending(), Some(Ending::LockOut));

    let mut clearing = game("sprint", "I", &format!("###....###/{tower}"));
    assert_eq!(clearing.tap(HardDrop).ending(), None, "a lock above the field that clears is safe");

    assert_eq!(game("dig", "", &stack("#.........", 30)).ending(), None);
    assert_eq!(game("dig", "", &stack("#.........", 31)).ending(), Some(Ending::TopOut));
}

#[test]
fn a_held_piece_that_has_no_room_blocks_out() {
    let mut game = game("sprint", "OI", &stack("...#......", 21));
    assert_eq!((game.tap(SoftDrop).tap(Hold).ending(), game.score()), (Some(Ending::BlockOut), 1));
}
