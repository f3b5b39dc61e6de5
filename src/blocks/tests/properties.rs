//! What must hold in every mode, whatever is played.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::time::Micros;

/// Each input with the time that passes before it.
type Script = Vec<(Micros, Input)>;

/// A mode with a well in the middle of its board, so that random play clears rows.
fn openings() -> impl Strategy<Value = Setup> {
    (0..MODES.len(), any::<u32>(), 0..8_usize, 1..4_usize, 1..=20_u32).prop_map(
        |(mode, seed, rows, gap, level)| {
            let mode = &MODES[mode];
            let width = usize::from(mode.rules.field.width);
            let row = format!("{:#<width$}", "#".repeat(width / 2 - 1) + &".".repeat(gap));
            let level =
                Some(level).filter(|&level| mode.levels.is_some_and(|(_, top)| level <= top));
            Setup::new(mode, &Options { seed, level, ..options("", &stack(&row, rows)) }).unwrap()
        },
    )
}

fn handlings() -> impl Strategy<Value = Handling> {
    let time = || select(vec![0, 100, 16_700, 100 * MS]);
    (time(), time(), prop::option::of(1..=100_u8), time(), time())
        .prop_map(|(das, arr, sdf, dcd, guard)| Handling { das, arr, sdf, dcd, guard })
}

fn scripts() -> impl Strategy<Value = Script> {
    let action = || select(Action::ALL.to_vec());
    let input = prop_oneof![
        10 => action().prop_map(Input::Press),
        10 => action().prop_map(Input::Release),
        1 => Just(Input::ReleaseAll),
        2 => handlings().prop_map(Input::Handling),
        1 => (0..200 * MS).prop_map(|time| Input::Charged(Side::Left, time)),
    ];
    // Whole milliseconds make timers coincide, which is where order matters.
    let pause = prop_oneof![Just(0), (0..400_u64).prop_map(|ms| ms * MS), 0..400 * MS];
    prop::collection::vec((pause, input), 0..150)
}

/// Plays a script, cutting each wait into slices of at most `slice`.
fn play(setup: &Setup, script: &Script, slice: Micros, mut check: impl FnMut(&mut Game)) -> Game {
    let mut game = Game::new(setup);
    let mut time = 0;
    for (pause, input) in script {
        let target = time + pause;
        while time < target {
            time = target.min(time.saturating_add(slice));
            game.advance_to(time);
            check(&mut game);
        }
        game.apply(input);
        check(&mut game);
    }
    game
}

fn filled(game: &Game) -> usize {
    game.settled().matches('#').count()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        cases: 256,
        ..ProptestConfig::default()
    })]

    #[test]
    fn cells_are_conserved(setup in openings(), script in scripts()) {
        let mut added = filled(&Game::new(&setup));
        play(&setup, &script, Micros::MAX, |game| {
            added += 4 * game.take_events().iter().filter(|event| matches!(event, Event::Locked(_))).count();
            assert_eq!(filled(game) + game.lines() as usize * usize::from(game.rules().field.width), added);
        });
    }

    #[test]
    fn a_piece_never_overlaps_or_leaves_the_board(setup in openings(), script in scripts()) {
        play(&setup, &script, 50 * MS, |game| {
            let (width, height) = (game.rules().field.width, game.board().height());
            for cell in game.piece().iter().flat_map(|piece| piece.cells()) {
                assert!((0..width as i8).contains(&cell.x) && (0..height as i8).contains(&cell.y));
                assert_eq!(game.board().block(cell), None);
            }
        });
    }

    #[test]
    fn splitting_advance_changes_nothing(setup in openings(), script in scripts(), slice in 900..90_000_u64) {
        let whole = play(&setup, &script, Micros::MAX, |_| {});
        // The fixed slices are frames at 30, 60, 144 and 240 a second.
        for slice in [slice, 33_333, 16_667, 6_944, 4_167] {
            prop_assert_eq!(&play(&setup, &script, slice, |_| {}), &whole);
        }
    }

    #[test]
    fn nothing_happens_before_the_game_asks_to_be_woken(setup in openings(), script in scripts()) {
        play(&setup, &script, Micros::MAX, |game| {
            game.take_events();
            let Some(due) = game.next_due() else { return };
            assert!(due > game.now());
            let mut waited = game.clone();
            waited.advance_to(due - 1);
            assert_eq!(waited.take_events(), []);
        });
    }

    #[test]
    fn any_text_is_a_game_or_a_refusal(queue in "[IJLOSTZt0-4 é]{0,6}", board in "([.#Tя]{9,11}/?){0,3}") {
        match setup("classic", &options(&queue, &board)) {
            Ok(setup) => prop_assert!(Game::new(&setup).piece().is_some()),
            Err(error) => prop_assert!(["queue", "board"].contains(&error.key())),
        }
    }
}
