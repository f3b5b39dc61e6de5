use std::fs;
use std::path::PathBuf;

use super::{assert_refused, run, run_with};

const OPENER: &str = "v115@vhFRQJUGJKJJvMJTNJGBJ";

fn data(name: &str) -> String {
    format!("{}/tests/data/{name}.txt", env!("CARGO_MANIFEST_DIR"))
}

fn output(name: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("draw-{name}"));
    _ = fs::remove_file(&path);
    path.to_str().unwrap().to_owned()
}

fn drawn(input: &str, name: &str, options: &[&str]) -> Vec<u8> {
    let file = output(name);
    let ran = run(&[&["draw", input, "--output", &file], options].concat());
    assert_eq!((ran.status, &*ran.out, &*ran.log), (Some(0), "", ""));
    fs::read(file).unwrap()
}

#[test]
fn each_kind_is_drawn_in_the_format_of_the_files_ending() {
    let inputs =
        [OPENER.into(), "XXX___XXXX".into(), data("study-1"), data("exercise-1"), data("v1/tiles")];
    for input in inputs {
        for (name, start) in [("a.PNG", &b"\x89PNG"[..]), ("a.svg", b"<svg "), ("a.gif", b"GIF89a")]
        {
            assert!(drawn(&input, name, &[]).starts_with(start), "{input} as {name}");
        }
    }
}

#[test]
fn a_still_is_of_a_fumens_first_page_or_a_replays_end_unless_told() {
    let step = |input: &str, options: &[&str]| drawn(input, "step.svg", options);
    assert!(step(OPENER, &[]) == step(OPENER, &["--step", "1"]));
    assert!(step(OPENER, &[]) != step(OPENER, &["--step", "2"]));
    assert!(step(&data("v1/sprint"), &[]) != step(&data("v1/sprint"), &["--step", "0"]));
    let file = output("piped.svg");
    assert_eq!(run_with(&["draw", "-", "-o", &file], OPENER.as_bytes()).status, Some(0));
    assert!(fs::read(file).unwrap() == step(OPENER, &[]));
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_file_as_it_was() {
    let [png, gif] = ["kept.png", "kept.gif"].map(output);
    fs::write(&gif, "old").unwrap();
    let study = fs::read_to_string(data("study-1")).unwrap();
    for (input, file, options, cause) in [
        (OPENER, "a.jpg", &[][..], "a.jpg does not end in .png, .svg or .gif"),
        (OPENER, "no/such/folder.png", &[], "cannot write no/such/folder.png"),
        (OPENER, &png, &["--step", "7"], "this fumen's pages go from 1 to 6"),
        (OPENER, &png, &["--to", "2"], "takes --step"),
        (OPENER, &gif, &["--step", "2"], "takes --from and --to"),
        (OPENER, &gif, &["--from", "3", "--to", "2"], "comes after"),
        (OPENER, &gif, &["--from", "0"], "out of range"),
        (&data("v1/long"), &gif, &[], "200 steps at the most"),
        (&data("v1/backup"), &gif, &[], "this is a backup"),
        (&study[..90], &gif, &[], "study: it is cut off"),
        ("missing.txt", &gif, &[], "found nothing to draw"),
    ] {
        assert_refused(&[&["draw", input, "--output", file], options].concat(), cause);
    }
    assert_eq!((fs::read(gif).unwrap(), fs::exists(png).unwrap()), (b"old".to_vec(), false));
}
