use super::{assert_refused, run};

const OPENER: &str = "###.....##/###....###/###...####/###....###";

#[test]
fn percent_prints_the_count_alone() {
    let ran = run(&["percent", "I,*p4", "--board", OPENER, "--no-half-turns"]);
    assert_eq!((ran.status, &*ran.out), (Some(0), "711/840\n"));
    assert_eq!(
        run(&["percent", "[OI]p2O", "--board", "######..../######....", "--no-hold"]).out,
        "0/2\n"
    );
    assert_eq!(run(&["percent", "[OI]p2O", "--board", "######..../######...."]).out, "2/2\n");
}

#[test]
fn percent_takes_patterns_on_lines_or_with_semicolons() {
    for list in ["I,*p4\nT,*p4", "I,*p4;T,*p4", "# both\r\n[IT],*p4\r\n\r\nT,*p4\r\n"] {
        assert_eq!(
            run(&["percent", list, "--board", OPENER, "--no-half-turns"]).out,
            "1421/1680\n"
        );
    }
    assert_refused(&["percent", "I,*p4\n*p4", "--board", OPENER], "in line 2");
}

#[test]
fn solve_prints_one_fumen_or_all_and_fails_if_there_is_none() {
    let all = run(&["solve", "I*p4", "--board", OPENER, "--all"]).out;
    let one = run(&["solve", "IOLZI", "--board", OPENER]).out;
    assert!(one.starts_with("v115@") && one.lines().count() == 1, "{one}");
    assert!(all.lines().count() > 10, "{all}");
    let none = run(&["solve", "SSSSS", "--board", OPENER]);
    assert_eq!((none.status, &*none.out), (Some(1), ""));
}

#[test]
fn bad_input_is_refused_by_name() {
    assert_refused(&["percent", "I,[SX]"], "at character 5");
    assert_refused(&["percent", "*!*!*!"], "queues");
    assert_refused(&["percent", "*p3", "--lines", "4"], "4 lines take 10 pieces");
    assert_refused(&["solve", "IIII", "--lines", "7"], "--lines");
    assert_refused(&["solve", "IIII", "--board", "#........."], "whole pieces cannot fill");
}
