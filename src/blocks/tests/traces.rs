//! Games recorded from the original programs, replayed step for step.

use super::*;

fn replay(name: &str) {
    let path = format!("{}/tests/data/traces/{name}.trace", env!("CARGO_MANIFEST_DIR"));
    let trace = std::fs::read_to_string(path).unwrap();
    let mut lines = trace.lines();
    let mut header = |key| lines.next().unwrap().strip_prefix(key).unwrap();
    let mut game = game(header("mode "), header("queue "), "");

    for (number, line) in (3..).zip(lines) {
        let action = line.split(' ').next().unwrap();
        if action == "tick" {
            game.tick();
        } else {
            game.tap(default_action(action).unwrap());
        }
        let mut seen = action.to_owned();
        for cell in &game.current() {
            seen += &format!(" {cell}");
        }
        if game.ending().is_some() {
            seen += " over";
        }
        if game.take_events().iter().any(|event| matches!(event, Event::Locked(_))) {
            seen += &format!(" | {} | {}", game.score(), game.settled());
        }
        assert_eq!(seen.trim_end(), line.trim_end(), "{name}, line {number}");
    }
    assert!(game.ending().is_some(), "{name} is a whole game");
}

#[test]
fn classic() {
    for name in ["classic-1", "classic-2", "classic-3"] {
        replay(name);
    }
}

#[test]
fn rush() {
    for name in ["rush-1", "rush-2", "rush-3"] {
        replay(name);
    }
}

#[test]
fn compact() {
    for name in ["compact-1", "compact-2", "compact-3"] {
        replay(name);
    }
}
