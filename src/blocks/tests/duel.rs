use super::*;
use crate::blocks::modes::DUO;
use crate::time::SECOND;
use Action::*;
use Seat::{First, Second};

/// Both boards have an upright I, above a well that is `rows` deep, and a cell that no clear takes.
fn duel(rows: usize, goal: u32) -> Contest {
    let board = format!("#........./{}", stack("#####.####", rows));
    let options = Options { goal: Some(goal), ..options("I1I1I1", &board) };
    Contest::new(&Setup::new(&DUO, &options).unwrap())
}

impl Contest {
    fn tap(&mut self, seat: Seat, actions: &[Action]) {
        for &action in actions {
            self.apply(seat, &Input::Press(action));
            self.apply(seat, &Input::Release(action));
        }
    }

    fn wait(&mut self, ms: u64) {
        self.advance_to(self.now() + ms * MS);
    }

    fn waiting(&self) -> [u32; 2] {
        Seat::BOTH.map(|seat| self.game(seat).incoming().lines())
    }

    fn lose(&mut self, seat: Seat) {
        while self.is_in_round() {
            self.tap(seat, &[HardDrop]);
        }
    }
}

#[test]
fn an_attack_waits_half_a_second_and_then_rises_under_a_piece_that_clears_nothing() {
    let mut duel = duel(4, 1);
    duel.tap(First, &[HardDrop]);
    assert_eq!(duel.waiting(), [0, 4]);
    duel.wait(499);
    duel.tap(Second, &[Left, HardDrop]);
    assert_eq!(duel.waiting(), [0, 4]);
    duel.wait(1);
    duel.tap(Second, &[Right, HardDrop]);
    assert_eq!(duel.waiting(), [0, 0]);
    let settled = duel.game(Second).settled();
    let risen: Vec<_> = settled.rsplit('/').take(4).collect();
    assert_eq!(settled.split('/').count(), 12);
    assert!(risen.iter().all(|row| *row == risen[0] && row.matches('.').count() == 1), "{settled}");
}

#[test]
fn an_attack_cancels_line_for_line_and_only_the_rest_is_sent() {
    let mut duel = duel(8, 1);
    duel.tap(First, &[HardDrop]);
    duel.tap(Second, &[HardDrop]);
    assert_eq!(duel.waiting(), [0, 0]);
    // Back-to-back makes this one 5.
    duel.tap(Second, &[HardDrop]);
    assert_eq!(duel.waiting(), [5, 0]);
    assert_eq!(Seat::BOTH.map(|seat| duel.stats(seat).attack), [4, 9]);
}

#[test]
fn at_most_eight_lines_rise_under_one_piece() {
    let mut duel = duel(8, 1);
    duel.tap(First, &[HardDrop, HardDrop]);
    duel.wait(500);
    duel.tap(Second, &[Left, Left, Left, HardDrop]);
    assert_eq!((duel.waiting(), duel.game(Second).board().stack_height()), ([0, 1], 20));
}

#[test]
fn both_boards_get_the_same_pieces_and_each_round_gets_others() {
    let mut duel = Contest::new(&Setup::new(&DUO, &Options::default()).unwrap());
    let queues = |duel: &Contest| Seat::BOTH.map(|seat| duel.game(seat).known_queue(6));
    let first_round = queues(&duel);
    duel.lose(First);
    duel.wait(2000);
    let second_round = queues(&duel);
    assert_eq!((&first_round[0], &second_round[0]), (&first_round[1], &second_round[1]));
    assert_ne!(first_round, second_round);
}

#[test]
fn a_match_ends_when_one_player_has_won_enough_rounds() {
    let options = Options { level: Some(5), ..Options::default() };
    let mut duel = Contest::new(&Setup::new(&VERSUS, &options).unwrap());
    for loser in [Second, First, Second] {
        assert_eq!((duel.is_over(), duel.result()), (false, None));
        duel.wait(300);
        duel.lose(loser);
        assert_eq!(duel.round_winner(), Some(loser.other()));
        assert!(!duel.apply(First, &Input::Press(HardDrop)));
        duel.wait(2000);
    }
    assert_eq!((duel.wins(First), duel.wins(Second), duel.result()), (2, 1, Some(5)));
    assert_eq!((duel.is_over(), duel.time_in_play(), duel.now()), (true, 900 * MS, 4900 * MS));
}

#[test]
fn handling_outlasts_a_round() {
    let mut duel = duel(4, 2);
    duel.apply(Second, &Input::Handling(Handling { das: MS, arr: 0, ..Handling::DEFAULT }));
    duel.lose(First);
    duel.wait(2000);
    for seat in Seat::BOTH {
        duel.apply(seat, &Input::Press(Right));
    }
    duel.wait(1);
    assert_eq!(Seat::BOTH.map(|seat| duel.game(seat).column()), [6, 9]);
}

#[test]
fn a_match_that_nobody_plays_comes_to_an_end() {
    let mut duel = duel(4, 2);
    duel.advance_to(1_000_000 * SECOND);
    assert_eq!((duel.is_over(), duel.round(), duel.winner()), (true, 2, None));
}

#[test]
fn a_match_is_of_at_most_99_rounds_won() {
    let with_goal = |goal| Setup::new(&DUO, &Options { goal: Some(goal), ..Options::default() });
    assert_eq!((with_goal(99).is_ok(), with_goal(100)), (true, Err(SetupError::GoalOutOfRange)));
}

#[test]
fn no_board_or_round_has_a_copy_of_the_queue() {
    let setup = setup("duo", &options("OOOO", "")).unwrap();
    let mut duel = Contest::new(&setup);
    while duel.round() == 0 {
        duel.advance_to(duel.next_due().unwrap());
    }
    // This one, the match's, and one for each board.
    assert_eq!(std::sync::Arc::strong_count(&setup.queue), 4);
}
