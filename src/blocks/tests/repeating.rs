//! Held keys in the small games.

use super::Action::*;
use super::*;

#[test]
fn a_held_side_repeats_after_167_ms_and_then_every_33() {
    let mut game = game("classic", "O", "");
    assert_eq!(game.down(Left).column(), 3);
    assert_eq!(game.wait(166).column(), 3);
    assert_eq!(game.wait(1).column(), 2);
    assert_eq!(game.wait(32).column(), 2);
    assert_eq!(game.wait(1).column(), 1);
    assert_eq!(game.up(Left).wait(500).column(), 1);
}

#[test]
fn the_later_side_wins_and_the_other_resumes_with_a_fresh_delay() {
    let mut game = game("classic", "O", "");
    assert_eq!(game.down(Right).wait(167).column(), 6);
    assert_eq!(game.down(Left).wait(167).column(), 4);
    assert_eq!(game.up(Left).wait(166).column(), 4);
    assert_eq!(game.wait(1).column(), 5);
}

#[test]
fn releasing_the_earlier_side_does_not_disturb_the_later() {
    let mut game = game("classic", "O", "");
    assert_eq!(game.down(Right).down(Left).wait(100).up(Right).wait(67).column(), 3);
    assert_eq!(game.up(Left).wait(500).column(), 3);
}

#[test]
fn a_repeat_against_a_wall_schedules_nothing_and_keeps_its_rhythm() {
    let mut game = game("classic", "OO", "");
    game.down(Left).wait(410);
    assert_eq!((game.column(), game.next_due()), (0, Some(600 * MS)));
    game.tap(HardDrop);
    assert_eq!((game.column(), game.next_due()), (4, Some((167 + 8 * 33) * MS)));
}

#[test]
fn a_repeat_comes_before_gravity_at_the_same_instant() {
    // At 200 ms the piece can still shift over the tower; one row lower it could not.
    let mut game = game("classic", "O", &stack(".#........", 18));
    game.down(Left).wait(200);
    assert_eq!(game.settled()[..21], *".##......./.##.......");
}

#[test]
fn held_down_repeats_every_33_ms_until_that_piece_locks() {
    let mut game = game("classic", "OO", "");
    assert_eq!(game.down(SoftDrop).wait(32).altitude(), 17);
    assert_eq!(game.wait(1).altitude(), 16);
    game.wait(567);
    assert_eq!((game.board().stack_height(), game.altitude()), (2, 17));
    assert_eq!(game.wait(199).altitude(), 17);
}

#[test]
fn turning_and_dropping_never_repeat() {
    let mut game = game("classic", "T0T0", "");
    assert_eq!(game.down(Clockwise).wait(1000).piece().unwrap().orientation, 1);
    assert_eq!(game.down(HardDrop).wait(1000).settled().matches('#').count(), 4);
}

#[test]
fn release_all_stops_every_repeat() {
    let mut game = game("classic", "O", "");
    game.down(Right).down(Left).down(SoftDrop).apply(&Input::ReleaseAll);
    assert_eq!((game.wait(199).column(), game.altitude()), (4, 17));
}
