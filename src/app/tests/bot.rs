use super::*;
use crate::blocks::Seat;
use crate::time::SECOND;

fn has_bot(tab: &Tab) -> bool {
    !tab.workers.is_empty()
}

#[test]
fn a_paused_bot_waits_and_a_match_goes_on_after_a_reload() {
    let mut tab = Browser::default().start("mode=versus&level=5&seed=2");
    tab.wait(2000);
    tab.press("KeyP");
    let paused = tab.picture();
    assert_eq!(tab.pieces_placed(Seat::Second), 2);
    tab.wait(2000);
    let mut tab = tab.reload();
    assert_eq!((tab.picture(), has_bot(&tab)), (paused, false));
    tab.resume();
    tab.wait(1500);
    assert!(tab.pieces_placed(Seat::Second) > 2);
}

#[test]
fn the_bot_plays_on_in_the_next_round_and_stops_with_its_game() {
    let mut tab = Browser::default().start("mode=versus&level=3&seed=1");
    while tab.engine().contest().unwrap().is_in_round() {
        tab.press("Space");
    }
    tab.wait(2000 + COUNTDOWN_MS + 4000);
    assert_eq!(tab.engine().contest().unwrap().round(), 1);
    assert!(tab.pieces_placed(Seat::Second) > 0);
    tab.choose("classic");
    assert!(!has_bot(&tab));
}

#[test]
fn keys_that_come_late_are_pressed_from_then_on() {
    let mut tab = Browser::default().open("mode=versus&level=5");
    tab.press("Enter");
    tab.hold_back(Service::Workers);
    tab.wait(COUNTDOWN_MS + 3000);
    tab.let_through(Service::Workers);
    assert_eq!(tab.pieces_placed(Seat::Second), 0);
    tab.wait(500);
    assert_eq!(tab.pieces_placed(Seat::Second), 1);
}

#[test]
fn a_match_does_not_run_on_without_its_bot() {
    let mut tab = Browser::default().open_with_slow("mode=versus&level=8", &[Service::Workers]);
    for _ in 0..2 {
        tab.press("Enter");
        tab.wait(20_000);
        assert_eq!((tab.phase(), tab.engine().now() / SECOND), ("paused", 5));
        assert_eq!(tab.notices(), ["bot.late"]);
        tab.send(Message::DismissNotice(tab.app.cx.notices.open()[0].0));
    }
}

#[test]
fn a_bot_that_fails_pauses_the_match_and_is_started_again() {
    let mut tab = Browser::default().start("mode=versus&level=5");
    tab.hold_back(Service::Workers);
    while !tab.own_game().is_bot_thinking() {
        tab.wait(10);
    }
    let (&worker, placed) = (tab.workers.keys().next().unwrap(), tab.pieces_placed(Seat::Second));
    tab.send(Message::Answer(worker, Box::new(Vec::<u8>::new())));
    tab.let_through(Service::Workers);
    assert_eq!((tab.phase(), has_bot(&tab)), ("paused", false));
    assert_eq!(tab.notices(), ["bot.failed"]);
    tab.resume();
    tab.wait(1000);
    assert_eq!(tab.pieces_placed(Seat::Second), placed + 1);
}

#[test]
fn a_hint_is_shown_only_for_the_piece_that_it_was_asked_for() {
    for (keys, has_hint) in [("KeyH", true), ("KeyH Space", false), ("KeyH Space KeyH", true)] {
        let mut tab = Browser::default().start("mode=practice&queue=OOO");
        tab.hold_back(Service::Workers);
        tab.press(keys);
        assert!(tab.own_game().is_bot_thinking());
        tab.let_through(Service::Workers);
        let advice = &tab.commentary().advice;
        assert_eq!(
            (advice.is_some(), tab.own_game().is_bot_thinking()),
            (has_hint, false),
            "{keys}"
        );
    }
}

#[test]
fn the_bot_waits_for_the_lazy_part_and_fails_with_it() {
    let mut tab = Browser::default().open_with_slow("mode=versus&level=5", &[Service::LazyPart]);
    tab.press("Enter");
    tab.send(Event::LazyPartFailed);
    assert_eq!(tab.phase(), "paused");
    assert_eq!(tab.notices(), ["notice.download", "bot.failed"]);
    tab.resume();
    tab.let_through(Service::LazyPart);
    tab.wait(1000);
    assert_eq!(tab.pieces_placed(Seat::Second), 1);
}
