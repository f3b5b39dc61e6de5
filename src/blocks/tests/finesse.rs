use super::Action::*;
use super::*;

fn perform(game: &mut Game, press: Press) {
    let action = |side| if side == Side::Left { Left } else { Right };
    match press {
        Press::Tap(side) => game.tap(action(side)),
        Press::ToWall(side) => game.down(action(side)).wait(800).up(action(side)),
        Press::Turn(Turn::Clockwise) => game.tap(Clockwise),
        Press::Turn(_) => game.tap(Anticlockwise),
    };
}

#[test]
fn the_search_equals_the_table_and_its_keys_work_at_any_arr() {
    for (pieces, table) in [
        ("J0 L0 T0 S0 S2 Z0 Z2", "1 2 1 0 1 2 2 1"),
        ("J1 L1 T1", "2 2 3 2 1 2 3 3 2"),
        ("J2 L2 T2", "3 4 3 2 3 4 4 3"),
        ("J3 L3 T3", "2 3 2 1 2 3 3 2 2"),
        ("S1 S3 Z1 Z3", "2 2 2 1 1 2 3 2 2"),
        ("I0 I2", "1 2 1 0 1 2 1"),
        ("I1 I3", "2 2 2 2 1 1 2 2 2 2"),
        ("O0 O1 O2 O3", "1 2 2 1 0 1 2 2 1"),
    ] {
        for name in pieces.split(' ') {
            for (column, listed) in table.split(' ').enumerate() {
                let mut placed = game("sprint", name, "");
                let target = placed.taps(Left, 5).taps(Right, column).drop().piece;
                let presses = shortest(target, placed.rules());
                assert_eq!(presses.len().to_string(), listed, "{name} at {column}");
                for arr in [0, 5, 33, 60] {
                    let mut game = handled(&name[..1], "", |handling| handling.arr = arr * MS);
                    for &press in &presses {
                        perform(&mut game, press);
                    }
                    let lock = game.drop();
                    assert_eq!((lock.piece.cells(), lock.is_fault), (target.cells(), false));
                }
            }
        }
    }
}

#[test]
fn presses_count_even_when_blocked_a_half_turn_is_two_and_drops_are_free() {
    let is_fault = |queue, actions: &[Action]| {
        let mut game = game("sprint", queue, "");
        actions.iter().fold(&mut game, |game, &action| game.tap(action)).drop().is_fault
    };
    assert!(is_fault("T", &[Left, Left, Left]));
    assert!(is_fault("S", &[HalfTurn]));
    assert!(is_fault("O", &[Clockwise]));
    assert!(!is_fault("T", &[HalfTurn, SoftDrop, SoftDrop]));
    assert!(!is_fault("TO", &[Left, Right, Hold]), "hold restarts the count");
    let mut blocked = game("sprint", "O", "");
    assert!(blocked.down(Left).wait(500).up(Left).tap(Left).drop().is_fault);
}

#[test]
fn a_tuck_or_a_stack_at_the_very_top_is_not_judged() {
    let mut tucked = game("sprint", "O", "#........./........../..........");
    assert!(!tucked.land().taps(Left, 4).drop().is_fault);
    for (rows, is_fault) in [(17, true), (18, false)] {
        let mut game = game("sprint", "O", &stack("#.........", rows));
        assert_eq!(game.tap(Left).tap(Right).drop().is_fault, is_fault);
    }
}

#[test]
fn the_trainer_gives_a_faulty_piece_back_and_nothing_else_changes() {
    let mut game = game("sprint", "TO", "");
    game.apply(&Input::Trainer(true));
    let before = (game.piece(), game.preview(0), game.score());
    game.taps(Left, 3).tap(HardDrop);
    let Some(&Event::GivenBack(target)) = game.take_events().last() else {
        panic!("not given back")
    };
    assert_eq!((game.piece(), game.preview(0), game.score()), before);
    assert_eq!(shortest(target, game.rules()), [Press::ToWall(Side::Left)]);
    perform(&mut game, Press::ToWall(Side::Left));
    assert_eq!(game.drop().piece, target);
    let stats = game.stats();
    assert_eq!((stats.pieces, stats.faults, stats.presses), (1, 1, 6));
}
