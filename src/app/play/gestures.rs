//! Fingers on the game, anywhere but on a button.

use super::swipe::{Swipe, Touch};
use super::{Control, Play};
use crate::app::context::{BoardSpan, Context, FingerMessage};
use crate::blocks::{Action, Seat, Side};

/// A tap left of this part of the board's width rotates the other way.
const ANTICLOCKWISE_PART: f64 = 1.0 / 3.0;

pub(super) struct Finger {
    id: i32,
    seat: Seat,
    swipe: Swipe,
    scale: Scale,
    rotation: Action,
    /// How many pieces had locked when it came down. What is left of a stroke spares the next one.
    pieces: u32,
    /// The side that it last moved the piece to.
    side: Option<Side>,
}

/// From pixels to cells.
#[derive(Clone, Copy)]
struct Scale {
    left: f64,
    cell: f64,
}

impl Scale {
    fn touch(self, (x, y): (f64, f64), cx: &Context) -> Touch {
        Touch { x: (x - self.left) / self.cell, y: y / self.cell, ms: cx.now.event_stamp }
    }
}

impl Play {
    pub(super) fn follow_finger(&mut self, id: i32, message: FingerMessage, cx: &mut Context) {
        let place = self.fingers.iter().position(|finger| finger.id == id);
        match (message, place.map(|place| self.fingers.remove(place))) {
            (FingerMessage::Down { at, boards }, _) => {
                let finger = self.new_finger(id, at, boards, cx);
                self.fingers.extend(finger);
            }
            (FingerMessage::Move(to), Some(mut finger)) => {
                let actions = finger.swipe.extend(finger.scale.touch(to, cx));
                self.play_gesture(&mut finger, actions, cx);
                self.fingers.push(finger);
            }
            (FingerMessage::Up(at), Some(mut finger)) => {
                let end = finger.scale.touch(at, cx);
                let mut actions = finger.swipe.extend(end);
                actions.extend(finger.swipe.finish(end, finger.rotation));
                self.play_gesture(&mut finger, actions, cx);
            }
            _ => {}
        }
    }

    fn new_finger(
        &self,
        id: i32,
        at: (f64, f64),
        boards: [BoardSpan; 2],
        cx: &Context,
    ) -> Option<Finger> {
        let between_boards = (boards[0].left + boards[0].width + boards[1].left) / 2.0;
        let is_second = self.mode().is_duo() && at.0 > between_boards;
        let seat = if is_second { Seat::Second } else { Seat::First };
        let (rules, board) = (self.session.spec().rules()?, boards[seat as usize]);
        let columns = f64::from(rules.field.width);
        let scale = Scale { left: board.left, cell: board.width / columns };
        let start = scale.touch(at, cx);
        let is_left = start.x < columns * ANTICLOCKWISE_PART && rules.allows(Action::Anticlockwise);
        let rotation = if is_left { Action::Anticlockwise } else { Action::Clockwise };
        let pieces = self.pieces_placed(seat)?;
        Some(Finger { id, seat, swipe: Swipe::new(start), scale, rotation, pieces, side: None })
    }

    fn play_gesture(&mut self, finger: &mut Finger, actions: Vec<Action>, cx: &mut Context) {
        // They are off only where there are buttons to use instead, and two players have none.
        if !cx.settings.has_gestures && cx.settings.has_buttons && !self.mode().is_duo() {
            return;
        }
        for action in actions {
            self.catch_up(cx);
            if self.pieces_placed(finger.seat) != Some(finger.pieces) {
                return;
            }
            // A drag is one press, as a key that is held is.
            let counts_faults =
                self.session.spec().rules().is_some_and(|rules| rules.counts_faults());
            let goes_on = action.side().filter(|&side| counts_faults && finger.side == Some(side));
            self.is_tapping = action == finger.rotation;
            finger.side = action.side().or(finger.side);
            self.tap(goes_on.map_or(Control::Piece(finger.seat, action), Control::Drag), cx);
        }
    }

    /// `None` unless that board is being played.
    fn pieces_placed(&self, seat: Seat) -> Option<u32> {
        self.is_running().then_some(self.engine().board(seat)?.stats().pieces)
    }
}
