//! The exported classes, in a browser: `wasm-pack test --headless --chrome`.

#![cfg(target_arch = "wasm32")]

use fourfall::api::{Game, Tiles};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::*;

wasm_bindgen_test_configure!(run_in_browser);

fn js(source: &str) -> JsValue {
    js_sys::eval(&format!("({source})")).unwrap()
}

fn game(options: &str) -> Game {
    Game::new(js(options)).unwrap()
}

fn cells(grid: &[u8], value: u8) -> Vec<usize> {
    (0..grid.len()).filter(|&index| grid[index] == value).collect()
}

#[track_caller]
fn assert_refused<T>(result: Result<T, JsValue>, cause: &str) {
    let error = result.err().expect(cause).dyn_into::<js_sys::Error>().expect("an Error");
    let message = String::from(error.message());
    assert!(message.contains(cause), "{message:?} does not name {cause:?}");
}

#[wasm_bindgen_test]
fn the_default_is_classic_with_a_piece_in_play() {
    let game = game("undefined");
    assert_eq!((game.width(), game.height(), game.over()), (10, 20, false));
    assert_eq!((game.grid().len(), cells(&game.grid(), 2).len()), (200, 4));
    assert_eq!(cells(&game.next(JsValue::UNDEFINED).unwrap(), 2).len(), 4);
    assert_eq!(game.next(1.into()).unwrap(), [0; 16]);
}

#[wasm_bindgen_test]
fn tick_key_and_grid_play_a_game() {
    let mut game =
        game("{ mode: ' Classic', queue: 'i1 o', board: '##....####', seed: undefined }");
    game.tick();
    assert_eq!(game.key(37.into()), Ok(true));
    assert_eq!(cells(&game.grid(), 2), [22, 23, 24, 25]);
    assert_eq!(cells(&game.grid(), 1), [190, 191, 196, 197, 198, 199]);
    assert_eq!(game.key("Space".into()), Ok(true));
    assert_eq!((game.score(), game.lines(), game.time_ms()), (10.0, 1, 200.0));
}

#[wasm_bindgen_test]
fn an_unbound_key_is_false_and_does_nothing() {
    let mut game = game("{}");
    let before = game.grid();
    for code in ["'KeyZ'", "'KeyC'", "''", "'arrowleft'", "13", "-37", "293", "1e30"] {
        assert_eq!(game.key(js(code)), Ok(false), "{code}");
    }
    assert_eq!(game.grid(), before);
}

#[wasm_bindgen_test]
fn a_repeated_key_down_or_a_stray_key_up_does_nothing() {
    let mut game = game("{ queue: 'O' }");
    game.key_down("ArrowLeft".into()).unwrap();
    game.advance(100.into()).unwrap();
    game.key_down(37.into()).unwrap();
    game.key_up("ArrowRight".into()).unwrap();
    game.advance(67.into()).unwrap();
    assert_eq!(cells(&game.grid(), 2), [2, 3, 12, 13]);
}

#[wasm_bindgen_test]
fn fractions_of_a_millisecond_add_up_exactly() {
    let mut game = game("{ queue: 'O' }");
    for _ in 0..2000 {
        game.advance(0.1.into()).unwrap();
    }
    assert_eq!((game.time_ms(), cells(&game.grid(), 2)[0]), (200.0, 14));
}

#[wasm_bindgen_test]
fn a_huge_advance_stops_at_the_end_of_the_game() {
    let mut game = game("{ seed: 1 }");
    game.key_down("ArrowLeft".into()).unwrap();
    game.advance(9e12.into()).unwrap();
    assert!(game.over() && game.time_ms() < 100_000.0);
    assert_eq!(cells(&game.grid(), 2), [0; 0]);
}

