use super::*;
use crate::app::activity::Phase;
use crate::blocks::{Kind, Seat};

#[test]
fn a_first_visit_is_ready_in_classic_and_a_later_one_in_the_last_mode() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    assert_eq!(
        (tab.mode(), tab.phase(), tab.app.overview.is_first_visit),
        ("classic", "ready", true)
    );
    tab.choose("wide");
    assert_eq!(tab.query(), "mode=wide");
    for (query, mode) in [("", "wide"), ("mode=Tiles", "tiles"), ("seed=1", "classic")] {
        assert_eq!(browser.open(query).mode(), mode);
    }
}

#[test]
fn a_bad_parameter_is_named_and_gives_the_default_game() {
    for (query, notice) in [
        ("mode=chess", "link.mode"),
        ("mode=sprint&seed=-1", "link.seed"),
        ("mode=sprint&queue=Q", "link.queue"),
        ("mode=sprint&goal=0", "link.goal"),
        ("mode=marathon&level=99", "link.level"),
    ] {
        let tab = Browser::default().open(query);
        assert_eq!((tab.mode(), tab.notices()), ("classic", vec![notice.to_owned()]));
    }
}

#[test]
fn a_pause_stops_the_clock_and_a_resumed_game_goes_on_from_there() {
    let mut tab = Browser::default().start("queue=O");
    tab.wait(1150);
    tab.press("KeyP");
    tab.wait(60_000);
    tab.press("Escape");
    tab.wait(49);
    assert_eq!(tab.position(), (4, 5));
    tab.wait(1);
    assert_eq!(tab.position(), (4, 6));
}

#[test]
fn the_timer_is_set_only_while_a_game_runs() {
    let mut tab = Browser::default().open("");
    let mut is_set = vec![tab.timer.is_some()];
    for keys in ["Enter", "KeyP", "KeyP"] {
        tab.press(keys);
        is_set.push(tab.timer.is_some());
    }
    tab.drop_to_the_end();
    assert_eq!((is_set, tab.timer), (vec![false, true, false, true], None));
}

#[test]
fn a_countdown_has_three_beats_and_the_clock_starts_after_it() {
    let mut tab = Browser::default().open("mode=sprint");
    tab.press("Enter");
    for expected in [3, 2, 1] {
        assert!(matches!(tab.on_board().phase, Phase::Countdown { beat, .. } if beat == expected));
        tab.press("Space KeyC");
        tab.wait(COUNTDOWN_MS / 3);
    }
    assert_eq!(
        (tab.phase(), tab.engine().now(), tab.pieces_placed(Seat::First)),
        ("playing", 0, 0)
    );
}

#[test]
fn each_game_deals_other_pieces_unless_a_seed_was_chosen() {
    for (query, are_alike) in [("", false), ("seed=5", true)] {
        let mut tab = Browser::default().start(query);
        tab.drop_to_the_end();
        let first = tab.picture();
        tab.press("KeyR");
        tab.drop_to_the_end();
        assert_eq!(tab.picture() == first, are_alike);
    }
}

#[test]
fn a_restart_keeps_held_keys_charged() {
    let browser = Browser::with_values(&[("setting.arr", "0"), ("setting.countdown", "600")]);
    let mut tab = browser.open("mode=sprint");
    tab.key_down("ArrowLeft");
    for _ in 0..4 {
        tab.press("KeyR");
        tab.wait(600);
        assert!(tab.game().piece().unwrap().cells().iter().any(|cell| cell.x == 0));
    }
}

#[test]
fn hold_and_rotation_that_are_down_at_the_start_apply_hold_first_but_no_drop() {
    let mut tab = Browser::default().open("mode=sprint&queue=OI");
    tab.press("Enter");
    for code in ["KeyX", "KeyC", "Space"] {
        tab.key_down(code);
    }
    tab.count_down();
    let piece = tab.game().piece().unwrap();
    assert_eq!((piece.kind, piece.orientation, tab.pieces_placed(Seat::First)), (Kind::I, 1, 0));
}

#[test]
fn a_rotation_key_held_through_a_pause_does_not_rotate_again() {
    let mut tab = Browser::default().start("mode=sprint&queue=T");
    tab.key_down("KeyX");
    tab.press("KeyP");
    tab.resume();
    assert_eq!(tab.game().piece().unwrap().orientation, 1);
}

#[test]
fn leaving_pauses_and_releases_every_key() {
    for leaving in [Event::Blurred, Event::Hidden] {
        let mut tab = Browser::default().start("queue=O");
        tab.key_down("ArrowDown");
        tab.key_down("ArrowLeft");
        tab.send(leaving);
        tab.resume();
        tab.wait(199);
        assert_eq!(tab.position(), (3, 1));
    }
}

#[test]
fn a_stall_or_a_sleep_pauses_where_it_was_whatever_comes_first() {
    let stalls: [fn(&mut Tab); 2] = [|tab| tab.stall(1001), |tab| tab.slept_ms = 1e9];
    let wakings: [fn(&mut Tab); 2] = [|tab| tab.wait(200), |tab| tab.press("Space")];
    for (stall, wake) in stalls.into_iter().flat_map(|stall| wakings.map(|wake| (stall, wake))) {
        let mut tab = Browser::default().start("");
        tab.wait(400);
        let before = tab.picture();
        stall(&mut tab);
        wake(&mut tab);
        assert_eq!((tab.phase(), tab.picture()), ("paused", before));
    }
}

#[test]
fn each_round_of_a_match_has_its_countdown() {
    let mut tab = Browser::default().start("mode=duo");
    while tab.engine().contest().unwrap().is_in_round() {
        tab.press("KeyW");
    }
    tab.wait(1999);
    assert_eq!(tab.phase(), "playing");
    tab.wait(1);
    assert_eq!((tab.phase(), tab.engine().contest().unwrap().wins(Seat::Second)), ("countdown", 1));
}
