use super::*;
use crate::bot::slots::TSlot;

#[test]
fn a_field_tells_its_heights_and_holes() {
    let field = field("#........./#.#......./..#......./#.##.....#");
    assert_eq!(field.heights(), [4, 0, 3, 1, 0, 0, 0, 0, 0, 1]);
    assert_eq!((field.height(), field.holes()), (4, 1));
    assert!(field.is_filled(Point { x: 9, y: 0 }));
    for (x, y) in [(1, 0), (-1, 0), (10, 0), (0, -1), (0, 64), (i8::MIN, i8::MAX)] {
        assert!(!field.is_filled(Point { x, y }), "{x}, {y}");
    }
}

#[test]
fn full_rows_never_stay() {
    assert!(Field::from_cells(|_| true).is_empty());
    assert_eq!(
        Field::from_cells(|at| at.y != 1 && at.y < 3 || at.x == 0 && at.y == 1),
        field("#.........")
    );
}

#[test]
fn placing_a_piece_does_what_the_engine_does() {
    let (mut random, mut cleared) = (random(), 0);
    for _ in 0..200 {
        let row = |_| ["#######...", "#########.", "########.."][random.below(3)];
        let board = board(&(0..5).map(row).collect::<Vec<_>>().join("/"));
        for placement in
            Kind::ALL.iter().flat_map(|&kind| plain::placements(&board, kind, &VERSUS.rules))
        {
            let (mut field, mut board) = (Field::of(&board), board.clone());
            board.place(placement.piece());
            let rows = field.place(placement);
            assert_eq!((rows, field), (board.clear_full_rows().count(), Field::of(&board)));
            cleared |= 1 << rows;
        }
    }
    assert_eq!(cleared, 0b11111, "every number of rows was tried");
}

#[test]
fn garbage_rises_until_a_cell_leaves_the_top() {
    let mut raised = field("#.........");
    assert!(raised.raise(2, 3));
    assert_eq!(raised, field("#........./###.######/###.######"));
    assert!(raised.raise(37, 0));
    assert!(!raised.raise(1, 0));
    assert!(!Field::default().raise(u32::MAX, i8::MAX));
}

#[test]
fn t_slots_are_listed_with_their_lines() {
    let best = |rows| field(rows).t_slots(KnownRules::Standard).max_by_key(|slot| slot.lines);
    let slot = |placement, lines| Some(TSlot { placement, lines });
    assert_eq!(best(T_SPIN_DOUBLE), slot(at(Kind::T, 2, 4, 1, Spin::Full), 2));
    assert_eq!(best(T_SPIN_TRIPLE), slot(at(Kind::T, 1, 0, 1, Spin::Full), 3));
    assert_eq!(best("###...####/####.#####"), None);
}

#[test]
fn the_evaluation_knows_the_usual_slots_by_their_outline() {
    let mirrored = |rows: &str| {
        rows.split('/').map(|row| row.chars().rev().collect()).collect::<Vec<String>>().join("/")
    };
    for rows in [T_SPIN_DOUBLE, T_SPIN_TRIPLE] {
        for field in [field(rows), field(&mirrored(rows))] {
            let reachable = field.t_slots(KnownRules::Standard).max_by_key(|slot| slot.lines);
            assert_eq!(field.usual_slot(&field.heights(), (1 << WIDTH) - 1), reachable);
        }
    }
}

#[test]
fn placements_are_equal_by_their_cells_and_spin() {
    assert_eq!(at(Kind::I, 0, 4, 0, Spin::None), at(Kind::I, 2, 5, 0, Spin::None));
    assert_eq!(at(Kind::O, 0, 4, 0, Spin::None), at(Kind::O, 2, 5, 1, Spin::None));
    assert_ne!(at(Kind::S, 0, 4, 0, Spin::None), at(Kind::S, 2, 4, 0, Spin::None));
    assert_ne!(at(Kind::T, 2, 4, 1, Spin::None), at(Kind::T, 2, 4, 1, Spin::Full));
    for (kind, orientation) in
        Kind::ALL.into_iter().flat_map(|kind| (0..4).map(move |it| (kind, it)))
    {
        let placement = at(kind, orientation, 4, 5, Spin::None);
        assert_eq!(placement.cells(), placement.piece().cells());
        assert_eq!(Placement::of(placement.piece(), Spin::None).centre, placement.centre);
    }
}