#[wasm_bindgen_test]
fn a_bad_option_throws_an_error_with_its_key() {
    for (options, cause) in [
        ("null", "options: expected a plain object, but got null"),
        ("'classic'", "options: expected a plain object, but got the string \"classic\""),
        ("[]", "but got an array"),
        ("new Map()", "options: expected a plain object"),
        ("{ speed: 1 }", "unknown option \"speed\""),
        ("{ mode: 'chess' }", "mode: unknown mode \"chess\""),
        ("{ mode: 1 }", "mode: expected a string, but got 1"),
        ("{ seed: '1' }", "seed: expected a whole number from 0 to 4294967295"),
        ("{ seed: 2 ** 32 }", "but got 4294967296"),
        ("{ seed: -1 }", "but got -1"),
        ("{ seed: 0.5 }", "but got 0.5"),
        ("{ seed: NaN }", "but got NaN"),
        ("{ seed: 1n }", "of type bigint"),
        ("{ queue: 'T5' }", "queue: T has no orientation 5"),
        ("{ queue: '\\ud800' }", "queue: unknown piece"),
        ("{ queue: Symbol() }", "of type symbol"),
        ("{ queue: 'T'.repeat(1e6 + 1) }", "queue: longer than 1000000 characters"),
        ("{ board: '##' }", "board: row 1 has 2 cells"),
        ("{ board: null }", "board: expected a string"),
        ("{ get mode() { throw new Error('from a getter') } }", "from a getter"),
        ("new Proxy({}, { ownKeys() { throw new Error('from a proxy') } })", "from a proxy"),
    ] {
        assert_refused(Game::new(js(options)), cause);
    }
}

#[wasm_bindgen_test]
fn a_bad_argument_throws_and_leaves_the_game_as_it_was() {
    let mut game = game("{}");
    let before = game.grid();
    for time in ["-1", "NaN", "Infinity", "'5'", "undefined", "null", "[5]"] {
        assert_refused(game.advance(js(time)), "advance: expected a finite time");
    }
    for time in ["9e12 + 1", "Number.MAX_VALUE"] {
        assert_refused(game.advance(js(time)), "maximum of 9000000000000 ms");
    }
    for code in ["undefined", "null", "{}", "true", "37.5", "NaN"] {
        assert_refused(game.key(js(code)), "key: expected");
        assert_refused(game.key_up(js(code)), "key: expected");
    }
    for index in ["-1", "0.5", "'0'", "null"] {
        assert_refused(game.next(js(index)), "index: expected");
    }
    assert_eq!((game.grid(), game.time_ms()), (before, 0.0));
    game.tick();
    assert_eq!(game.time_ms(), 200.0);
}

#[wasm_bindgen_test]
fn size_keys_and_preview_follow_the_mode() {
    for (mode, size, has_drop, has_preview) in [
        ("rush", (10, 20), false, false),
        ("compact", (10, 18), true, false),
        ("wide", (20, 30), true, true),
    ] {
        let mut game = game(&format!("{{ mode: '{mode}' }}"));
        assert_eq!((game.width(), game.height()), size);
        assert_eq!(game.key("Space".into()), Ok(has_drop));
        assert_eq!(game.next(0.into()).unwrap() != [0; 16], has_preview);
    }
    assert_refused(Game::new(js("{ mode: 'rush', queue: 'O1' }")), "O has no orientation 1");
}

#[wasm_bindgen_test]
fn tiles_plays_by_tap_and_by_key() {
    let mut tiles = Tiles::new(js("{ seed: 1, speed: 23 }")).unwrap();
    tiles.advance(100.into()).unwrap();
    tiles.tick();
    let [upper, lower] = cells(&tiles.grid(), 2)[..] else { panic!("two rows have come") };
    tiles.tap(0.into(), upper.into()).unwrap();
    assert_eq!(tiles.key(b"DFJK"[lower - 4].into()), Ok(true));
    assert_eq!(tiles.key("Space".into()), Ok(false));
    assert_eq!(
        (cells(&tiles.grid(), 1), tiles.score(), tiles.offset()),
        (vec![upper, lower], 2, 0.2)
    );
    tiles.advance(9e11.into()).unwrap();
    assert_eq!((tiles.over(), tiles.time_ms()), (true, 700.0));
}

#[wasm_bindgen_test]
fn tiles_refuses_a_tap_outside_the_field_and_a_bad_speed() {
    let mut tiles = Tiles::new(JsValue::UNDEFINED).unwrap();
    for bad in ["-1", "5", "0.5", "'0'", "undefined"] {
        assert_refused(tiles.tap(js(bad), 0.into()), "row: expected a whole number from 0 to 4");
    }
    assert_refused(tiles.tap(0.into(), 4.into()), "lane: expected a whole number from 0 to 3");
    for bad in ["0", "-1", "116", "1.5", "NaN", "'2'", "null"] {
        let cause = "speed: expected a whole number from 1 to 115";
        assert_refused(tiles.set_speed(js(bad)), cause);
        assert_refused(Tiles::new(js(&format!("{{ speed: {bad} }}"))), cause);
    }
    assert_refused(Tiles::new(js("{ mode: 'tiles' }")), "unknown option \"mode\"");
    assert_eq!((tiles.speed(), tiles.over()), (1, false));
}

