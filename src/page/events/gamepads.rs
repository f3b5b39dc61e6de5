//! Gamepads, which have no events for their buttons and must be polled.

use wasm_bindgen::prelude::*;
use web_sys::{Event, Gamepad, GamepadButton};

use crate::app::{Message, PadState};
use crate::dom;
use crate::page::browser::inbox;
use crate::page::screens::focus;

pub(crate) fn listen() {
    for kind in ["gamepadconnected", "gamepaddisconnected"] {
        dom::listen(&dom::window(), kind, |_: &Event| poll());
    }
    poll();
}

pub(crate) fn poll() {
    // A page that may not use gamepads has none.
    let slots = dom::window().navigator().get_gamepads().unwrap_or_default();
    let pads = slots.iter().filter(JsValue::is_truthy).map(JsCast::unchecked_into::<Gamepad>);
    let states = pads.filter(Gamepad::connected).map(|pad| state_of(&pad)).collect();
    inbox::send(Message::Gamepads(states, focus::kind_of(&dom::focused())));
}

fn state_of(pad: &Gamepad) -> PadState {
    let is_pressed = |button: JsValue| button.unchecked_into::<GamepadButton>().pressed();
    PadState {
        index: pad.index(),
        buttons: pad.buttons().iter().map(is_pressed).collect(),
        axes: pad.axes().iter().map(|axis| axis.as_f64().unwrap_or(0.0)).collect(),
    }
}
