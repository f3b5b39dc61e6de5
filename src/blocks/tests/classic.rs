use super::Action::*;
use super::*;

#[test]
fn gravity_steps_every_200_ms_whatever_is_pressed() {
    let mut game = game("classic", "OO", "");
    assert_eq!(game.wait(199).altitude(), 18);
    assert_eq!(game.wait(1).altitude(), 17);
    assert_eq!(game.wait(100).tap(SoftDrop).altitude(), 16);
    assert_eq!(game.now(), 300 * MS, "Down does not run the clock");
    assert_eq!(game.wait(100).altitude(), 15);
    assert_eq!(game.wait(150).tap(HardDrop).altitude(), 18);
    assert_eq!(game.wait(50).altitude(), 17, "a spawn leaves the timer alone");
}

#[test]
fn tick_runs_the_clock_to_the_next_step() {
    let mut game = game("classic", "O", "");
    game.wait(130).tick();
    assert_eq!((game.now(), game.altitude()), (200 * MS, 17));
}

#[test]
fn a_piece_locks_on_the_step_that_it_cannot_make() {
    let mut game = game("classic", "OO", "");
    assert_eq!(game.wait(18 * 200 + 199).altitude(), 0);
    assert_eq!(game.wait(1).settled(), "....##..../....##....");
}

#[test]
fn rows_at_once_score_10_30_60_100() {
    for (rows, score) in [(1, 10), (2, 30), (3, 60), (4, 100)] {
        let mut game = game("classic", "I0", &stack("####.#####", rows));
        game.tap(HardDrop);
        assert_eq!((game.lines(), game.score()), (rows as u32, score));
        assert_eq!(game.settled(), stack("....#.....", 4 - rows));
    }
}

#[test]
fn row_0_is_judged_after_clearing() {
    let mut game = game("classic", "I0", &format!("{}/####.#####", stack("#.........", 19)));
    game.tap(HardDrop);
    assert_eq!(game.board().stack_height(), 19);
    assert_eq!(game.ending(), None);
}

#[test]
fn a_settled_cell_in_row_0_ends_the_game() {
    let mut game = game("classic", "I0", &stack("#.........", 16));
    game.taps(Left, 4).tap(HardDrop);
    assert_eq!(game.ending(), Some(Ending::Overflow));
    assert!(game.current().is_empty());
}

#[test]
fn a_blocked_spawn_ends_the_game() {
    let mut game = game("classic", "I1I0", &stack("....#.....", 17));
    game.tap(HardDrop);
    assert_eq!(game.ending(), Some(Ending::BlockOut));
    assert_eq!(game.take_events().last(), Some(&Event::Ended(Ending::BlockOut)));
}

#[test]
fn an_upright_i_at_a_wall_stays_as_it_is() {
    for (side, column) in [(Left, 0), (Right, 9)] {
        let mut game = game("classic", "I0", "");
        let upright = game.taps(side, 9).current();
        assert_eq!(game.column(), column);
        assert_eq!(game.tap(Clockwise).current(), upright);
    }
}

#[test]
fn wiggling_and_spinning_never_hold_a_landed_piece_up() {
    let mut game = game("classic", "O", "");
    game.wait(18 * 200);
    for _ in 0..10 {
        assert_eq!(game.settled(), "");
        game.tap(Left).tap(Clockwise).wait(10).tap(Right).wait(10);
    }
    assert_eq!(game.settled(), "....##..../....##....");
}
