use super::*;
use crate::blocks::Seat;

#[test]
fn a_key_whose_release_cmd_swallows_does_not_stick() {
    let mut tab = Browser::default().start("queue=O");
    tab.key_down("ArrowLeft");
    tab.press("MetaLeft");
    tab.wait(199);
    assert_eq!(tab.position(), (3, 0));
}

#[test]
fn with_right_held_left_wins_while_it_is_down_and_then_right_resumes() {
    let mut tab = Browser::default().start("queue=O");
    tab.key_down("ArrowRight");
    tab.wait(170);
    tab.hold("ArrowLeft", 170);
    assert_eq!(tab.position().0, 4);
    tab.wait(400);
    assert_eq!(tab.position().0, 8);
}

#[test]
fn inputs_that_queue_up_behind_a_busy_page_apply_at_their_own_times() {
    let mut tab = Browser::default().start("queue=OO");
    tab.stall(500);
    tab.event_age_ms = 301.0;
    tab.key_down("Space");
    tab.event_age_ms = 299.0;
    tab.key_down("ArrowLeft");
    tab.event_age_ms = 120.0;
    tab.key_up("ArrowLeft");
    tab.wait(1);
    // Dropped before the step at 200 ms, and Left was held for one repeat.
    assert_eq!(tab.position(), (2, 2));
}

#[test]
fn a_game_is_the_same_however_often_the_page_wakes() {
    for query in ["mode=classic&seed=9", "mode=sprint&seed=9"] {
        let pictures = [1, 4, 7, 17, 33].map(|frame_ms| {
            let browser = Browser::with_values(&[("setting.das", "83.3"), ("setting.arr", "16.7")]);
            let mut tab = browser.start(query);
            for (code, ms) in [("ArrowLeft", 201), ("ArrowDown", 730), ("ArrowRight", 132)] {
                tab.key_down(code);
                for _ in 0..ms / frame_ms {
                    tab.stall(frame_ms);
                    tab.wait(0);
                }
                tab.stall(ms % frame_ms);
                tab.key_up(code);
            }
            tab.press("Space");
            tab.picture()
        });
        assert!(pictures.iter().all(|picture| *picture == pictures[0]), "{query}");
    }
}

#[test]
fn the_browser_and_its_fields_keep_their_own_keys() {
    let mut tab = Browser::default().start("");
    let before = tab.picture();
    let space = KeyPress { code: "Space".into(), ..KeyPress::default() };
    for key in [
        KeyPress { has_control: true, ..space.clone() },
        KeyPress { has_alt: true, ..space.clone() },
        KeyPress { focus: Focus::Field, ..space.clone() },
        KeyPress { code: "F5".into(), ..space.clone() },
    ] {
        assert!(!tab.send(Event::KeyDown(key)));
    }
    assert!(tab.send(Event::KeyDown(KeyPress { is_repeat: true, ..space })));
    assert_eq!(tab.picture(), before);
}

#[test]
fn a_landed_piece_locks_however_it_is_wiggled_or_spun() {
    let mut tab = Browser::default().start("queue=OO");
    tab.wait(18 * 200);
    for _ in 0..5 {
        tab.press("ArrowLeft ArrowUp ArrowRight");
        tab.wait(40);
    }
    assert_eq!(tab.pieces_placed(Seat::First), 1);

    let mut tab = Browser::default().start("mode=sprint&queue=T");
    tab.hold("ArrowDown", 1000);
    for _ in 0..20 {
        tab.hold("KeyX", 400);
    }
    assert_eq!(tab.pieces_placed(Seat::First), 1);
}

#[test]
fn the_guard_keeps_a_drop_just_after_a_lock_from_the_next_piece() {
    for (guard, pieces) in [("100", 1), ("0", 2)] {
        let settings = [("setting.guard", guard), ("setting.sdf-infinite", "true")];
        let mut tab = Browser::with_values(&settings).start("mode=sprint");
        tab.hold("ArrowDown", 499);
        tab.wait(60);
        tab.press("Space");
        assert_eq!(tab.pieces_placed(Seat::First), pieces);
    }
}

#[test]
fn holding_to_the_wall_is_no_fault_at_any_arr_and_tapping_there_is() {
    for arr in ["0", "10", "33"] {
        let browser = Browser::with_values(&[("setting.arr", arr), ("setting.das", "100")]);
        let mut tab = browser.start("mode=sprint&queue=OO");
        tab.hold("ArrowLeft", 200);
        assert_eq!(tab.position().0, 0);
        tab.press("Space");
        assert_eq!(tab.game().stats().faults, 0);
        tab.press("ArrowRight ArrowRight ArrowRight ArrowRight Space");
        assert_eq!(tab.game().stats().faults, 1);
    }
}
