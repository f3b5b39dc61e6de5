use serde_json::json;

use super::*;
use crate::blocks::{Options, Point, Setup, Spin, centred_at, practice};

fn read<Message: DeserializeOwned>(bytes: &[u8]) -> Vec<Result<Message, LineError>> {
    messages(bytes).collect()
}

fn parsed(kind: &str, orientation: &str, x: i64, y: i64, spin: &str) -> Move {
    let location = json!({ "type": kind, "orientation": orientation, "x": x, "y": y });
    serde_json::from_value(json!({ "location": location, "spin": spin })).unwrap()
}

#[test]
fn a_move_is_named_by_its_centre_cell() {
    let cells = |named: Move| named.piece().unwrap().cells().map(|cell| (cell.x, cell.y));
    assert_eq!(cells(parsed("L", "north", 8, 0, "none")), [(9, 1), (7, 0), (8, 0), (9, 0)]);
    assert_eq!(cells(parsed("I", "east", 0, 2, "none")), [(0, 3), (0, 2), (0, 1), (0, 0)]);
    assert_eq!(cells(parsed("O", "south", 1, 1, "none")), [(0, 1), (1, 1), (0, 0), (1, 0)]);
    for (kind, orientation) in Kind::ALL.into_iter().flat_map(|it| (0..4).map(move |n| (it, n))) {
        let piece = centred_at(kind, orientation, Point { x: 4, y: 7 });
        let written = serde_json::to_value(Move::new(piece, Spin::Mini)).unwrap();
        assert_eq!(written["location"]["x"], 4);
        assert_eq!(written["location"]["y"], 7);
        assert_eq!(written["spin"], "mini");
        assert_eq!(serde_json::from_value::<Move>(written).unwrap().piece(), Some(piece));
    }
}

#[test]
fn moves_are_compared_by_cells_and_spin() {
    let piece = parsed("S", "north", 4, 0, "none").piece().unwrap();
    assert!(parsed("S", "south", 4, 1, "none").is(piece, Spin::None));
    assert!(!parsed("S", "south", 4, 0, "none").is(piece, Spin::None));
    assert!(!parsed("S", "north", 4, 0, "full").is(piece, Spin::None));
    // 260 is 4 in a byte.
    assert!(!parsed("S", "north", 260, 0, "none").is(piece, Spin::None));
    assert_eq!(parsed("S", "north", 4, i64::MIN, "none").piece(), None);
}

#[test]
fn a_board_is_written_from_the_floor_up() {
    let options = Options { board: "T........./#########.".into(), ..Options::default() };
    let written = json!(Grid::of(&Setup::new(practice(), &options).unwrap().board));
    assert_eq!(written.as_array().unwrap().len(), 40);
    assert_eq!(written[0], json!(["G", "G", "G", "G", "G", "G", "G", "G", "G", null]));
    assert_eq!(written[1][0], "T");
    let grid: Grid = serde_json::from_value(written).unwrap();
    assert!(grid.is_filled(Point { x: 8, y: 0 }) && !grid.is_filled(Point { x: 8, y: 1 }));
}

#[test]
fn unknown_types_and_fields_pass() {
    let text = "\u{feff}{\"type\":\"dance\",\"x\":[1]}\r\n\n \n{\"type\":\"stop\",\"why\":1}";
    assert_eq!(read(text.as_bytes()), [Ok(ToBot::Unknown), Ok(ToBot::Stop)]);
    let text = br#"{"type":"suggestion","moves":[],"move_info":{"nodes":1.5e3,"extra":"x"}}"#;
    assert!(matches!(read(text)[..], [Ok(FromBot::Suggestion { .. })]));
}

#[test]
fn reading_goes_on_after_any_bad_line() {
    let (long, deep) = ("x".repeat(3 * lines::MAX_LINE), "[".repeat(100_000));
    let cases: [(&[u8], &str); 7] = [
        (long.as_bytes(), "a line of more than 1000000 bytes"),
        (deep.as_bytes(), "not a JSON object"),
        (b"\xff\xfe", "not UTF-8"),
        (b"[\"stop\"]", "not a JSON object"),
        (b"{\"type\":5}", "not a JSON object"),
        (b"{\"type\":\"play\"}", "a malformed play message: missing field `move`"),
        (b"{\"type\":\"new_piece\",\"piece\":\"TT\"}", "unknown piece \"TT\""),
    ];
    for (line, problem) in cases {
        let lines = read(&[line, b"\n{\"type\":\"quit\"}\n"].concat());
        let [Err(error), Ok(ToBot::Quit)] = &lines[..] else { panic!("{problem}: {lines:?}") };
        assert!(error.to_string().contains(problem), "{error}");
    }
}
