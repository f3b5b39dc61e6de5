use super::super::piece::Dealt;
use super::super::rules::attack::{Boost, Landing, STANDARD};
use super::super::rules::rotation::Turned;
use super::super::rules::spins::Spins;
use super::Action::*;
use super::*;

const T_SLOT: &str = "####....../###...####/####.#####";

/// Points at level 1, and attack.
fn worth(clear: Clear) -> (u64, u32) {
    (clear.points(), clear.attack.lines())
}

impl Streaks {
    fn extend(&mut self, rows: u8, spin: Spin, leaves_nothing: bool) -> Clear {
        STANDARD.judge(
            Landing { rows, spin, leaves_nothing, clears_garbage: true },
            self,
            Boost::NONE,
        )
    }
}

fn t_spin(piece: Piece, turn: Turn, kick: usize, board: &Board) -> Spin {
    Spins::T.judge(Turned { piece, turn, kick, offset: (0, 0) }, board)
}

fn after_a_quad() -> Streaks {
    let mut chain = Streaks::default();
    chain.extend(4, Spin::None, false);
    chain.extend(0, Spin::None, false);
    chain
}

#[test]
fn every_cell_of_the_table() {
    let table: [(Spin, &[(u64, u32)]); 3] = [
        (Spin::None, &[(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)]),
        (Spin::Mini, &[(100, 0), (200, 0), (400, 1)]),
        (Spin::Full, &[(400, 0), (800, 2), (1200, 4), (1600, 6)]),
    ];
    for (spin, cells) in table {
        for (rows, &(points, attack)) in (0..).zip(cells) {
            assert_eq!(worth(Streaks::default().extend(rows, spin, false)), (points, attack));
            let is_difficult = rows == 4 || rows > 0 && spin != Spin::None;
            let chained =
                if is_difficult { (points * 3 / 2, attack + 1) } else { (points, attack) };
            assert_eq!(worth(after_a_quad().extend(rows, spin, false)), chained, "{spin:?} {rows}");
        }
    }
}

#[test]
fn a_perfect_clear_adds_points_and_attacks_for_10() {
    for (rows, points) in [(1, 100 + 800), (2, 300 + 1200), (3, 500 + 1800), (4, 800 + 2000)] {
        assert_eq!(worth(Streaks::default().extend(rows, Spin::None, true)), (points, 10));
    }
    assert_eq!(worth(after_a_quad().extend(4, Spin::None, true)), (1200 + 3200, 10));
    assert_eq!(worth(after_a_quad().extend(2, Spin::Full, true)), (1800 + 1200, 10));
}

#[test]
fn a_plain_clear_ends_back_to_back_and_a_piece_without_one_does_not() {
    for (rows, spin, survives) in
        [(0, Spin::None, true), (0, Spin::Full, true), (3, Spin::None, false)]
    {
        let mut chain = after_a_quad();
        chain.extend(rows, spin, false);
        assert_eq!(chain.extend(4, Spin::None, false).is_back_to_back(), survives);
    }
}

#[test]
fn a_combo_counts_from_0_and_back_to_back_does_not_multiply_it() {
    let mut chain = Streaks::default();
    for (combo, attack) in (0..).zip([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]) {
        assert_eq!(worth(chain.extend(1, Spin::None, false)), (100 + 50 * combo, attack));
    }
    chain.extend(0, Spin::Mini, false);
    assert_eq!(worth(chain.extend(4, Spin::None, false)), (800, 4));
    assert_eq!(worth(chain.extend(4, Spin::None, false)), (1200 + 50, 5));
}

#[test]
fn the_level_before_a_clear_multiplies_it_but_not_the_drops() {
    let board = stack("#####.####", 12);
    let mut game = start("marathon", &Options { level: Some(1), ..options("I1I1I1", &board) });
    game.taps(SoftDrop, 3);
    assert_eq!(game.score(), 3);
    for _ in 0..3 {
        game.drop();
    }
    assert_eq!(
        (game.level(), game.score()),
        (2, 3 + 2 * (14 + 17 + 17) + 800 + 1250 + 1300 + 3200)
    );

    let mut game = start("marathon", &Options { level: Some(7), ..options("I", "###....###") });
    assert_eq!(game.tap(HardDrop).score(), 2 * 19 + 7 * 900);
}

#[test]
fn the_listed_boards_give_the_listed_spins() {
    for (board, (x, y), orientation, spin, rows) in [
        (T_SLOT, (4, 1), 2, Spin::Full, 2),
        (T_SLOT, (4, 1), 0, Spin::Mini, 1),
        (".#########", (0, 1), 1, Spin::Mini, 1),
        ("#........./........../.#########/..########/.#########", (0, 1), 1, Spin::Full, 3),
    ] {
        let Setup { mut board, rules, .. } = setup("sprint", &options("", board)).unwrap();
        let piece = Piece::new(
            Dealt { kind: Kind::T, orientation },
            Point { x: x - 1, y: y + 1 },
            rules.rotation.shapes,
        );
        assert!(board.fits(piece));
        assert_eq!(t_spin(piece, Turn::Clockwise, 0, &board), spin);
        board.place(piece);
        assert_eq!(board.clear_full_rows().count(), rows);
    }
}

#[test]
fn kick_5_of_a_quarter_turn_makes_a_mini_full() {
    let mut game = game("sprint", "T", "#........./........../.#########/..########/..########");
    let lock = game.land().taps(Left, 3).tap(Clockwise).drop();
    assert_eq!(
        (lock.piece.corner, lock.clear.spin, lock.clear.rows),
        (Point { x: -1, y: 2 }, Spin::Full, 2)
    );
    let board = super::game("sprint", "", ".#########/..########/..########").board().clone();
    assert_eq!(t_spin(lock.piece, Turn::Half, 4, &board), Spin::Mini);
}

#[test]
fn a_spin_survives_a_failed_move_and_a_drop_of_no_rows() {
    let mut game = game("sprint", "T1", T_SLOT);
    let clear = game.land().tap(Clockwise).tap(Left).tap(SoftDrop).drop().clear;
    assert_eq!((clear.spin, clear.rows), (Spin::Full, 2));
}

#[test]
fn a_fall_or_a_shift_cancels_a_spin() {
    // The T slides under the roof and is kicked down beside it, between three corners.
    let spun = |floor: &str| {
        let board = format!("#........./........../.#......../{floor}");
        let mut game = game("sprint", "T", &board);
        game.tap(Left)
            .taps(SoftDrop, 19 - board.matches('/').count() + 1)
            .taps(Left, 2)
            .tap(Clockwise);
        game
    };
    assert_ne!(spun("..#......./.#........").drop().clear.spin, Spin::None);
    assert_eq!(spun("..#......./..#.......").clone().tap(Left).drop().clear.spin, Spin::Full);
    assert_eq!(spun("..#......./..#......./..#.......").drop().clear.spin, Spin::None);

    let mut shifted = game("sprint", "T", "#........./........../#.#.......");
    shifted.tap(Left).land().taps(Left, 2).tap(Clockwise).tap(Anticlockwise);
    assert_eq!(shifted.clone().drop().clear.spin, Spin::Mini);
    assert_eq!(shifted.tap(Right).tap(Left).drop().clear.spin, Spin::None);
}
