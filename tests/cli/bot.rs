use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use super::{finish, run_with, spawn};

const SUGGEST: &str = r#"{"type":"suggest"}"#;

/// Four rows that lack only their last column.
fn start(queue: &str) -> Value {
    let row = |y| (0..10).map(|x| (y < 4 && x < 9).then_some("G")).collect::<Vec<_>>();
    json!({
        "type": "start", "hold": null, "queue": queue.chars().collect::<Vec<_>>(), "combo": 0,
        "back_to_back": false, "board": (0..40).map(row).collect::<Vec<_>>(), "colour": "unknown",
    })
}

fn start_with(field: &str, value: Value) -> String {
    let mut start = start("O");
    start[field] = value;
    start.to_string()
}

fn play(kind: &str, x: i64, y: i64) -> String {
    let location = json!({ "type": kind, "orientation": "north", "x": x, "y": y });
    json!({ "type": "play", "move": { "location": location, "spin": "none" } }).to_string()
}

/// The messages after `info`, and the log.
fn talk(lines: &[&[u8]]) -> (Vec<Value>, String) {
    let ran = run_with(&["bot"], &lines.join(&b'\n'));
    assert_eq!(ran.status, Some(0), "{ran:?}");
    let mut messages = ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!(messages.next().unwrap()["name"], "Fourfall");
    (messages.collect(), ran.log)
}

fn first_location(suggestion: &Value) -> &Value {
    &suggestion["moves"][0]["location"]
}

#[test]
fn it_follows_a_game_and_ignores_what_it_does_not_know() {
    let (start, first, on_top) = (start("").to_string(), play("O", 0, 4), play("I", 1, 6));
    let lines = [
        r#"{"type":"rules","randomizer":"uniform","kicks":"srs"}"#,
        r#"{"type":"weather"}"#,
        &start,
        SUGGEST,
        r#"{"type":"new_piece","piece":"O"}"#,
        &first,
        r#"{"type":"new_piece","piece":"I"}"#,
        SUGGEST,
        &on_top,
    ];
    let (answers, log) = talk(&lines.map(str::as_bytes));
    assert_eq!((answers.len(), &*log), (3, ""));
    assert_eq!(answers[0], json!({ "type": "ready" }));
    assert_eq!(answers[1]["moves"], json!([]));
    assert_eq!(first_location(&answers[2])["type"], "I");
}

#[test]
fn a_bad_line_is_reported_and_changes_nothing() {
    let text_cases = [
        ("{\"type\":".to_owned(), "not a JSON object"),
        (start_with("board", json!([[null]])), "the board has 1 rows, not 40"),
        (start_with("board", json!(vec![["G"]; 40])), "row 0 of the board has 1 cells, not 10"),
        (start_with("combo", json!(-1)), "malformed start"),
        (start_with("combo", json!(1e300)), "malformed start"),
        (start_with("queue", json!(["X"])), "unknown piece \"X\""),
        (play("I", 4, 9), "illegal move: I north at (4, 9)"),
        (play("T", 4, 4), "illegal move: T north"),
        (play("I", i64::MAX, i64::MIN), "illegal move"),
    ];
    let cases = text_cases.iter().map(|(line, problem)| (line.as_bytes(), *problem));
    for (line, problem) in cases.chain([(&b"\xc3\x28"[..], "not UTF-8")]) {
        let (answers, log) = talk(&[start("I").to_string().as_bytes(), line, SUGGEST.as_bytes()]);
        assert!(log.contains(problem) && log.lines().count() == 1, "{problem}: {log}");
        assert_eq!(first_location(&answers[0])["type"], "I");
    }
}

#[test]
fn messages_outside_a_game_are_reported() {
    let (start, play) = (start("I").to_string(), play("I", 4, 4));
    let lines = [SUGGEST, &start, r#"{"type":"stop"}"#, &play, r#"{"type":"rules"}"#];
    let (answers, log) = talk(&lines.map(str::as_bytes));
    assert_eq!(answers, [json!({ "type": "ready" })]);
    assert!(log.contains("a suggest message with no game") && log.contains("a play message with"));
}

#[test]
fn extreme_starts_get_an_answer() {
    let full = start_with("board", json!(vec![["G"; 10]; 40]));
    let bagless = start_with("randomizer", json!({ "type": "seven_bag", "bag_state": [] }));
    let other = start_with("randomizer", json!({ "type": "general_bag", "current_bag": {} }));
    let long = start(&"O".repeat(10_000)).to_string();
    for line in [full, bagless, other, long, start_with("combo", json!(u32::MAX))] {
        let (answers, log) = talk(&[line.as_bytes(), SUGGEST.as_bytes()]);
        assert_eq!((&first_location(&answers[0])["type"], &*log), (&json!("O"), ""));
    }
}

#[test]
fn it_thinks_between_messages_and_ends_on_quit() {
    let mut bot = spawn(&["bot"]);
    let (mut input, output) = (bot.stdin.take().unwrap(), bot.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines().skip(1);
    writeln!(input, "{}", start("TSZJLO")).unwrap();
    let mut nodes = || {
        writeln!(input, "{SUGGEST}").unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        answer["move_info"]["nodes"].as_u64().unwrap()
    };
    assert!((0..1_000_000).any(|_| nodes() > 10_000));
    writeln!(input, r#"{{"type":"quit"}}"#).unwrap();
    assert!(bot.wait().unwrap().success());
}

#[test]
fn it_ends_quietly_when_nobody_reads() {
    let mut bot = spawn(&["bot"]);
    drop(bot.stdout.take());
    let mut input = bot.stdin.take().unwrap();
    while writeln!(input, r#"{{"type":"rules"}}"#).is_ok() {}
    let ran = finish(bot);
    assert_eq!((ran.status, &*ran.log), (Some(0), ""));
}

#[test]
fn it_follows_a_spin_that_only_another_game_knows() {
    let spun = play("S", 1, 4).replace("none", "mini");
    let (answers, log) =
        talk(&[start("SI").to_string().as_bytes(), spun.as_bytes(), SUGGEST.as_bytes()]);
    let moves = answers[0]["moves"].as_array().unwrap();
    assert!(moves.iter().all(|it| it["location"]["type"] == "I") && !moves.is_empty(), "{moves:?}");
    assert_eq!(log, "");
}
