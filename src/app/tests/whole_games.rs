//! Games played by keys to their end, and watched afterwards.

use super::*;
use crate::app::screens::viewer;
use crate::blocks::{Action, Cell};
use crate::time::{MS, SECOND};

#[test]
fn a_recorded_game_plays_to_the_same_end() {
    let trace = fixture("../traces/classic-1.trace");
    let mut lines = trace.lines().skip(1);
    let mut tab = Browser::default().start(&lines.next().unwrap().replace(' ', "="));
    for line in lines {
        let (action, _) = line.split_once(' ').unwrap();
        if action == "tick" {
            tab.wait(200);
        } else {
            tab.press(action);
        }
        let mut seen = action.to_owned();
        for (index, cell) in tab.game().grid().iter().enumerate() {
            if matches!(cell, Cell::Current(_)) {
                seen += &format!(" {index}");
            }
        }
        if tab.phase() == "over" {
            seen += " over";
        }
        assert_eq!(seen, line.split(" | ").next().unwrap());
    }
    let ticks = trace.matches("tick").count() as u64;
    assert_eq!((tab.best(), tab.game().score(), tab.game().now()), (None, 230, ticks * 200 * MS));
}

#[test]
fn a_sprint_of_40_lines_sets_its_time_as_the_best() {
    let mut tab = Browser::with_seed(7).start("mode=sprint");
    tab.stack(200, 301);
    let totals = tab.engine().totals();
    assert!((40..44).contains(&totals.lines), "{totals:?}");
    assert_eq!((tab.phase(), tab.best()), ("over", Some(u64::from(totals.pieces) * 301 * MS)));
}

#[test]
fn dig_and_marathon_are_played_to_their_goals_and_ultra_to_its_time() {
    let mut tab = Browser::default().start("mode=dig&seed=2&goal=3");
    assert_eq!(tab.boards().to_string().matches('#').count(), 27);
    tab.stack(100, 0);
    assert_eq!((tab.phase(), tab.boards().to_string().matches('#').count()), ("over", 0));

    let mut tab = Browser::default().start("mode=marathon&seed=2&goal=12");
    tab.stack(100, 0);
    assert!((12..16).contains(&tab.game().lines()));
    assert_eq!((tab.phase(), tab.game().level()), ("over", 2));

    let mut tab = Browser::default().start("mode=ultra&seed=2");
    tab.stack(17, 7000);
    tab.wait(999);
    assert_eq!(tab.phase(), "playing");
    tab.wait(1);
    assert_eq!((tab.phase(), tab.engine().now()), ("over", 120 * SECOND));
}

#[test]
fn no_key_or_button_changes_a_game_that_is_paused_or_over() {
    for (mode, phase) in [("classic", "paused"), ("sprint", "paused"), ("classic", "over")] {
        let mut tab = Browser::default().start(&format!("mode={mode}"));
        if phase == "paused" {
            tab.press("KeyP");
        } else {
            tab.drop_to_the_end();
        }
        let before = tab.picture();
        tab.wait(1000);
        for code in "ArrowLeft ArrowRight ArrowUp ArrowDown Space KeyZ KeyC KeyA".split(' ') {
            tab.press(code);
            assert_eq!((tab.phase(), &tab.picture()), (phase, &before), "{code}");
        }
        for action in [Action::Left, Action::Clockwise, Action::SoftDrop, Action::HardDrop] {
            tab.send(Event::ButtonDown { presser: "thumb".into(), action });
            tab.wait(1000);
            tab.send(Event::Released("thumb".into()));
            assert_eq!((tab.phase(), &tab.picture()), (phase, &before), "{action:?}");
        }
    }
}

#[test]
fn a_game_watched_twice_and_scrubbed_has_the_live_games_end() {
    let mut tab = Browser::default().start("mode=marathon&level=8");
    while tab.phase() == "playing" {
        tab.hold("ArrowLeft", 210);
        tab.press("KeyX KeyC");
        tab.hold("ArrowDown", 77);
        tab.press("Space");
    }
    let end = tab.picture();
    tab.show("replay");
    for _ in 0..2 {
        assert_ne!(tab.picture(), end);
        tab.wait(15_000);
        assert_eq!(tab.picture(), end);
        tab.press("Space");
    }
    for ms in [1500, 200] {
        tab.tell::<Viewer>(viewer::Message::Seek(ms * MS));
        assert_eq!(tab.engine().now(), ms * MS);
    }
    tab.press("End");
    assert_eq!(tab.picture(), end);
    tab.press("Escape");
    assert_eq!((tab.screen(), tab.phase(), tab.picture()), ("", "over", end));
}

#[test]
fn playing_on_from_a_replay_opens_its_position_in_practice_with_the_same_pieces() {
    let mut tab = Browser::default().open("");
    tab.paste(&fixture("dig.txt"));
    tab.press(&["ArrowRight"; 12].join(" "));
    let position = (tab.picture().1, tab.game().held());
    assert_eq!((tab.mode(), tab.engine().totals().pieces), ("dig", 12));
    tab.tell::<Viewer>(viewer::Message::PlayOn);
    assert_eq!((tab.mode(), tab.phase()), ("practice", "playing"));
    assert_eq!((tab.picture().1, tab.game().held()), position);
}

#[test]
fn a_saved_game_waits_behind_a_replay_that_opens_before_it() {
    let browser = Browser::default();
    let mut tab = browser.start("mode=sprint");
    tab.press("Space ArrowLeft");
    let saved = tab.picture();
    tab.close();
    let mut tab = browser.open_with_slow("", &[Service::Database]);
    tab.paste(&fixture("dig.txt"));
    tab.let_through(Service::Database);
    assert_eq!((tab.screen(), tab.mode()), ("viewer", "dig"));
    tab.press("Escape");
    assert_eq!((tab.phase(), tab.picture()), ("paused", saved));
}
