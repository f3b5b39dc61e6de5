//! Keys, pads and fingers in the odd forms that real devices give them.

use super::*;
use crate::app::PadState;
use crate::app::context::{BoardSpan, FingerMessage};
use crate::blocks::{Action, Seat};

fn poll(tab: &mut Tab, buttons: &[usize], hat: f64) {
    let buttons = (0..16).map(|number| buttons.contains(&number)).collect();
    let axes = [vec![0.0; 9], vec![hat]].concat();
    tab.send(Message::Gamepads(vec![PadState { index: 0, buttons, axes }], Focus::Board));
}

#[test]
fn a_cross_that_is_one_axis_has_four_directions() {
    let mut tab = Browser::default().start("mode=practice&queue=OO");
    let mut push = |hat: f64| {
        for value in [9.0, hat, 9.0] {
            poll(&mut tab, &[], value / 7.0);
        }
        (tab.position(), tab.pieces_placed(Seat::First))
    };
    let [left, right, down, up] = [5.0, -3.0, 1.0, -7.0].map(&mut push);
    assert_eq!([left.0, right.0, down.0], [(3, 0), (4, 0), (4, 0)]);
    assert_eq!((down.1, up.1, tab.game().stats().presses), (0, 1, 4));
}

#[test]
fn up_can_be_ignored_while_left_is_down() {
    for (is_ignored, pieces) in [("true", 0), ("false", 1)] {
        let browser = Browser::with_values(&[("setting.no-diagonals", is_ignored)]);
        let mut tab = browser.start("mode=practice");
        for buttons in [&[14][..], &[14, 12], &[12], &[]] {
            poll(&mut tab, buttons, 0.0);
        }
        assert_eq!(tab.pieces_placed(Seat::First), pieces);
        poll(&mut tab, &[12], 0.0);
        assert_eq!(tab.pieces_placed(Seat::First), pieces + 1);
    }
}

#[test]
fn ctrl_plays_if_it_is_bound_and_else_makes_shortcuts() {
    for (keys, is_played) in [("[ControlLeft]", true), ("[KeyZ]", false)] {
        let browser = Browser::with_values(&[("keys.anticlockwise", keys)]);
        let mut tab = browser.start("mode=sprint&queue=T");
        let claims = ["ControlLeft", "Space"].map(|code| {
            let key = KeyPress { code: code.into(), has_control: true, ..KeyPress::default() };
            tab.send(Event::KeyDown(key))
        });
        assert_eq!(
            (claims, tab.game().stats().presses),
            ([is_played; 2], 2 * u32::from(is_played))
        );
    }
}

#[test]
fn one_release_of_two_shifts_leaves_neither_stuck() {
    let mut tab = Browser::default().start("mode=sprint");
    tab.key_down("ShiftLeft");
    tab.key_down("ShiftRight");
    tab.key_up("ShiftRight");
    tab.press("KeyR");
    tab.count_down();
    assert_eq!(tab.game().held(), None);
}

#[test]
fn a_tap_moves_one_cell_whatever_its_events_are_stamped_with() {
    for age_of in [|now: f64| now, |_| -1.7e12] {
        let mut tab = Browser::default().start("mode=sprint&queue=O");
        tab.wait(190);
        tab.event_age_ms = age_of(tab.now());
        tab.hold("ArrowLeft", 120);
        assert_eq!(tab.position().0, 3);
    }
}

#[test]
fn a_timer_that_is_30_ms_late_draws_at_once() {
    let mut tab = Browser::default().start("queue=O");
    tab.stall(230);
    tab.wait(0);
    assert_eq!(tab.position(), (4, 1));
}

#[test]
fn a_drag_is_one_press_to_the_finesse_trainer() {
    for cells in [-4, -3, -2, 3, 4] {
        let browser = Browser::with_values(&[("setting.trainer", "true")]);
        let mut tab = browser.start("mode=sprint&queue=O");
        let boards = [BoardSpan { left: 0.0, width: 100.0 }; 2];
        tab.send(Event::Finger(1, FingerMessage::Down { at: (50.0, 0.0), boards }));
        tab.send(Event::Finger(1, FingerMessage::Up((f64::from(50 + 10 * cells), 0.0))));
        assert_eq!(tab.position().0 as i32, 4 + cells);
        tab.press("Space");
        assert_eq!((tab.pieces_placed(Seat::First), tab.game().stats().faults), (1, 0));
        let picture = tab.picture();
        assert_eq!(tab.reload().picture(), picture);
    }
}

#[test]
fn a_thumb_slides_from_left_to_right_but_not_onto_a_drop() {
    let mut tab = Browser::default().start("mode=practice&queue=O");
    let presser = || "pointer 1".to_owned();
    tab.send(Event::ButtonDown { presser: presser(), action: Action::Left });
    for action in [Action::Right, Action::HardDrop] {
        tab.send(Event::ButtonReached { presser: presser(), action });
    }
    tab.wait(900);
    assert_eq!((tab.position().0, tab.pieces_placed(Seat::First)), (8, 0));
}
