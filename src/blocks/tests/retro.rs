use super::Action::*;
use super::*;
use crate::blocks::rules::timing::retro_frames as frames;

fn at_level(level: u32, queue: &str, board: &str) -> Game {
    start("retro", &Options { level: Some(level), ..options(queue, board) })
}

/// Steps the piece down until it locks.
fn push_down(game: &mut Game) -> &mut Game {
    while game.piece().is_some() {
        game.tap(SoftDrop);
    }
    game
}

#[test]
fn pieces_appear_flat_side_up_in_the_top_row_and_stand_right_of_the_middle() {
    for (kind, flat, upright) in [
        ("T", &[4, 5, 6, 15][..], &[4, 5, 15][..]),
        ("J", &[4, 5, 6, 16], &[5, 14, 15]),
        ("L", &[4, 5, 6, 14], &[5, 15]),
        ("S", &[5, 6, 14, 15], &[5, 6, 16]),
        ("Z", &[4, 5, 15, 16], &[5, 6, 15]),
        ("O", &[4, 5, 14, 15], &[4, 5, 14, 15]),
        ("I", &[3, 4, 5, 6], &[5, 15]),
    ] {
        let mut game = game("retro", kind, "");
        assert_eq!(game.current(), flat, "{kind}");
        assert_eq!(game.tap(Clockwise).current(), upright, "{kind}");
        assert_eq!(game.tap(Anticlockwise).current(), flat, "{kind}");
    }
}

#[test]
fn there_is_no_hold_hard_drop_half_turn_kick_ghost_or_handling() {
    let mut game = game("retro", "I", "");
    let handling = Input::Handling(Handling { das: 0, ..Handling::DEFAULT });
    let inputs = [Hold, HardDrop, HalfTurn, SonicDrop, ToLeftWall].map(Input::Press);
    assert!(inputs.iter().chain([&handling]).all(|input| !game.apply(input)));
    assert_eq!(game.grid_with(Extras { ghost: true, ..Extras::default() }), game.grid());
    assert_eq!(game.tap(Clockwise).taps(Left, 5).tap(Clockwise).piece().unwrap().orientation, 1);
}

#[test]
fn a_row_takes_the_levels_frames_and_a_step_that_fails_locks() {
    for (level, count) in [(0, 48), (8, 8), (9, 6), (12, 5), (13, 4), (18, 3), (19, 2)] {
        assert_eq!(at_level(level, "", "").next_due(), Some(frames(count)), "level {level}");
    }
    let mut game = at_level(19, "I", "");
    assert_eq!(game.run_to(frames(40) - 1).stats().pieces, 0);
    assert_eq!(game.run_to(frames(40)).stats().pieces, 1);
}

#[test]
fn soft_drop_is_two_frames_and_a_point_a_row_and_ends_with_its_piece() {
    let mut game = game("retro", "II", "");
    assert_eq!(game.down(SoftDrop).run_to(frames(8)).altitude(), 14);
    game.run_to(frames(38 + 10 + 47));
    assert_eq!((game.score(), game.stats().pieces, game.altitude()), (19, 1, 19));
}

#[test]
fn repeat_starts_after_16_frames_and_comes_every_6() {
    let mut game = game("retro", "O", "");
    game.down(Left);
    let columns = [15, 16, 21, 22].map(|count| game.run_to(frames(count)).column());
    assert_eq!(columns, [3, 2, 2, 1]);
}

#[test]
fn a_blocked_shift_charges_fully_and_the_charge_stands_still_between_pieces() {
    let mut game = game("retro", "OO", "");
    push_down(game.taps(Left, 4).down(Left));
    // As on the console, the charge goes to whichever side is held as the next piece appears.
    assert_eq!(game.up(Left).down(Right).run_to(frames(10)).column(), 5);

    let mut game = super::game("retro", "OO", "");
    push_down(game.down(Left).run_to(frames(4)));
    let columns = [4 + 10 + 11, 4 + 10 + 12].map(|count| game.run_to(frames(count)).column());
    assert_eq!(columns, [4, 3]);
}

#[test]
fn the_entry_delay_grows_with_the_height_and_a_clear_adds_18_frames() {
    for (rows, count) in [(0, 10), (1, 10), (2, 12), (5, 12), (6, 14), (13, 16), (14, 18), (18, 18)]
    {
        let mut game = game("retro", "I", &stack("....#.....", rows));
        assert_eq!(push_down(&mut game).next_due(), Some(frames(count)), "on {rows} rows");
    }
    let mut game = game("retro", "I", "#........./###....###");
    let filled = |game: &Game| game.grid().iter().position(|&cell| cell != Cell::Empty);
    assert_eq!(filled(push_down(&mut game).run_to(frames(18) - 1)), Some(180));
    assert_eq!(filled(game.run_to(frames(18))), Some(190));
    assert_eq!([27, 28].map(|count| game.run_to(frames(count)).piece().is_some()), [false, true]);
}

#[test]
fn the_level_first_rises_by_the_consoles_formula() {
    for (start, lines) in [(0, 10), (5, 60), (9, 100), (15, 100), (16, 110), (18, 130), (19, 140)] {
        let gravity = at_level(start, "", "").rules().gravity;
        let levels = [lines - 1, lines, lines + 9, lines + 10]
            .map(|lines| gravity.level_after_clear(start, 1, lines) - start);
        assert_eq!(levels, [0, 1, 1, 2], "from level {start}");
    }
}

#[test]
fn a_clear_scores_by_the_level_after_it() {
    let mut game = game("retro", "I1I1I1O", &stack("#####.####", 12));
    game.run_to(1000 * MS);
    while game.lines() < 12 {
        game.tick();
    }
    assert_eq!((game.score(), game.level()), (1200 + 1200 + 2400, 1));
    assert_eq!((game.stats().quad_lines, game.stats().drought), (12, 0));
    game.tick();
    assert_eq!(push_down(&mut game).stats().drought, 1);
}

#[test]
fn a_piece_repeats_once_in_28_deals() {
    let pieces = super::dealing::dealt("retro", 1, "", 28_000);
    let repeats = pieces.windows(2).filter(|pair| pair[0] == pair[1]).count();
    assert!((880..1120).contains(&repeats), "{repeats}");
}

#[test]
fn a_tick_after_a_lock_stops_at_the_new_piece() {
    for (board, delay) in [("", 10), ("###....###", 28)] {
        let mut game = game("retro", "II", board);
        push_down(&mut game).tick();
        assert_eq!((game.now(), game.altitude()), (frames(delay), 19));
        game.tick();
        assert_eq!((game.now(), game.altitude()), (frames(delay + 48), 18));
    }
}

/// Both differ from the console, as `docs/rule-sets.md` says, and stored replays depend on them.
#[test]
fn every_soft_drop_scores_and_a_piece_that_does_not_fit_ends_the_game_as_it_appears() {
    let mut game = game("retro", "II", "");
    assert_eq!(push_down(&mut game).score(), 19, "each row is a press of its own");
    let mut game = super::game("retro", "II", &stack("....#.....", 19));
    assert_eq!(push_down(&mut game).run_to(frames(18)).ending(), Some(Ending::BlockOut));
}
