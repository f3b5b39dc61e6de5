use super::{assert_refused, run};

#[test]
fn it_prints_the_listed_count_alone() {
    for line in include_str!("../data/perft.tsv").lines().filter(|line| !line.starts_with("# ")) {
        let [board, queue, counts] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let ran = run(&["perft", &queue[..3], "--board", board]);
        assert_eq!(ran.out, format!("{}\n", counts.split(' ').nth(2).unwrap()));
        assert_eq!((ran.status, &*ran.log), (Some(0), ""));
    }
    assert_eq!(run(&["perft", "i o"]).out, "153\n");
    assert_eq!(run(&["perft", "T", "--board", &["....#....."; 22].join("/")]).out, "0\n");
}

#[test]
fn bad_input_is_refused_by_name() {
    assert_refused(&["perft"], "<QUEUE>");
    assert_refused(&["perft", ""], "expected 1 to 10 pieces, not 0");
    assert_refused(&["perft", &"T".repeat(50_000)], "not 50000");
    assert_refused(&["perft", "TX"], "unknown piece \"X\"");
    assert_refused(&["perft", "T2"], "unexpected digit 2");
    assert_refused(&["perft", "T", "--board", "###"], "row 1 has 3 cells");
    assert_refused(&["perft", "T", "--board", "####?#####"], "unknown cell \"?\"");
}
