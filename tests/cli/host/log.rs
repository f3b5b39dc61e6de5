use std::fs;
use std::process::{Child, Command, Stdio};

use super::{Host, OTHER_ORIGIN, greet, wait_until};
use crate::FOURFALL;

/// `script` runs the program as `"$@"`.
fn spawn_in_shell(script: &str, arguments: &[&str]) -> Child {
    let mut command = Command::new("sh");
    command.args(["-c", script, "sh", FOURFALL]).args(arguments);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn repeats_of_a_refusal_are_summed_up_in_one_line() {
    let host = Host::start("repeats");
    for _ in 0..20 {
        let socket = host.open("abc", &[("origin", "http://elsewhere.example")]);
        assert_eq!(greet(socket, 7).err(), Some(OTHER_ORIGIN));
    }
    let log = host.stop().log;
    assert_eq!(log.matches("refused 127.0.0.1: otherOrigin").count(), 2, "{log}");
    assert!(log.contains("otherOrigin (19 more)\n"), "{log}");
}

#[test]
fn with_its_log_unread_and_full_it_serves_and_stops() {
    // A pipe takes some 700 of these lines, and the log's queue 4,096.
    const LINES: usize = 5000;
    // One pipe for both, so that nothing can be printed at all.
    let host = Host::start_by("unread", |it| spawn_in_shell("exec \"$@\" 2>&1", it));
    for number in 0..LINES {
        let from = format!("2001:db8:{number}::");
        host.open(&format!("{number:032}"), &[("x-forwarded-for", &from)]);
    }
    assert_eq!(host.get("/", &[]).status, 200);
    let ran = host.stop();
    assert!(ran.status == Some(0) && !ran.out.contains("stopping"), "{:?}", ran.status);
}

#[test]
fn out_of_files_it_says_so_and_waits_for_some() {
    let script = "ulimit -n 32 && exec \"$@\" 2>\"$6/../log\"";
    let host = Host::start_by("files", |it| spawn_in_shell(script, it));
    let path = host.site.with_file_name("log");
    let log = || fs::read_to_string(&path).unwrap();
    let crowd = Vec::from_iter((0..40).map(|_| host.connect()));
    wait_until(|| log().contains("cannot accept a connection: Too many open files"));
    drop(crowd);
    assert_eq!(host.health(), "ok: 0 rooms, 0 connections\n");
    host.stop();
    // A server that did not pause would have tried thousands of times.
    let again =
        log().split_once("connection (").map(|(_, it)| it.split(' ').next().unwrap().parse());
    assert!(again.unwrap_or(Ok(0)).is_ok_and(|it: u32| it < 50), "{}", log());
}
