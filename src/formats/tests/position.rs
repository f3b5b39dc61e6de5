//! Games that begin from a position, and their replays.

use super::*;
use crate::blocks::rules::presets::{PRESETS, STANDARD};
use crate::blocks::{Game, Position, Rules, SetupError, Streaks};

fn position_of(session: &Session) -> Position {
    session.engine().blocks().unwrap().position()
}

fn under_attack(rules: Rules) -> Position {
    let gap = ".".repeat(usize::from(rules.field.width) - 2);
    Position {
        hold: rules.supply.has_hold.then_some(Kind::T),
        queue: vec![Kind::I, Kind::O],
        streaks: Streaks { clears_in_a_row: 2, chain: 3 },
        incoming: 4,
        ..Position::with_board(rules, &format!("ZZ{gap}/{gap}##")).unwrap()
    }
}

#[test]
fn a_game_has_the_position_that_it_began_from() {
    for preset in &PRESETS {
        let position = Position { queue: Kind::ALL.repeat(20), ..under_attack(*preset.rules) };
        let game = Game::from_position(&position, 7).unwrap();
        assert_eq!(game.position(), position, "{}", preset.name);
        assert_eq!(Session::from_position(&position, 7).unwrap().engine().blocks(), Some(&game));
    }
}

#[test]
fn its_replay_keeps_the_chain_the_combo_and_the_garbage() {
    let mut position = under_attack(STANDARD);
    // Far more than a replay can hold.
    (position.streaks.chain, position.incoming) = (u32::MAX, u32::MAX);
    for position in [position, under_attack(STANDARD)] {
        let mut live = Session::from_position(&position, 7).unwrap();
        for _ in 0..3 {
            assert_eq!(position_of(&resumed(&live.text()).unwrap()), position_of(&live));
            live.tap(Action::HardDrop);
        }
    }
}

#[test]
fn every_mode_but_the_small_games_gives_a_position_to_play_on() {
    for mode in GameMode::all().filter(|mode| mode.blocks().is_some()) {
        let position = position_of(&session(mode.name(), Options::default()));
        match Session::from_position(&position, 0) {
            Ok(copy) => {
                assert!(!mode.is_small(), "{}", mode.name());
                let copy = position_of(&resumed(&copy.text()).unwrap());
                assert_eq!((copy.rules, copy.board), (position.rules, position.board));
            }
            Err(error) => assert!(mode.is_small() && error.key() == "rules", "{}", mode.name()),
        }
    }
}

#[test]
fn an_empty_board_stays_empty_by_rules_that_begin_with_residue() {
    let rules = Rules::parse("standard_residue-3").unwrap();
    let board_from = |position| Game::from_position(&position, 0).unwrap().board().to_text();
    assert_eq!(board_from(Position::new(rules)), "###.......");
    assert_eq!(
        board_from(Position { board: rules.field.empty_board(), ..Position::new(rules) }),
        ""
    );
}

#[test]
fn a_board_that_does_not_fit_the_rules_is_refused() {
    let rules = Rules::parse("standard_width-4").unwrap();
    let position = Position { rules, ..under_attack(STANDARD) };
    assert!(matches!(Game::from_position(&position, 0), Err(SetupError::RaggedRow { .. })));
}
