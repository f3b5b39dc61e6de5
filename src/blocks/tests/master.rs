use super::Action::*;
use super::*;
use crate::blocks::grade::Sections;
use crate::blocks::rules::timing::master_frames as frames;
use crate::time::SECOND;

/// Holds soft drop until the piece locks.
fn push_down(game: &mut Game) -> &mut Game {
    game.down(SoftDrop);
    while game.piece().is_some() {
        game.advance_to(game.next_due().unwrap());
    }
    game.up(SoftDrop)
}

fn await_piece(game: &mut Game) -> &mut Game {
    while game.piece().is_none() {
        game.advance_to(game.next_due().unwrap());
    }
    game
}

#[test]
fn pieces_appear_flat_side_up_and_keep_their_lowest_row() {
    assert_eq!(game("master", "T", "").current(), [3, 4, 5, 14]);
    assert_eq!(game("master", "I", "").current(), [3, 4, 5, 6]);
    for kind in ["J", "L", "O", "S", "T", "Z"] {
        let mut game = game("master", kind, "");
        assert!((0..4).all(|_| game.tap(Clockwise).altitude() == 18), "{kind}");
    }
}

#[test]
fn a_turn_tries_one_right_and_one_left_but_i_never_kicks() {
    let mut t = game("master", "T", "");
    assert_eq!(t.tap(Anticlockwise).taps(Left, 5).tap(Clockwise).current(), [0, 1, 2, 11]);
    assert_eq!(t.tap(Clockwise).taps(Right, 9).tap(Anticlockwise).current(), [7, 8, 9, 18]);
    let mut i = game("master", "I", "");
    assert_eq!(i.tap(Clockwise).taps(Right, 5).tap(Clockwise).piece().unwrap().orientation, 1);
}

#[test]
fn a_flat_piece_first_blocked_in_its_middle_column_does_not_kick() {
    let turns = |kind, roof: &str| {
        let Setup { board, rules, .. } =
            setup("master", &options("", &format!("{roof}/........../.........."))).unwrap();
        let piece =
            Piece::new(piece::Dealt::upright(kind), Point { x: 3, y: 2 }, rules.rotation.shapes);
        rules.rotation.turn(piece, Turn::Clockwise, &board).map(|turned| turned.offset)
    };
    assert_eq!([Kind::J, Kind::L, Kind::T].map(|kind| turns(kind, "....#.....")), [None; 3]);
    assert_eq!(turns(Kind::L, "...#......"), Some((1, 0)));
    assert_eq!(turns(Kind::S, "...#......"), Some((1, 0)));
}

#[test]
fn a_turn_key_that_is_held_as_a_piece_appears_turns_it() {
    let mut game = game("master", "TTT", "");
    assert_eq!(await_piece(push_down(game.down(Clockwise))).piece().unwrap().orientation, 1);
    push_down(&mut game).up(Clockwise).tap(Anticlockwise);
    assert_eq!(await_piece(&mut game).piece().unwrap().orientation, 0);
}

#[test]
fn entry_takes_30_frames_and_a_clear_41_more_while_repeat_charges() {
    for (board, delay) in [("", frames(30)), ("#........./###....###", frames(41) + frames(30))] {
        let mut game = game("master", "IO", board);
        let locked = push_down(&mut game).down(Left).now();
        assert_eq!(await_piece(&mut game).now() - locked, delay);
        assert_eq!(game.run_to(locked + delay + frames(4) + 2).column(), 0);
    }
}

#[test]
fn only_falling_resets_the_lock_delay_and_soft_drop_locks_on_touching() {
    let resting = || {
        let mut game = game("master", "O", &stack("...###....", 18));
        game.wait(400);
        game
    };
    assert_eq!(resting().tap(Left).tap(Clockwise).wait(100).stats().pieces, 1);
    assert_eq!(resting().taps(Right, 2).tap(SoftDrop).wait(499).stats().pieces, 0);
    assert_eq!(resting().tap(SoftDrop).stats().pieces, 1);
}

#[test]
fn gravity_follows_the_table_and_the_ghost_goes_at_level_100() {
    let Rules { gravity, controls, .. } = *game("master", "", "").rules();
    let intervals =
        [0, 29, 30, 199, 200, 251, 400, 499, 500, 999].map(|it| gravity.interval(it, 0, 0));
    let expected = [1_066_666, 1_066_666, 711_111, 29_629, 1_066_666, 16_666, 3333, 5555, 0, 0];
    assert_eq!(intervals, expected.map(Some));
    assert_eq!([99, 100].map(|level| controls.has_ghost(level)), [true, false]);
}

#[test]
fn the_level_stops_before_each_hundred_and_the_game_ends_at_999() {
    let gravity = game("master", "", "").rules().gravity;
    let entered = [0, 98, 99, 199, 997, 998].map(|level| gravity.level_at_entry(level));
    assert_eq!(entered, [1, 99, 99, 199, 998, 998]);

    let mut game = start("custom", &ruled("master_width-4", &"I".repeat(600), ""));
    assert_eq!(game.level(), 0);
    game.advance_to(10_000 * SECOND);
    assert_eq!((game.ending(), game.level()), (Some(Ending::Finished), 999));
    assert_eq!(game.sections().times().count(), 10);
    assert_eq!(game.sections().times().sum::<u64>(), game.now());
}

#[test]
fn a_clear_scores_by_level_rows_soft_drop_combo_and_perfect_clear() {
    let mut game = game("master", "I1I1", &stack("#####.####", 8));
    // From its spawn, an upright I has 17 rows to fall. The combo is 7, and then 13.
    assert_eq!(push_down(&mut game).score(), (1 + 17) * 4 * 7);
    assert_eq!(await_piece(&mut game).level(), 5);
    assert_eq!(push_down(&mut game).score(), 504 + (3 + 17) * 4 * 13 * 4);
}

#[test]
fn grades_go_by_score_and_the_top_one_by_three_checkpoints() {
    let grades = [0, 399, 400, 12_000, 16_000, 500_000].map(|it| Sections::default().grade(it));
    assert_eq!(grades, ["9", "9", "8", "1", "S1", "S9"]);
    let mut just = vec![(0, 0); 10];
    (just[2], just[4]) = ((255 * SECOND, 12_000), (450 * SECOND, 40_000));
    just[9] = (810 * SECOND, 126_000);
    assert_eq!(Sections(just.clone()).grade(126_000), "GM");
    for (index, (late, short)) in [2, 4, 9].into_iter().flat_map(|it| [(it, (1, 0)), (it, (0, 1))])
    {
        let mut missed = just.clone();
        missed[index] = (just[index].0 + late, just[index].1 - short);
        assert_eq!(Sections(missed).grade(126_000), "S9");
    }
}

#[test]
fn the_dealer_avoids_the_last_four_and_never_starts_with_s_z_or_o() {
    let firsts: String =
        (0..200).map(|seed| super::dealing::dealt("master", seed, "", 1).concat()).collect();
    assert!(!firsts.contains(['S', 'Z', 'O']) && "IJLT".chars().all(|kind| firsts.contains(kind)));
    // Four tries all fail a little under (4/7)⁴ of the time, because the four may hold repeats.
    let pieces = super::dealing::dealt("master", 1, "", 20_000);
    let repeats = pieces.windows(5).filter(|run| run[..4].contains(&run[4])).count();
    assert!((1600..2133).contains(&repeats), "{repeats}");
}