#[wasm_bindgen_test]
fn a_modern_game_holds_previews_and_takes_handling() {
    let handling = "{ das: 50.5, arr: 0, sdf: Infinity }";
    let mut game = game(&format!(
        "{{ mode: 'sprint', goal: 1, queue: 'TIOSZJL', board: '######....', handling: {handling} }}"
    ));
    assert_eq!((game.height(), game.hold()), (20, vec![0; 16]));
    assert_eq!(cells(&game.next(4.into()).unwrap(), 2), [0, 4, 5, 6]);
    assert_eq!(game.next(5.into()).unwrap(), [0; 16]);
    assert_eq!(game.key(16.into()), Ok(true));
    assert_eq!(cells(&game.hold(), 2), [1, 4, 5, 6]);
    game.key_down("ArrowRight".into()).unwrap();
    game.advance(50.5.into()).unwrap();
    game.key("ArrowDown".into()).unwrap();
    assert_eq!(cells(&game.grid(), 2), [196, 197, 198, 199]);
    game.tick();
    assert_eq!((game.over(), game.time_ms(), game.score()), (true, 550.5, 919.0));
}

#[wasm_bindgen_test]
fn a_bad_goal_level_or_handling_throws_with_its_key() {
    assert!(!game("{ mode: 'marathon', goal: Infinity, level: 20 }").over());
    for (options, cause) in [
        ("mode: 'sprint', goal: Infinity", "goal: expected 1 to 10000 lines"),
        ("mode: 'sprint', goal: 0", "goal: expected a whole number from 1 to 10000"),
        ("goal: 40", "goal: classic has no goal"),
        ("mode: 'marathon', level: 21", "level: expected a whole number from 1 to 20"),
        ("mode: 'ultra', level: 2", "level: ultra has no level"),
        ("handling: 5", "handling: expected a plain object"),
        ("handling: { dass: 5 }", "handling: unknown option \"dass\""),
        ("handling: { das: -1 }", "handling.das: expected a time from 0 to 1000 ms, but got -1"),
        ("handling: { guard: Infinity }", "handling.guard: expected"),
        ("handling: { arr: '0' }", "handling.arr: expected"),
        ("handling: { sdf: 0 }", "handling.sdf: expected a whole number from 1 to 100"),
    ] {
        assert_refused(Game::new(js(&format!("{{ {options} }}"))), cause);
    }
}

#[wasm_bindgen_test]
fn a_replay_gives_the_game_as_it_stood_with_its_keys_down() {
    let mut live = game("{ mode: 'dig', handling: { das: 100 } }");
    live.key("Space".into()).unwrap();
    live.key_down("ArrowLeft".into()).unwrap();
    live.advance(99.999.into()).unwrap();
    let mut copy = Game::from_replay(format!(" {}.\n", live.replay().unwrap()).into()).unwrap();
    for game in [&mut live, &mut copy] {
        game.advance(0.001.into()).unwrap();
        game.key_up("ArrowLeft".into()).unwrap();
        game.advance(500.into()).unwrap();
    }
    assert_eq!((copy.grid(), copy.time_ms(), copy.replay()), (live.grid(), 600.0, live.replay()));
}

#[wasm_bindgen_test]
fn a_bad_replay_or_one_of_the_other_kind_throws() {
    let (blocks, tiles) =
        (game("{}").replay().unwrap(), Tiles::new(js("{ speed: 9 }")).unwrap().replay().unwrap());
    assert_eq!(Tiles::from_replay(tiles.as_str().into()).unwrap().speed(), 9);
    assert_refused(Game::from_replay(tiles.into()), "replay: it is of Tiles");
    assert_refused(Tiles::from_replay(blocks.as_str().into()), "replay: it is of classic");
    let duel = include_str!("data/v1/versus.txt");
    assert_refused(Game::from_replay(duel.into()), "replay: it is of a match");
    assert_refused(Tiles::from_replay(duel.into()), "replay: it is of a match");
    assert_refused(Game::from_replay(blocks[..20].into()), "replay: it is cut off");
    assert_refused(Game::from_replay(JsValue::NULL), "replay: expected a string");
}

