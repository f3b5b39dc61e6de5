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
    assert_refused(&["verify", &file("backup")], "not a Fourfall replay");
    assert_refused(&["verify", "-"], "it is empty");
    assert_refused(&["verify", &SPRINT[..100], "--json"], "cut off");
    assert_refused(&["verify", &SPRINT.replacen("uBaE", "uBaF", 1)], "damaged");
}
