//! How Marathon, Sprint, Ultra and Dig go on and end.

use super::Action::*;
use super::*;

/// Clears two rows with five O pieces, from a standing start.
fn clear_two(game: &mut Game) {
    for column in [0, 8, 2, 6, 4] {
        let side = if column < 4 { Left } else { Right };
        game.taps(side, 4_usize.abs_diff(column)).tap(HardDrop);
    }
}

fn only_o(mode: &str, goal: Option<u32>, level: Option<u32>) -> Game {
    start(mode, &Options { goal, level, ..options(&"O".repeat(600), "") })
}

fn holes(game: &Game) -> Vec<usize> {
    game.settled()
        .split('/')
        .filter(|row| row.matches('#').count() == 9)
        .map(|row| row.find('.').unwrap())
        .collect()
}

#[test]
fn sprint_and_marathon_finish_at_their_goal() {
    for (mode, goal, lines) in
        [("sprint", None, 40), ("sprint", Some(3), 4), ("marathon", None, 150)]
    {
        let mut game = only_o(mode, goal, None);
        while game.ending().is_none() {
            clear_two(game.wait(1));
        }
        assert_eq!(
            (game.ending(), game.lines(), game.lines_left()),
            (Some(Ending::Finished), lines, Some(0))
        );
        assert_eq!((game.wait(1000).now(), game.current()), (u64::from(lines) / 2 * MS, vec![]));
    }
}

#[test]
fn marathon_gains_a_level_every_10_lines_from_10_times_its_first() {
    let mut game = only_o("marathon", Some(ENDLESS), Some(3));
    let mut levels = Vec::new();
    for _ in 0..110 {
        clear_two(&mut game);
        levels.push(game.level());
    }
    assert_eq!([28, 30, 38, 40, 220].map(|lines| levels[lines / 2 - 1]), [3, 4, 4, 5, 23]);
    assert_eq!((game.ending(), game.lines_left()), (None, None));

    let mut sprint = only_o("sprint", None, None);
    for _ in 0..10 {
        clear_two(&mut sprint);
    }
    assert_eq!(sprint.level(), 1);
}

#[test]
fn ultra_ends_at_two_minutes_exactly_and_keeps_the_last_drop_points() {
    let mut game = game("ultra", "", "");
    game.advance_to(120_000 * MS - 1);
    assert_eq!(game.tap(SoftDrop).ending(), None);
    assert_eq!(
        (game.wait(5000).ending(), game.now(), game.score()),
        (Some(Ending::TimeUp), 120_000 * MS, 1)
    );
}

#[test]
fn dig_deals_the_same_holes_for_good_whatever_the_pieces() {
    for queue in ["", "TTT"] {
        assert_eq!(
            holes(&start("dig", &Options { seed: 1, ..options(queue, "") })),
            [7, 9, 6, 9, 8, 6, 8, 7, 2, 0]
        );
    }
}

#[test]
fn no_two_neighbouring_holes_are_in_line_and_every_column_has_some() {
    let boards = (0..50).map(|seed| holes(&start("dig", &Options { seed, ..Options::default() })));
    let boards: Vec<_> = boards.collect();
    assert!(
        boards
            .iter()
            .all(|holes| holes.len() == 10 && holes.windows(2).all(|pair| pair[0] != pair[1]))
    );
    assert!((0..10).all(|column| boards.iter().any(|holes| holes[1..].contains(&column))));
}

/// Drops an upright I into the highest hole.
fn plug(game: &mut Game) {
    let hole = holes(game)[0];
    game.taps(Left, 5).taps(Right, hole).tap(HardDrop);
}

#[test]
fn dig_tops_up_to_10_rows_until_its_goal_is_on_the_field() {
    let mut game = start("dig", &Options { seed: 1, goal: Some(11), ..options("I1I1", "") });
    plug(&mut game);
    assert_eq!((holes(&game).len(), game.lines_left()), (10, Some(10)));
    plug(&mut game);
    assert_eq!((holes(&game).len(), game.lines_left()), (9, Some(9)));
}

#[test]
fn only_garbage_counts_in_dig() {
    let mut game =
        start("dig", &Options { seed: 1, goal: Some(1), ..options("I0I1", "###....###") });
    assert_eq!((game.tap(HardDrop).lines(), game.lines_left()), (1, Some(1)));
    plug(&mut game);
    assert_eq!(game.ending(), Some(Ending::Finished));
}
