//! Arguments and files as people have them.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{assert_refused, run, run_with};

const OPENER: &str = "###.....##/###....###/###...####/###....###";
const FUMEN: &str = "v115@9gC8EeE8DeF8CeG8DeC8JeAgH";
const SPRINT: &str = include_str!("../data/v1/sprint.txt");
const BACKUP: &str = include_str!("../data/v1/backup.txt");

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn utf_16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn saved(name: &str, bytes: &[u8]) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn a_board_is_taken_in_all_its_forms() {
    let on_lines = OPENER.replace('/', "\r\n");
    let wanted = run(&["perft", "TI", "--board", OPENER]).out;
    assert_eq!(run(&["perft", "#Q=[](T)I", "--board", OPENER]).out, wanted);
    assert_ne!(wanted, run(&["perft", "TI"]).out);
    for board in [
        &on_lines,
        &OPENER.replace('/', " "),
        &OPENER.replace('#', "X").replace('.', "_"),
        &format!("{OPENER}/"),
        &format!("IIIIJJJLLL/{OPENER}"),
        &format!("Try this:\n```\n{on_lines}\n```"),
        &format!("{on_lines}\r\n\r\n__________\r\nAnn"),
        &format!("{on_lines}\n#perfect-clear"),
        FUMEN,
        &format!("https://example.org/?{FUMEN}"),
        &saved("board.txt", &utf_16(&on_lines)),
    ] {
        assert_eq!(run(&["perft", "TI", "--board", board]).out, wanted, "{board}");
        let ran = run(&["percent", "I,*p4", "--board", board, "--no-half-turns"]);
        assert_eq!(ran.out, "711/840\n", "{board}");
    }
    assert_refused(&["perft", "T", "--board", "###....###\n###...###"], "row 2 has 9 cells");
    assert_refused(&["perft", "T", "--board", "###.....##/###...-###"], "row 2");
    let broken = "###.....##\n###....###\n\n###...####";
    assert_refused(&["perft", "T", "--board", broken], "it has a blank row");
    assert_refused(&["perft", "T", "--board", &saved("empty.txt", b"\n")], "it is empty");
    let picture = saved("board.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR{\"a\":");
    assert_refused(&["perft", "T", "--board", &picture], "this is a picture");
    assert_refused(&["perft", "T", "--board", &saved("note.txt", b"Hello")], "found no board");
    assert_refused(&["perft", "T", "--board", "nosuch.txt"], "no file \"nosuch.txt\"; as a board");
    assert_refused(&["perft", "T", "--board", &FUMEN[..20]], "fumen: it is cut off");
}

#[test]
fn a_pattern_comes_out_of_a_chat_or_a_file() {
    for pattern in ["try `I,*p4` there", &saved("patterns.txt", &utf_16("I,*p4\r\n"))] {
        assert_eq!(
            run(&["percent", pattern, "--board", OPENER, "--no-half-turns"]).out,
            "711/840\n"
        );
    }
}

#[test]
fn a_command_says_which_wrong_kind_it_was_given() {
    let jstris = r#"{"c":{"v":3.3,"softDropId":4},"d":"AeAD"}"#;
    for (text, kind) in [
        (&*format!("here it is:\n{BACKUP}"), "a backup"),
        (FUMEN, "a fumen"),
        (OPENER, "a board"),
        ("*p7", "a queue or a pattern"),
        (jstris, "a Jstris replay"),
        (r#"{"handling":{}}"#, "a file of TETR.IO's settings"),
        ("https://example.org/?room=club", "a link to a game, a room or a screen"),
    ] {
        assert_refused(&["verify", text], &format!("this is {kind}, and verify takes a replay"));
    }
    assert_refused(
        &["perft", "T", "--board", SPRINT],
        "a replay, and --board takes a board or a fumen",
    );
    assert_refused(
        &["verify", &saved("picture.png", b"\x89PNG #k=\x01 #-x")],
        "not a Fourfall replay",
    );
    assert_eq!(run(&["verify", &format!("{FUMEN} {SPRINT}")]).out, run(&["verify", SPRINT]).out);
    assert_refused(&["perft", OPENER], "this is a board, and perft takes a queue");
    assert_refused(&["solve", FUMEN], "this is a fumen, and solve takes a queue or a pattern");
    assert_refused(&["percent", OPENER], "this is a board, and percent takes a queue or a pattern");
}

#[test]
fn a_gzipped_file_is_unpacked_up_to_a_limit() {
    let packed = gzipped(&utf_16(SPRINT));
    assert_eq!(run(&["verify", &saved("game.txt.gz", &packed)]).out, run(&["verify", SPRINT]).out);
    let cut = run_with(&["verify", "-"], &packed[..packed.len() - 9]);
    assert!(cut.log.contains("it is gzipped, and damaged or cut off"), "{cut:?}");
    let bomb = saved("bomb.gz", &gzipped(&vec![b' '; 1_000_000]).repeat(1000));
    assert_refused(&["verify", &bomb], "it unpacks to more than the limit of 40000000 bytes");
}

#[test]
fn nothing_that_is_quoted_commands_the_terminal() {
    let text = "a\u{1b}]0;b\u{7}\u{202e}c";
    let folder = format!("{}/{text}", env!("CARGO_TARGET_TMPDIR"));
    let mut runs =
        vec![run(&["verify", text]), run(&["perft", "\u{1b}"]), run(&["bot", "--rules", text])];
    if std::fs::create_dir_all(&folder).is_ok() {
        runs.push(run(&["verify", &folder]));
    }
    for ran in runs {
        assert!(
            ran.log.contains('�') && !ran.log.contains(['\u{1b}', '\u{7}', '\u{202e}']),
            "{ran:?}"
        );
    }
}
