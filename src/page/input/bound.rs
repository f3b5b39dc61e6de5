//! What a bound key or gamepad button does in the player's game.

use crate::blocks::Seat;
use crate::page::app::stage::Control;
use crate::page::app::{App, Command};
use crate::page::preferences::binding::{Binding, Device};
use crate::page::preferences::bindings;
use crate::page::shell::key_help;

/// `presser` tells it from the same button of another pad, and `seat` is whose the device is.
pub(super) fn press(app: &mut App, code: &str, presser: &str, seat: Seat, stamp: f64) {
    let (pick, device) = (app.choice().pick(), Device::of(code));
    match bindings::bound_to(code).into_iter().find(|binding| binding.works_in(pick, device)) {
        Some(Binding::Piece(action)) => app.press(presser, Control::Piece(seat, action), stamp),
        Some(Binding::Seated(seat, action)) => {
            app.press(presser, Control::Piece(seat, action), stamp)
        }
        Some(Binding::Lane(lane)) => app.press(presser, Control::Lane(lane), stamp),
        Some(Binding::Pause) => app.run(Command::Pause, stamp),
        Some(Binding::Restart) => app.run(Command::Restart, stamp),
        Some(Binding::Hint) => app.run(Command::Hint, stamp),
        None => return,
    }
    if bindings::switch_to(device) {
        key_help::show(pick);
    }
}
