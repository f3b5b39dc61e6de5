use serde_json::Value;

use super::{assert_refused, run, run_with};

const SPRINT: &str = include_str!("../data/v1/sprint.txt");

fn file(mode: &str) -> String {
    format!("{}/tests/data/v1/{mode}.txt", env!("CARGO_MANIFEST_DIR"))
}

fn summary(mode: &str) -> Value {
    serde_json::from_str(&run(&["verify", &file(mode), "--json"]).out).unwrap()
}

#[test]
fn it_reads_every_mode() {
    for mode in "classic rush compact wide marathon sprint ultra dig practice tiles".split(' ') {
        assert_eq!(summary(mode)["mode"], mode);
    }
}

#[test]
fn a_match_of_teams_has_its_bots_handicaps_and_forfeits() {
    let summary = summary("../v3/room");
    let players = summary["players"].as_array().unwrap().iter();
    let fields = ["name", "team", "handicap", "bot", "forfeited", "wins", "pieces"];
    let rows = players.map(|it| fields.map(|field| it[field].to_string()).join(" "));
    let wanted = [
        r#""Ada" 1 -50 null null 1 11"#,
        r#""Level 3" 1 0 true null 1 129"#,
        r#""Борис" 2 0 null true 0 3"#,
        r#""Level 2" 2 0 true null 0 102"#,
    ];
    assert_eq!(Vec::from_iter(rows), wanted);
    assert_eq!(summary["ending"], "first team won");
}

#[test]
fn a_file_a_link_the_text_and_standard_input_agree() {
    let wanted = run(&["verify", &file("sprint")]).out;
    assert!(wanted.starts_with("Mode    sprint\n"));
    let link = format!("<https://example.org/fourfall/?lang=en#replay={}>.", SPRINT.trim());
    assert_eq!(run(&["verify", &link]).out, wanted);
    assert_eq!(run(&["verify", SPRINT]).out, wanted);
    let marked = || "\u{feff}".encode_utf16().chain(SPRINT.encode_utf16());
    let little: Vec<_> = marked().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = marked().flat_map(u16::to_be_bytes).collect();
    for bytes in [SPRINT.as_bytes(), &little, &big] {
        assert_eq!(run_with(&["verify", "-"], bytes).out, wanted);
    }
}

#[test]
fn what_is_not_a_whole_replay_is_refused_by_name() {
    assert_refused(&["verify", "lost.txt"], "\"lost.txt\" is not a file");
    assert_refused(&["verify", env!("CARGO_MANIFEST_DIR")], "cannot read");
    assert_refused(&["verify", &file("backup")], "this is a backup, and verify takes a replay");
    assert_refused(&["verify", "-"], "it is empty");
    assert_refused(&["verify", &SPRINT[..100], "--json"], "cut off");
    assert_refused(&["verify", &SPRINT.replacen("uBaE", "uBaF", 1)], "damaged");
}

#[test]
fn a_tetrio_file_gives_the_figures_of_each_board() {
    let board = |id| {
        let results =
            r#"{"stats":{"piecesplaced":1,"lines":0,"garbage":{"attack":0,"cleared":0}}}"#;
        let events = if id == 1 {
            r#"[{"frame":9,"type":"keydown","data":{"key":"hardDrop"}}]"#
        } else {
            "[]"
        };
        let replay = format!(r#"{{"events":{events},"options":{{"seed":1}},"results":{results}}}"#);
        format!(r#"{{"id":"{id}","username":"","alive":true,"replay":{replay}}}"#)
    };
    let file = format!(r#"{{"replay":{{"rounds":[[{},{}]]}}}}"#, board(1), board(2));
    let figures = |pieces, exact| serde_json::json!({"pieces": pieces, "lines": 0, "attack": 0, "garbageCleared": 0, "exact": exact});
    let printed = super::run_with(&["verify", "-", "--json"], file.as_bytes()).out;
    let expected = serde_json::json!({"rounds": [[figures(1, true), figures(0, false)]]});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&printed).unwrap(), expected);
    let cut = super::run_with(&["verify", "-"], &file.as_bytes()[..90]);
    assert_eq!((cut.status, &*cut.log), (Some(1), "error: TETR.IO file: it is cut off\n"));
}
