//! Replays that ask for far more than any play does.

use super::*;
use crate::app::context::Now;
use crate::app::screens::opening::Opening;
use crate::app::screens::viewer;
use crate::blocks::{self, Action, Options, Seat};
use crate::engine::{GameMode, GameSpec, Input};
use crate::session::Session;

fn practice(queue: String) -> Session {
    let options = Options { queue, ..Options::default() };
    Session::new(GameSpec { mode: GameMode::named("practice").unwrap(), options }).unwrap()
}

#[test]
fn a_long_queue_takes_several_turns_to_open_and_a_short_one_takes_none() {
    for (pieces, turns) in [(1000, 0), (100_000, 5)] {
        let mut tab = Browser::default().open_with_slow("", &[Service::Slices]);
        tab.paste(&practice("I".repeat(pieces)).replay().to_text().unwrap());
        for _ in 0..turns {
            assert!(tab.top::<Opening>().percent.is_some());
            tab.let_one_through(Service::Slices);
        }
        assert_eq!(tab.screen(), "viewer");
    }
}

#[test]
fn a_rush_of_a_raced_replay_is_drawn_at_once() {
    for (turns, is_rush) in [(2, false), (200, true)] {
        let mut rival = practice(String::new());
        rival.advance_to(100_000);
        for _ in 0..turns {
            rival.apply(&Input::Blocks(blocks::Input::Press(Action::HardDrop)));
            rival.apply(&Input::Blocks(blocks::Input::Undo));
        }
        let mut tab = Browser::default().open("");
        tab.paste(&rival.replay().to_text().unwrap());
        tab.tell::<Viewer>(viewer::Message::Race);
        tab.press("Enter");
        tab.stall(100);
        let now =
            Now { stamp: tab.now(), event_stamp: tab.now(), date: tab.app.cx.now.date + 100.0 };
        let changes = tab.app.update(Event::Timer.into(), now).changes;
        let drawn = &changes.events[Seat::Second as usize];
        assert_eq!((changes.board, drawn.is_empty()), (is_rush, is_rush));
    }
}
