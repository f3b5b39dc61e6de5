//! The bots share the arena's standard error, so a test that ends has seen all of them end.

use std::io::{BufRead, BufReader};

use super::mock_bots::{GREETING, SLEEP, SUGGEST_IN_THE_AIR};
use super::{FOURFALL, Ran, assert_refused, finish, run, spawn};

fn fourfall() -> String {
    shlex::try_join([FOURFALL, "bot"]).unwrap()
}

fn mock(script: &str) -> String {
    shlex::try_join(["sh", "-c", script]).unwrap()
}

fn arena(first: &str, second: &str, games: &str, timeout: &str) -> Ran {
    let ran =
        run(&["arena", first, second, "--games", games, "--move-ms", "0", "--timeout-ms", timeout]);
    assert_eq!(ran.status, Some(0), "{ran:?}");
    ran
}

#[test]
fn two_real_bots_play_their_games_out() {
    let ran = arena(&fourfall(), &fourfall(), "2", "600000");
    assert!(ran.log.starts_with("game 1/2 ") && ran.log.lines().count() == 2, "{ran:?}");
    for row in ran.out.lines().skip(1).take(2) {
        let [_, _, "0", attack, _, "Fourfall", _] = row.split_whitespace().collect::<Vec<_>>()[..]
        else {
            panic!("{ran:?}")
        };
        assert!(attack.parse::<f64>().unwrap() > 0.0);
    }
}

#[test]
fn a_bot_that_misbehaves_forfeits_in_either_seat_and_is_started_afresh() {
    let cases = [
        ("exit 3".into(), "it died"),
        (format!("{GREETING}; exec >&-; {SLEEP}"), "it died or closed its output"),
        (r#"echo '{"type":"error","reason":"unsupported_rules"}'"#.into(), "unsupported_rules"),
        (format!("{GREETING}; {SUGGEST_IN_THE_AIR}; {SLEEP}"), "first T north at (4, 9)"),
        (format!(r#"{GREETING}; yes '{{"type":"suggestion","moves":[]}}'"#), "suggested no move"),
        (format!(r#"{GREETING}; echo '{{"type":"suggestion"}}'"#), "missing field `moves`"),
        (format!("{GREETING}; yes | tr -d '\n'"), "a line of more than"),
    ];
    for (script, reason) in cases {
        let ran = arena(&fourfall(), &mock(&script), "2", "600000");
        let forfeits = ran.log.lines().filter(|line| line.contains("; B forfeits: "));
        assert_eq!(forfeits.filter(|line| line.contains(reason)).count(), 2, "{ran:?}");
        assert!(ran.out.ends_with("A scores 2 of 2: 100.0%, 95% interval 34.2% to 100.0%\n"));
        let ran = arena(&mock(&script), &fourfall(), "1", "600000");
        assert!(ran.log.contains("; A forfeits: ") && ran.out.contains("scores 0 of 1"), "{ran:?}");
    }
}

#[test]
fn a_bot_that_hangs_or_floods_forfeits_and_leaves_no_process() {
    let floods = [r#"yes '{"type":"noise"}'"#, r#"yes '{"type":"ready"}'"#, "yes chatter"];
    let stubborn = format!("trap '' TERM HUP INT; {SLEEP} & {SLEEP}");
    for script in floods.into_iter().chain([&*stubborn]) {
        let bot = mock(&format!("{GREETING}; {script}"));
        let ran = arena(&bot, &bot, "1", "100");
        assert_eq!(ran.log.matches("forfeits: it hung").count(), 2, "{ran:?}");
        assert!(ran.out.contains("Draws: 1\nA scores 0.5 of 1"), "{ran:?}");
    }
}

#[test]
fn no_bot_outlives_an_arena_that_is_killed() {
    let bot = mock(&format!("{SLEEP} & echo started >&2; {SLEEP}"));
    let mut arena = spawn(&["arena", &bot, &bot, "--timeout-ms", "600000"]);
    let mut log = BufReader::new(arena.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(log.by_ref().take(2).collect::<Vec<_>>(), ["started"; 2]);
    arena.kill().unwrap();
    assert_eq!(log.next(), None);
    assert_eq!(finish(arena).status, None);
}

#[test]
fn bad_arguments_are_refused_by_name() {
    assert_refused(&["arena", &mock(SLEEP), "./no-such-bot"], "cannot run \"./no-such-bot\"");
    assert_refused(&["arena", " ", "true"], "the command is empty");
    assert_refused(&["arena", "true", "'open"], "left open");
    assert_refused(&["arena", "true", "true", "--games", "0"], "--games");
    assert_refused(&["arena", "true", "true", "--move-ms", &u64::MAX.to_string()], "--move-ms");
}

#[test]
fn a_match_is_played_by_the_rules_that_are_named() {
    let bot = shlex::try_join([FOURFALL, "bot", "--rules", "league"]).unwrap();
    let options = ["--games", "1", "--move-ms", "0", "--timeout-ms", "600000"];
    let ran = run(&[&["arena", &bot, &bot, "--rules", "league"][..], &options].concat());
    assert!(ran.status == Some(0) && !ran.log.contains("forfeits"), "{ran:?}");
    assert_refused(&["arena", &bot, &bot, "--rules", "league_width-6"], "standard or league");
    assert_refused(&["bot", "--rules", "retro"], "expected standard or league");
}

#[test]
fn each_saved_game_plays_to_the_arenas_verdict_and_replaces_no_other() {
    let folder = format!("{}/arena/replays", env!("CARGO_TARGET_TMPDIR"));
    _ = std::fs::remove_dir_all(&folder);
    let play = |rival: &str, rules| {
        let bot = format!("{} --rules {rules}", fourfall());
        let options =
            ["--games", "1", "--move-ms", "0", "--timeout-ms", "600000", "--rules", rules];
        let rival = if rival.is_empty() { &bot } else { rival };
        let ran = run(&[&["arena", &bot, rival, "--replays", &folder][..], &options].concat());
        let file = ran.log.trim_end().rsplit("; ").next().unwrap().to_owned();
        (run(&["verify", &file, "--json"]).out, file)
    };
    for rules in ["standard", "league"] {
        let (verified, file) = play("", rules);
        let winners = [("A-wins", "first player won"), ("B-wins", "second player won")];
        let ending = winners
            .into_iter()
            .find(|it| file.contains(it.0))
            .map_or(r#""ending":null"#, |it| it.1);
        assert!(verified.contains(ending) && verified.contains(rules), "{file}: {verified}");
    }
    let [(verified, first), (_, second)] = [(); 2].map(|()| play(&mock("exit 3"), "standard"));
    assert!(
        verified.contains(r#""over":false"#) && first != second && first.contains("seed-1-A-wins")
    );
    assert_refused(&["arena", "true", "true", "--replays", &first], "cannot make the folder");
}
