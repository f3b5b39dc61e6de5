use serde_json::{Value, json};

use super::{assert_refused, run, run_with};

const SPRINT: &str = include_str!("../data/v1/sprint.txt");
const CLASSIC: &str = include_str!("../data/v1/classic.txt");

/// Two rounds, in which `b` drops pieces until it tops out. Its file lists each round's winner first.
fn foreign_match(options: &Value) -> String {
    let board = |id: &str, drops: u32| {
        let press = |index: u32| {
            ["keydown", "keyup"]
                .map(|kind| json!({"frame": 30 * index, "type": kind, "data": {"key": "hardDrop"}}))
        };
        let stats = json!({"piecesplaced": drops, "lines": 0, "finaltime": 6000, "garbage": {"attack": 0, "cleared": 0}});
        let events = Vec::from_iter((1..=drops).flat_map(press));
        let replay = json!({"events": events, "options": options, "results": {"stats": stats}});
        json!({"id": id, "username": format!("\u{1b}{id}"), "alive": drops < 5, "replay": replay})
    };
    let round = json!([board("a", 2), board("b", 11)]);
    json!({"replay": {"leaderboard": [{"id": "b"}, {"id": "a"}], "rounds": [round, round]}})
        .to_string()
}

fn reviewed(text: &str, threads: &str) -> Value {
    let ran = run_with(&["review", "-", "--json", "--threads", threads], text.as_bytes());
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
}

#[test]
fn a_match_has_its_players_in_the_files_order_whatever_the_threads() {
    let text = foreign_match(&json!({"seed": 1}));
    let review = reviewed(&text, "1");
    assert_eq!(review, reviewed(&text, "3"));
    let (round, players) = (&review["rounds"][1], &review["players"]);
    assert_eq!((&round["winner"], &players[0]["name"]), (&json!(1), &json!("b")));
    let chance = round["chance"].as_array().unwrap();
    assert!(chance.len() == 6 && chance[5].as_f64() < Some(0.2), "{chance:?}");
    let (loser, moves) = (&round["players"][0], round["players"][0]["moves"].as_array().unwrap());
    assert!(loser["accuracy"].as_u64() < Some(40) && round["players"][1]["turningPoint"].is_null());
    assert_eq!(
        (moves.len(), &moves[1]["timeMs"], &moves[1]["tookMs"]),
        (11, &json!(1000), &json!(500))
    );
    assert!(moves.iter().all(|it| (it["verdict"] == "sound") == it["reason"].is_null()));
    assert!(moves.iter().any(|it| it["reason"] == "covers-holes"));
    assert!(players[0]["habits"].as_array().unwrap().contains(&json!("covers-holes")));

    let words = run_with(&["review", "-", "--boards"], text.as_bytes()).out;
    assert!(
        words.starts_with("Round 1: a won after 5 s\n") && words.contains("played      better"),
        "{words}"
    );
}

#[test]
fn a_solo_game_is_one_round_with_no_chance() {
    let round = &reviewed(SPRINT, "2")["rounds"][0];
    assert_eq!((&round["winner"], &round["chance"]), (&Value::Null, &json!([])));
    assert!(round["players"][0]["accuracy"].is_u64());
}

#[test]
fn what_cannot_be_judged_gets_its_figures_and_the_reason() {
    let whole = foreign_match(&json!({"seed": 1}));
    let bombs = foreign_match(&json!({"seed": 1, "usebombs": true}));
    for (text, rounds, moves, reason) in [
        (&whole[..whole.len() - 200], 1, 11, "cut off"),
        (&bombs, 2, 0, "because it has bombs in its garbage"),
        (CLASSIC, 1, 0, "does not know these rules"),
    ] {
        let review = reviewed(text, "1");
        let count = |list: &Value| list.as_array().unwrap().len();
        assert_eq!(
            (count(&review["rounds"]), count(&review["rounds"][0]["players"][0]["moves"])),
            (rounds, moves)
        );
        assert!(review["notes"][0].as_str().unwrap().contains(reason), "{review}");
        assert!(review["players"][0]["pps"].as_f64() > Some(0.0));
    }
    assert_refused(&["review", &whole[..300]], "cut off");
    assert_refused(&["review", "v115@vhAAgH"], "review takes a replay");
    assert_eq!(run(&["review", SPRINT, "--threads", "0"]).status, Some(2));
}
