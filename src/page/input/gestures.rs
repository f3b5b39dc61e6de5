//! Fingers on the game, anywhere but on a button.

use std::cell::RefCell;

use web_sys::{Event, PointerEvent};

use super::swipe::{Swipe, Touch};
use crate::blocks::{Action, Seat};
use crate::page::app::stage::Control;
use crate::page::app::{self, App};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::preferences::settings;

/// A tap left of this part of the board's width turns the other way.
const ANTICLOCKWISE_PART: f64 = 1.0 / 3.0;

struct Finger {
    id: i32,
    seat: Seat,
    swipe: Swipe,
    /// The board's left edge and a cell's width, in pixels.
    scale: (f64, f64),
    turn: Action,
    /// How many pieces had locked when it came down. What is left of a stroke spares the next one.
    pieces: u32,
}

thread_local! {
    static FINGERS: RefCell<Vec<Finger>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn start() {
    let surface = dom::root();
    dom::listen(&surface, "pointerdown", begin);
    dom::listen(&surface, "pointermove", |event: &PointerEvent| follow(event, false));
    dom::listen(&surface, "pointerup", |event: &PointerEvent| follow(event, true));
    dom::listen(&surface, "pointercancel", |event: &PointerEvent| drop(take(event)));
    dom::listen(&surface, "contextmenu", |event: &Event| {
        if !FINGERS.with_borrow(Vec::is_empty) {
            event.prevent_default();
        }
    });
}

fn touch(event: &PointerEvent, (left, cell): (f64, f64)) -> Touch {
    let (x, y) = dom::position(event);
    Touch { x: (x - left) / cell, y: y / cell, ms: event.time_stamp() }
}

fn pieces(app: &App, seat: Seat) -> Option<u32> {
    app.session().engine().board(seat).filter(|_| app.is_running()).map(|game| game.stats().pieces)
}

fn take(event: &PointerEvent) -> Option<Finger> {
    FINGERS.with_borrow_mut(|fingers| {
        let place = fingers.iter().position(|finger| finger.id == event.pointer_id())?;
        Some(fingers.remove(place))
    })
}

fn is_nearer_the_second_board(event: &PointerEvent) -> bool {
    let [first, second] =
        ["well", "rival-well"].map(|id| dom::by_id(id).get_bounding_client_rect());
    dom::position(event).0 > (first.right() + second.left()) / 2.0
}

fn begin(event: &PointerEvent) {
    dom::root().set_flag("data-pad-focus", false);
    if event.pointer_type() == "mouse"
        || dom::target_within(event, "button, .bar, #easel").is_some()
    {
        return;
    }
    app::with(|app| {
        let pick = app.choice().pick();
        let is_second = pick.is_duo() && is_nearer_the_second_board(event);
        let (seat, well) =
            if is_second { (Seat::Second, "rival-well") } else { (Seat::First, "well") };
        let Some((mode, pieces)) = pick.blocks().zip(pieces(app, seat)) else { return };
        let (board, columns) = (dom::by_id(well).get_bounding_client_rect(), f64::from(mode.width));
        let scale = (board.x(), board.width() / columns);
        let start = touch(event, scale);
        let is_left = start.x < columns * ANTICLOCKWISE_PART && mode.allows(Action::Anticlockwise);
        let turn = if is_left { Action::Anticlockwise } else { Action::Clockwise };
        let finger =
            Finger { id: event.pointer_id(), seat, swipe: Swipe::new(start), scale, turn, pieces };
        FINGERS.with_borrow_mut(|fingers| fingers.push(finger));
    });
}

fn follow(event: &PointerEvent, is_lifted: bool) {
    let Some(mut finger) = take(event) else { return };
    let (at, seat, began_with) = (touch(event, finger.scale), finger.seat, Some(finger.pieces));
    let mut actions = finger.swipe.extend(at);
    if is_lifted {
        actions.extend(finger.swipe.finish(at, finger.turn));
    } else {
        FINGERS.with_borrow_mut(|fingers| fingers.push(finger));
    }
    app::with(|app| {
        // Two players have no buttons to use instead.
        let is_heeded = settings::get().gestures || app.choice().pick().is_duo();
        for action in actions.into_iter().filter(|_| is_heeded) {
            app.catch_up(at.ms);
            if pieces(app, seat) == began_with {
                app.tap(Control::Piece(seat, action), at.ms);
            }
        }
    });
}
