use super::super::turns::MAX_PIECES;
use super::*;
use crate::blocks::Input::{Edit, Level, Press, Redo, Undo};
use crate::blocks::{Action, Block};
use crate::time::SECOND;

fn read(session: &Session, seat: Seat) -> Turns {
    Turns::read(&session.replay(), seat).unwrap()
}

fn letters(session: &Session) -> String {
    read(session, Seat::First).turns.iter().map(|turn| turn.played.kind.letter()).collect()
}

#[test]
fn only_modern_games_are_reviewed() {
    for mode in GameMode::all() {
        let session = session(mode.name(), Options::default());
        match Review::new(&session.replay(), Seat::Second) {
            Err(error) => {
                assert_eq!((error, mode.takes_rules()), (ReviewError::UnknownRules, false))
            }
            Ok(mut review) => {
                assert!(mode.takes_rules() && !review.step());
                assert_eq!((review.progress(), review.report().moves.len()), (1.0, 0));
            }
        }
    }
}

#[test]
fn undone_placements_are_left_out_and_redone_ones_return() {
    let mut session = session("practice", options("IOTSZ", ""));
    let drop = Press(Action::HardDrop);
    let mut after = |inputs: &[&blocks::Input]| {
        for &input in inputs {
            session.input(input.clone());
        }
        letters(&session)
    };
    assert_eq!(after(&[&drop, &drop, &drop, &Undo, &Undo]), "I");
    assert_eq!(after(&[&Redo]), "IO");
    assert_eq!(after(&[&Press(Action::Hold), &drop]), "IOS");
    assert_eq!(after(&[&Undo, &Edit(blocks::Edit::Queue(vec![Kind::L])), &drop]), "IOL");
}

#[test]
fn a_turn_starts_after_the_last_edit_and_before_the_hold() {
    let mut session = session("practice", options("IOT", ""));
    let (at, block) = (Point { x: 0, y: 0 }, Some(Block::Grey));
    let paint = Edit(blocks::Edit::Paint { at, block, continues_stroke: false });
    for input in [paint, Press(Action::Hold), Level(1), Press(Action::HardDrop)] {
        session.input(input);
    }
    let turn = &read(&session, Seat::First).turns[0];
    let position = turn.game.position();
    assert_eq!(
        (&*position.board.to_text(), &position.queue_text()[..3], position.hold),
        ("#.........", "IOT", None)
    );
    assert!(turn.holds());
}

#[test]
fn each_seat_of_a_duel_has_its_own_turns_over_all_rounds() {
    let mut session = session("duo", Options::default());
    while !session.engine().totals().is_over {
        session.apply(&Input::of(Seat::Second, Press(Action::HardDrop)));
        if session.engine().contest().unwrap().is_in_round() {
            session.let_bot_play(1, 0);
        }
        session.pause();
    }
    let duel = session.engine().contest().unwrap();
    assert_eq!(duel.wins(Seat::First), 2);
    for (seat, losses) in [(Seat::First, 0), (Seat::Second, 2)] {
        let Turns { turns, is_complete, .. } = read(&session, seat);
        assert_eq!((turns.len() as u32, is_complete), (duel.stats(seat).pieces, false));
        assert_eq!(turns.iter().filter(|turn| turn.is_fatal).count(), losses);
        assert!(turns.iter().all(|turn| turn.view.allows(turn.played)));
    }
}

#[test]
fn a_game_is_complete_at_its_last_second() {
    let mut session = session("ultra", Options::default());
    for _ in 0..7 {
        assert!(!read(&session, Seat::First).is_complete);
        session.advance_to(session.engine().now() + 18 * SECOND);
    }
    assert!(read(&session, Seat::First).is_complete);
}

#[test]
fn of_a_very_long_game_the_end_is_kept() {
    let mut session = session("practice", Options::default());
    for _ in 0..MAX_PIECES + 7 {
        session.input(Edit(blocks::Edit::Wipe));
        session.input(Press(Action::HardDrop));
    }
    let Turns { turns, .. } = read(&session, Seat::First);
    assert_eq!((turns[0].game.stats().pieces, turns.len()), (7, MAX_PIECES));
}
