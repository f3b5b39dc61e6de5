//! `fourfall join`. Matches take real seconds, so each test plays all of its own at once.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};

use super::{Host, wait_until};
use crate::mock_bots::{GREETING, SLEEP, SUGGEST_IN_THE_AIR};
use crate::{FOURFALL, Ran, assert_refused, finish, spawn};

struct Joined(Option<Child>);

impl Host {
    fn seat(&self, code: &str, options: &[&str]) -> Joined {
        let link = format!("http://{}/?room={code}", self.address);
        Joined(Some(spawn(&[&["join", &link], options].concat())))
    }
}

impl Joined {
    fn first_result(&mut self) -> String {
        let out = self.0.as_mut().unwrap().stdout.as_mut().unwrap();
        BufReader::with_capacity(1, out).lines().next().unwrap().unwrap()
    }

    fn stop(mut self) -> Ran {
        let program = self.0.take().unwrap();
        Command::new("kill").arg(program.id().to_string()).status().unwrap();
        finish(program)
    }
}

impl Drop for Joined {
    fn drop(&mut self) {
        if let Some(program) = &mut self.0 {
            _ = (program.kill(), program.wait());
        }
    }
}

#[test]
fn a_bot_that_crashes_stalls_or_cheats_loses_its_rounds_and_keeps_its_seat() {
    let host = Host::start("misbehaving");
    let cases = [
        ("crash", GREETING.to_owned(), "it died"),
        ("stall", format!("{GREETING}; {SLEEP}"), "it hung"),
        (
            "cheat",
            format!("{GREETING}; while {SUGGEST_IN_THE_AIR}; do :; done"),
            "T north at (4, 9)",
        ),
    ];
    let rooms = cases.map(|(code, script, why)| {
        let ours = host.seat(code, &["--level", "2", "--pps", "0.2", "--name", "Ours"]);
        (ours, host.seat(code, &["--", "sh", "-c", &script]), why)
    });
    for (mut ours, mut mock, why) in rooms {
        assert_eq!(ours.first_result(), "won 2:0 against Mock");
        assert_eq!(mock.first_result(), "lost 0:2 against Ours");
        let [ours, mock] = [ours, mock].map(Joined::stop);
        assert_eq!([ours.status, mock.status], [Some(0); 2], "{mock:?}");
        let losses = mock.log.lines().filter(|it| it.starts_with("The bot loses this round: "));
        assert!(losses.filter(|it| it.contains(why)).count() >= 2, "{mock:?}");
    }
}

#[test]
fn a_bot_of_the_protocol_has_its_moves_played_and_forfeits_by_leaving() {
    let host = Host::start("protocol");
    let told = host.site.with_file_name("told");
    let script = r#"tee -a "$1" | "$0" bot"#;
    let command = ["--pps", "4", "--", "sh", "-c", script, FOURFALL, told.to_str().unwrap()];
    let (outside, mut ours) = (host.seat("a", &command), host.seat("a", &["--pps", "0.2"]));
    let plays = || fs::read_to_string(&told).unwrap_or_default().matches(r#""play""#).count();
    wait_until(|| plays() >= 5);
    let ran = outside.stop();
    assert!(ran.log.starts_with("In the room as Fourfall") && ran.status == Some(0), "{ran:?}");
    assert!(ours.first_result().starts_with("won 2:0 against Fourfall"));
}

#[test]
fn it_says_why_it_cannot_join() {
    let host = Host::start("cannot-join");
    let link = format!("http://{}/?room=a", host.address);
    assert_refused(&["join", "club"], "expected a room's link");
    assert_refused(&["join", &link, "--pps", "11"], "expected 0.2 to 10");
    assert_refused(&["join", &link, "--", "./no-such-bot"], "cannot run \"./no-such-bot\"");
    assert_refused(&["join", &link, "--", "true"], "the bot did not start");
    assert_refused(&["join", &link.replace("/?", "/elsewhere/?")], "no room server answers");
}
