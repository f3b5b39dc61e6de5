//! The `fourfall` command, run as a user runs it.

#![cfg(all(feature = "server", not(target_arch = "wasm32")))]

mod analyse;
#[cfg(unix)]
mod arena;
mod bot;
mod cover;
mod draw;
#[cfg(unix)]
mod host;
mod input;
#[cfg(unix)]
mod mock_bots;
mod perft;
mod review;
mod solve;
mod verify;

use std::io::Write;
use std::process::{Child, Command, Stdio};

const FOURFALL: &str = env!("CARGO_BIN_EXE_fourfall");

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    log: String,
}

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(FOURFALL);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// Returns once every process that shares the child's output has ended.
fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), out: text(output.stdout), log: text(output.stderr) }
}

fn run_with(arguments: &[&str], input: &[u8]) -> Ran {
    let mut child = spawn(arguments);
    child.stdin.take().unwrap().write_all(input).unwrap();
    finish(child)
}

fn run(arguments: &[&str]) -> Ran {
    run_with(arguments, b"")
}

#[track_caller]
fn assert_refused(arguments: &[&str], cause: &str) {
    let ran = run(arguments);
    assert!(matches!(ran.status, Some(1 | 2)) && ran.out.is_empty(), "{ran:?}");
    assert!(ran.log.starts_with("error: ") && ran.log.contains(cause), "{ran:?}");
}

#[test]
fn the_help_lists_the_commands_that_are_promised_and_no_others() {
    let help = run(&["--help"]).out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(
        names,
        [
            "host", "join", "perft", "solve", "percent", "analyse", "cover", "bot", "arena",
            "verify", "review", "draw", "help"
        ]
    );
    assert_refused(&["preft"], "perft");
}

#[test]
fn the_benchmarks_that_the_docs_name_are_built_in() {
    let help = run(&["bench", "--help"]).out;
    for part in ["solver", "dealing", "levels", "rooms"] {
        assert!(help.contains(&format!("- {part}:")), "{part}");
    }
}
