//! Long work keeps the page answering, shows how far it is, and can be cancelled.

use super::*;
use crate::app::problem::Problem;
use crate::app::storage::{Store, Value};
use crate::blocks::{self, Action, Options};
use crate::engine::{GameMode, GameSpec, Input};
use crate::formats::backup::Writer;
use crate::session::Session;

fn long_replay() -> String {
    let mode = GameMode::named("practice").unwrap();
    let mut session = Session::new(GameSpec { mode, options: Options::default() }).unwrap();
    for time in 0..100_000 {
        session.advance_to(time);
        session.apply(&Input::Blocks(blocks::Input::Press(Action::Clockwise)));
        session.take_events();
    }
    session.replay().to_text().unwrap()
}

fn percent(tab: &Tab) -> u8 {
    tab.top::<crate::app::screens::opening::Opening>().percent.unwrap()
}

#[test]
fn a_long_replay_opens_in_slices_unless_it_is_cancelled() {
    for is_cancelled in [false, true] {
        let mut tab = Browser::default().open_with_slow("", &[Service::Slices]);
        tab.paste(&long_replay());
        assert!((1..50).contains(&percent(&tab)));
        if is_cancelled {
            tab.dismiss();
        }
        tab.let_through(Service::Slices);
        assert_eq!(tab.screen(), if is_cancelled { "" } else { "viewer" });
    }
}

#[test]
fn a_long_save_opens_in_slices_and_stays_saved_if_play_begins_first() {
    for (keys, phase) in [("KeyX", "paused"), ("Enter", "playing")] {
        let browser = Browser::default();
        browser.put(Store::Saves, "practice 0000000000001-1 random", Value::Text(long_replay()));
        let mut tab = browser.open_with_slow("mode=practice", &[Service::Slices]);
        assert!(tab.own_game().opening_percent().is_some());
        tab.press(keys);
        tab.let_through(Service::Slices);
        assert_eq!((tab.phase(), browser.saves()[0].id.date), (phase, 1));
    }
}

#[test]
fn a_short_replay_of_endless_work_is_refused() {
    let mut tab = Browser::default().open("");
    tab.paste(&fixture("../heavy-replays/edits.txt"));
    let refusal = Problem("problem.replay.tooMuchWork");
    assert_eq!(tab.top::<Import>().0, Some(refusal));
}

#[test]
fn a_large_backup_goes_in_batches_and_a_cancelled_one_can_be_finished_later() {
    let (mut writer, replay) = (Writer::new(), fixture("sprint.txt"));
    for date in 0..600 {
        writer.record(
            "game",
            &format!("{date}-0 sprint.40 ranked 51331000 51331000 40"),
            replay.trim(),
        );
    }
    let (backup, browser) = (writer.finish().unwrap(), Browser::default());
    let mut tab = browser.open_with_slow("", &[Service::Slices]);
    tab.paste(&backup);
    assert!((1..50).contains(&percent(&tab)));
    tab.hold_back(Service::Database);
    tab.let_through(Service::Slices);
    tab.dismiss();
    tab.let_through(Service::Database);
    assert_eq!((tab.screen(), browser.history().len()), ("", 0));
    tab.paste(&backup);
    assert_eq!(tab.listed(), 600);
}
