use super::*;

fn refusal(mode: &str, queue: &str, board: &str) -> String {
    setup(mode, &options(queue, board)).unwrap_err().to_string()
}

#[test]
fn case_and_spaces_do_not_matter() {
    let clean = game("classic", "T2IL", "TT.......#");
    assert_eq!(game(" Clas sic\n", " t 2i\u{a0}l ", " tt.......# "), clean);
}

#[test]
fn a_refusal_names_the_option_and_the_cause() {
    let too_tall = stack("#.........", 21);
    for (mode, queue, board, start) in [
        ("chess", "", "", "mode: unknown mode \"chess\"; the modes are classic"),
        ("", "", "", "mode: unknown mode \"\""),
        ("classic", "TQ", "", "queue: unknown piece \"Q\""),
        ("classic", "Т", "", "queue: unknown piece \"Т\""),
        ("classic", "T4", "", "queue: T has no orientation 4; in this mode it has 4"),
        ("classic", "2T", "", "queue: the orientation 2 does not follow a piece letter"),
        ("classic", "T12", "", "queue: the orientation 2 does not follow a piece letter"),
        ("classic", "", "#........./###", "board: row 2 has 3 cells, but this mode is 10 wide"),
        ("classic", "", "#..........", "board: row 1 has 11 cells"),
        ("classic", "", "#........./", "board: row 2 has 0 cells"),
        ("classic", "", "#........é", "board: unknown cell \"é\" in row 1"),
        ("classic", "", &too_tall, "board: 21 rows are too tall; this mode is 20 high"),
    ] {
        let message = refusal(mode, queue, board);
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_refusal_quotes_only_the_start_of_a_long_value() {
    let message = refusal(&"я".repeat(10_000), "", "");
    assert!(message.contains(&format!("\"{}…\"", "я".repeat(32))), "{message}");
}

#[test]
fn full_rows_of_a_starting_board_go_unscored() {
    let game = game("classic", "", "#........./##########/.#......../IIIIJJJLLL");
    assert_eq!(game.settled(), "#........./.#........");
    assert_eq!((game.score(), game.lines()), (0, 0));
}

#[test]
fn letters_on_a_board_keep_their_colour() {
    let game = game("classic", "", "T#........");
    assert_eq!(
        game.grid()[190..193],
        [Cell::Done(Block::Piece(Kind::T)), Cell::Done(Block::Grey), Cell::Empty]
    );
}

#[test]
fn a_board_that_blocks_the_spawn_starts_as_over() {
    let game = game("classic", "O", &stack("....#.....", 19));
    assert_eq!(game.ending(), Some(Ending::BlockOut));
}

#[test]
fn goal_and_level_are_only_for_the_modes_that_have_them() {
    for (mode, goal, level, refusal) in [
        ("classic", Some(40), None, "goal: classic has no goal to choose"),
        ("ultra", Some(40), None, "goal: ultra has no goal to choose"),
        (
            "sprint",
            Some(ENDLESS),
            None,
            "goal: expected 1 to 10000 lines; only marathon may be endless",
        ),
        ("dig", Some(0), None, "goal: expected 1 to 10000 lines; only marathon may be endless"),
        ("sprint", None, Some(2), "level: sprint has no level to choose"),
        ("marathon", None, Some(0), "level: expected 1 to 20"),
        ("marathon", None, Some(21), "level: expected 1 to 20"),
    ] {
        let refused = setup(mode, &Options { goal, level, ..Options::default() }).unwrap_err();
        assert_eq!(refused.to_string(), refusal);
    }
}
