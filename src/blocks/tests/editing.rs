//! Practice.

use super::Action::*;
use super::*;

impl Game {
    fn input(&mut self, input: Input) -> &mut Self {
        self.apply(&input);
        self
    }

    fn paint(&mut self, x: i8, y: i8, continues_stroke: bool) -> &mut Self {
        self.input(Input::Edit(Edit::Paint {
            at: Point { x, y },
            block: Some(Block::Grey),
            continues_stroke,
        }))
    }

    fn look(&self) -> (Vec<Cell>, Position, u64, u32, Option<Ending>) {
        (self.grid(), self.position(), self.score(), self.lines(), self.ending())
    }
}

#[test]
fn gravity_and_lock_delay_are_off_unless_asked_for() {
    let mut game = game("practice", "O", "");
    assert_eq!((game.wait(60_000).altitude(), game.land().wait(60_000).stats().pieces), (19, 0));
    assert_eq!(game.input(Input::Level(1)).wait(499).stats().pieces, 0);
    assert_eq!(game.wait(1).stats().pieces, 1);
    assert_eq!(
        start("practice", &Options { level: Some(2), ..Options::default() }).next_due(),
        Some(793_000)
    );
}

#[test]
fn undo_and_redo_walk_the_whole_game_even_past_its_end() {
    let mut game = game("practice", "", "###....###");
    let mut turns = vec![game.look()];
    while game.ending().is_none() {
        turns.push(game.tap(Hold).tap(HardDrop).look());
    }
    for turn in turns.iter().rev().skip(1) {
        assert_eq!(game.input(Input::Undo).look(), *turn);
    }
    assert!(!game.apply(&Input::Undo));
    for turn in &turns[1..] {
        assert_eq!(game.input(Input::Redo).look(), *turn);
    }
    assert!(!game.apply(&Input::Redo));
}

#[test]
fn undo_takes_back_a_hold_first_and_a_new_move_ends_redo() {
    let mut game = game("practice", "", "");
    let after_one = game.tap(HardDrop).look();
    assert_eq!(game.tap(Hold).input(Input::Undo).look(), after_one);
    assert!(game.input(Input::Undo).can_redo());
    assert!(!game.tap(Left).tap(HardDrop).can_redo());
}

#[test]
fn a_stroke_is_one_step_and_a_full_row_goes_unscored() {
    let mut game = game("practice", "", "#######...");
    assert_eq!(game.paint(0, 1, false).paint(7, 0, true).settled(), "#........./########..");
    game.paint(8, 0, false).paint(9, 0, true);
    assert_eq!((game.settled().as_str(), game.score(), game.lines()), ("#.........", 0, 0));
    assert_eq!(game.input(Input::Undo).input(Input::Undo).settled(), "#######...");
}

#[test]
fn painting_over_the_piece_spawns_it_again_and_wiping_revives_a_lost_game() {
    let mut game = game("practice", "O", "");
    assert_eq!(game.land().paint(4, 0, false).altitude(), 19);
    assert!(game.taps(HardDrop, 30).ending().is_some());
    game.input(Input::Edit(Edit::Wipe));
    assert_eq!((game.ending(), game.settled()), (None, String::new()));
}

#[test]
fn queue_and_hold_can_be_set_and_a_fresh_bag_follows() {
    let mut game = game("practice", "", "");
    game.input(Input::Edit(Edit::Queue(vec![Kind::T, Kind::T])))
        .input(Input::Edit(Edit::Hold(Some(Kind::I))));
    let (queue, hold) = (game.position().queue_text(), game.position().hold);
    let bag: std::collections::BTreeSet<_> = queue[2..9].chars().collect();
    assert_eq!((&queue[..2], bag.len(), hold), ("TT", 7, Some(Kind::I)));
}

#[test]
fn other_modes_cannot_be_edited() {
    let mut game = game("sprint", "", "");
    game.tap(HardDrop).tap(Hold);
    for input in [Input::Undo, Input::Redo, Input::Level(5), Input::Edit(Edit::Wipe)] {
        assert!(!game.apply(&input));
    }
}

#[test]
fn a_position_plays_on_with_the_same_pieces() {
    let mut game = game("dig", "", "");
    game.tap(Hold).tap(HardDrop).taps(Left, 3).tap(HardDrop);
    let copy = Game::from_position(&game.position(), 99).unwrap();
    assert_eq!((copy.grid(), copy.held()), (game.grid(), game.held()));
    assert_eq!(copy.position().queue_text()[..100], game.position().queue_text()[..100]);
}
