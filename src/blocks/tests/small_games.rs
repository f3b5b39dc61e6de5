//! Where Rush, Compact and Wide differ from Classic, and the faults that none of them may have.

use super::Action::*;
use super::*;

const SMALL: [&str; 4] = ["classic", "rush", "compact", "wide"];

/// A row of Wide with `#` in these columns.
fn wide_row(filled: impl Fn(usize) -> bool) -> String {
    (0..20).map(|x| if filled(x) { '#' } else { '.' }).collect()
}

#[test]
fn each_has_its_size_spawn_pace_and_preview() {
    for (mode, size, cells, interval, has_preview) in [
        ("rush", 200, [4, 5, 14, 15], 500, false),
        ("compact", 180, [14, 15, 24, 25], 600, false),
        ("wide", 600, [8, 9, 28, 29], 333, true),
    ] {
        let game = game(mode, "O", "");
        assert_eq!((game.grid().len(), game.current()), (size, cells.to_vec()), "{mode}");
        assert_eq!(
            (game.next_due(), game.preview(0).is_some()),
            (Some(interval * MS), has_preview)
        );
    }
}

#[test]
fn only_the_timer_speeds_rush_up() {
    let mut game = game("rush", "", "");
    let steps = [(); 3].map(|()| {
        game.taps(SoftDrop, 8).tick();
        game.now()
    });
    assert_eq!(steps, [500_000, 999_500, 1_498_500]);
    let interval = |steps| game.rules().gravity.interval(1, steps, 0).unwrap();
    assert_eq!([991, 992, 993, 1_000_000].map(interval), [4_500, 4_000, 4_000, 4_000]);
}

#[test]
fn the_small_games_ignore_handling_and_the_modern_keys() {
    for mode in SMALL {
        let mut game = game(mode, "", "");
        let before = game.clone();
        game.apply(&Input::Handling(Handling { das: 0, ..Handling::DEFAULT }));
        game.apply(&Input::Trainer(true));
        assert_eq!(*game.tap(Hold).tap(Anticlockwise).tap(HalfTurn), before);
    }
}

#[test]
fn rush_has_no_drop() {
    let mut game = game("rush", "", "");
    let before = game.clone();
    assert_eq!(*game.tap(HardDrop), before);
}

#[test]
fn wide_scores_200_a_row() {
    let mut game = game("wide", "I", &stack(&wide_row(|x| x != 8), 3));
    assert_eq!(game.tap(HardDrop).score(), 600);
}

#[test]
fn wide_pushes_a_turn_off_a_wall_just_far_enough() {
    for (side, column) in [(Left, 0), (Right, 16)] {
        let mut game = game("wide", "I", "");
        game.taps(side, 20).tap(Clockwise);
        assert_eq!((game.column(), game.piece().unwrap().orientation), (column, 1));
    }
}

#[test]
fn wide_does_not_push_a_turn_into_or_off_the_stack() {
    for (tower, steps_left) in [(3, 8), (3, 4)] {
        let mut game = game("wide", "I", &stack(&wide_row(|x| x == tower), 26));
        let upright = game.taps(Left, steps_left).taps(SoftDrop, 5).current();
        assert_eq!(game.tap(Clockwise).current(), upright);
    }
}

#[test]
fn wide_ends_with_a_cell_in_row_0_or_1() {
    for (rows, ending) in [(26, None), (27, Some(Ending::Overflow))] {
        let mut game = game("wide", "O", &stack(&wide_row(|x| x == 0), rows));
        assert_eq!(game.taps(Left, 8).tap(HardDrop).ending(), ending);
    }
}

#[test]
fn a_wide_piece_glides_until_its_next_step_but_never_through_a_settled_cell() {
    let roof = [wide_row(|x| x == 7), wide_row(|_| false), wide_row(|_| false)].join("/");
    let mut game = game("wide", "O", &roof);
    assert_eq!(game.wait(400).glide(), Some(333 * MS..666 * MS));
    assert_eq!(game.taps(SoftDrop, 27).glide(), Some(333 * MS..666 * MS));
    assert_eq!(game.tap(Left).glide(), None);
}

#[test]
fn down_does_not_hurry_the_clock() {
    for mode in SMALL {
        let mut game = game(mode, "", "");
        let due = game.next_due();
        assert_eq!((game.taps(SoftDrop, 25).now(), game.next_due()), (0, due), "{mode}");
    }
}

#[test]
fn neither_an_orientation_nor_a_held_down_carries_over() {
    for mode in SMALL {
        let mut game = game(mode, "TT", "");
        let spawned = game.piece();
        game.tap(Clockwise).down(SoftDrop);
        while game.settled().is_empty() {
            game.wait(1);
        }
        assert_eq!(game.piece(), spawned, "{mode}");
        let mut released = game.clone();
        assert_eq!(game.wait(150).current(), released.up(SoftDrop).wait(150).current(), "{mode}");
    }
}

#[test]
fn a_clear_does_not_copy_the_top_row() {
    for name in SMALL {
        let field = game(name, "", "").rules().field;
        let (width, height) = (usize::from(field.width), usize::from(field.height));
        let column = game(name, "O", "").column() as usize;
        let floor = format!("{:#<width$}", "#".repeat(column) + "..");
        let tower = stack(&format!("{:.<width$}", "#"), height - 1);
        let mut game = game(name, "O", &format!("{tower}/{floor}"));
        while game.lines() == 0 {
            game.tick();
        }
        assert_eq!(game.board().stack_height(), field.height - 1, "{name}");
    }
}

#[test]
fn a_held_drop_leaves_no_piece_in_mid_air() {
    for mode in ["classic", "compact", "wide"] {
        let mut game = game(mode, "OO", "");
        game.down(HardDrop).wait(2000);
        assert_eq!((game.board().stack_height(), game.settled().matches('#').count()), (2, 4));
    }
}

#[test]
fn every_game_ends_stays_ended_and_then_ignores_keys() {
    for mode in SMALL {
        let mut game = game(mode, "", "");
        game.advance_to(crate::time::MAX_TIME);
        let ended = game.clone();
        for action in Action::ALL {
            game.down(action).wait(5000).up(action).tick();
        }
        assert!(ended.ending().is_some(), "{mode}");
        assert_eq!((&game, game.next_due()), (&ended, None), "{mode}");
    }
}