#[wasm_bindgen_test]
fn a_fumen_sets_the_position_or_says_why_it_cannot() {
    let fumen = "v115@9gB8EeF8DeG8CeF8DeC8JeAgWYAFLDmClcJSAVDVSA?VG88AYe88A5srgC";
    let opened = game(&format!("{{ mode: 'practice', fumen: '{fumen}' }}"));
    assert_eq!((cells(&opened.grid(), 1).len(), cells(&opened.hold(), 2)), (24, vec![4, 5, 6, 7]));
    for (options, cause) in [
        (format!("fumen: '{fumen}', board: ''"), "fumen: it sets the board"),
        (format!("fumen: '{fumen}', mode: 'wide'"), "fumen: it holds only boards that are 10 wide"),
        ("fumen: 'v105@7eEfYk'".to_owned(), "fumen: this is of another version"),
        ("fumen: 'v115@A8uhAgH'".to_owned(), "fumen: board: 23 rows are too tall"),
    ] {
        assert_refused(Game::new(js(&format!("{{ {options} }}"))), cause);
    }
    assert_refused(game("{ mode: 'wide' }").fumen(), "10 wide");
}

#[wasm_bindgen_test]
fn the_league_games_go_lock_for_lock() {
    for trace in [
        include_str!("data/league/game-1.trace"),
        include_str!("data/league/game-2.trace"),
        include_str!("data/league/game-3.trace"),
        include_str!("data/league/game-4.trace"),
        include_str!("data/league/game-5.trace"),
    ] {
        let mut lines = trace.lines();
        let mut header = |key| lines.next().unwrap().strip_prefix(key).unwrap();
        let (board, queue) = (header("board ").trim_start_matches('-'), header("queue "));
        let mut game = game(&format!(
            "{{ mode: 'practice', rules: 'league', board: '{board}', queue: '{queue}' }}"
        ));
        let mut rows_cleared = 0;
        for line in lines {
            let [keys, _, _, rows, _, _, attack, stack] = line.split(' ').collect::<Vec<_>>()[..]
            else {
                panic!("{line}")
            };
            for key in keys.chars().chain([' ']) {
                let (code, taps) = match key {
                    '-' => continue,
                    ' ' => ("Space".to_owned(), 1),
                    'L' => ("ArrowLeft".to_owned(), 1),
                    'R' => ("ArrowRight".to_owned(), 1),
                    'D' => ("ArrowDown".to_owned(), 24),
                    letter => (format!("Key{letter}"), 1),
                };
                for _ in 0..taps {
                    assert_eq!(game.key(code.as_str().into()), Ok(true));
                }
            }
            rows_cleared += rows.parse::<u32>().unwrap();
            assert_eq!((game.lines(), game.attack()), (rows_cleared, attack.parse().unwrap()));
            let filled = stack.chars().filter(|cell| !"/-".contains(*cell)).map(|it| it != '.');
            let filled: Vec<_> = filled.collect();
            let mut settled = game.grid().into_iter().map(|cell| cell == 1).rev();
            assert!(filled.into_iter().rev().zip(settled.by_ref()).all(|(a, b)| a == b), "{line}");
            assert!(!settled.any(|is_filled| is_filled), "{line}");
        }
    }
}

#[wasm_bindgen_test]
fn rules_shape_a_game_or_are_refused_by_name() {
    let narrow = game("{ mode: 'sprint', rules: 'standard_width-6_height-12' }");
    assert_eq!((narrow.width(), narrow.height(), narrow.grid().len()), (6, 12, 72));
    let mut retro = game("{ mode: 'retro', level: 0 }");
    retro.tick();
    let first_step = retro.time_ms();
    retro.tick();
    assert_eq!((retro.time_ms() - first_step).round(), 799.0, "48 frames a row");
    for (options, cause) in [
        ("{ mode: 'sprint', rules: 'league_width-99' }", "rules: width: expected 4 to 20"),
        ("{ mode: 'sprint', rules: 7 }", "rules: expected a string"),
        ("{ mode: 'retro', rules: 'league' }", "rules: "),
        ("{ mode: 'retro', level: 20 }", "level: "),
    ] {
        assert_refused(Game::new(js(options)), cause);
    }
}
