//! Polls gamepads while any is connected, and turns what changes into presses and releases.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{Event, Gamepad, GamepadButton};

use super::{bound, menus};
use crate::blocks::Seat;
use crate::page::app;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::preferences::binding::Binding;
use crate::page::preferences::{bindings, bindings_form, settings_dialog, trial};
use crate::page::ui::{dialog, notice, strings};

/// Browsers read the pads 250 times a second.
const POLL_MS: f64 = 4.0;
/// How far from its rest an axis is pressed, and let go again: apart, so that it cannot flutter.
const AXIS_PRESSED: f64 = 0.6;
const AXIS_RELEASED: f64 = 0.4;
/// In menus, a held direction repeats after the first time and then at the second.
const MENU_REPEAT_MS: [f64; 2] = [400.0, 90.0];

#[derive(Default)]
struct Pads {
    timer: Option<JsValue>,
    connected: Vec<Pad>,
    /// For two players: a pad takes the first empty seat when it is first pressed.
    seats: [Option<u32>; 2],
    /// The direction held in a menu, with its pad and when it next repeats.
    repeating: Option<(u32, String, f64)>,
}

struct Pad {
    index: u32,
    /// Some triggers rest at one end of an axis.
    rests: Vec<f64>,
    down: Vec<String>,
}

thread_local! {
    static PADS: RefCell<Pads> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setInterval)]
    fn set_interval(callback: &JsValue, ms: f64) -> JsValue;

    #[wasm_bindgen(js_name = clearInterval)]
    fn clear_interval(id: &JsValue);
}

pub(crate) fn start() {
    for kind in ["gamepadconnected", "gamepaddisconnected"] {
        dom::listen(&dom::window(), kind, |_: &Event| poll());
    }
    poll();
}

fn present() -> Vec<Gamepad> {
    // A page that may not use gamepads has none.
    let slots = dom::window().navigator().get_gamepads().unwrap_or_default();
    let pads = slots.iter().filter(JsValue::is_truthy).map(JsCast::unchecked_into::<Gamepad>);
    pads.filter(Gamepad::connected).collect()
}

fn poll() {
    let (present, stamp) = (present(), dom::now());
    // Taken out, because what a press does may come back here.
    let mut pads = PADS.take();
    pads.follow_connections(&present, stamp);
    for gamepad in &present {
        let Some(pad) = pads.connected.iter_mut().find(|pad| pad.index == gamepad.index()) else {
            continue;
        };
        let (index, down) = (pad.index, pad.read(gamepad));
        let before = std::mem::replace(&mut pad.down, down.clone());
        before
            .iter()
            .filter(|code| !down.contains(code))
            .for_each(|code| pads.release(index, code, stamp));
        down.iter()
            .filter(|code| !before.contains(code))
            .for_each(|code| pads.press(index, code, stamp));
    }
    if let Some((_, code, due)) = pads.repeating.as_mut().filter(|(.., due)| *due <= stamp) {
        *due = stamp + MENU_REPEAT_MS[1];
        menus::press(code);
    }
    PADS.set(pads);
}

fn presser(index: u32, code: &str) -> String {
    format!("{index} {code}")
}

impl Pads {
    fn follow_connections(&mut self, present: &[Gamepad], stamp: f64) {
        let is_present = |index: u32| present.iter().any(|gamepad| gamepad.index() == index);
        let known = self.connected.len();
        self.connected.retain(|pad| is_present(pad.index));
        if self.connected.len() < known {
            self.seats = self.seats.map(|seat| seat.filter(|&index| is_present(index)));
            self.repeating = None;
            trial::stop();
            app::with(|app| {
                if app.is_running() {
                    notice::show(&strings::text("gamepad.unplugged"));
                }
                app.leave(stamp);
            });
        }
        for gamepad in present {
            if self.connected.iter().all(|pad| pad.index != gamepad.index()) {
                self.connected.push(Pad::new(gamepad));
            }
        }
        if self.timer.is_some() == present.is_empty() {
            match self.timer.take() {
                Some(timer) => clear_interval(&timer),
                None => {
                    self.timer = Some(set_interval(&dom::callback(Box::new(|_| poll())), POLL_MS))
                }
            }
            dom::root().set_flag("data-pad", self.timer.is_some());
            bindings_form::follow_pads();
        }
    }

    fn press(&mut self, index: u32, code: &str, stamp: f64) {
        if !self.seats.contains(&Some(index)) {
            self.seats
                .iter_mut()
                .find(|seat| seat.is_none())
                .into_iter()
                .for_each(|seat| *seat = Some(index));
        }
        let bound = bindings::bound_to(code);
        if bindings_form::take_button(code) {
            settings_dialog::follow();
        } else if let Some(&Binding::Piece(action)) = bound.first()
            && menus::is_trying_out(code)
        {
            trial::press(&presser(index, code), action, stamp);
        } else if menus::press(code) {
            self.repeating =
                menus::repeats(code).then(|| (index, code.to_owned(), stamp + MENU_REPEAT_MS[0]));
        } else if !dialog::is_open() {
            let is_second = self.seats[Seat::Second as usize] == Some(index);
            app::with(|app| {
                let seat = Seat::BOTH[usize::from(is_second && app.choice().pick().is_duo())];
                bound::press(app, code, &presser(index, code), seat, stamp);
            });
        }
    }

    fn release(&mut self, index: u32, code: &str, stamp: f64) {
        self.repeating.take_if(|(pad, held, _)| (*pad, held.as_str()) == (index, code));
        app::with(|app| app.release(&presser(index, code), stamp));
        trial::release(&presser(index, code), stamp);
    }
}

fn axes(gamepad: &Gamepad) -> Vec<f64> {
    gamepad.axes().iter().map(|axis| axis.as_f64().unwrap_or(0.0)).collect()
}

impl Pad {
    fn new(gamepad: &Gamepad) -> Self {
        // The first four are sticks, which may be what woke the pad.
        const STICK_AXES: usize = 4;
        let mut rests = axes(gamepad);
        rests.iter_mut().take(STICK_AXES).for_each(|rest| *rest = 0.0);
        Self { index: gamepad.index(), rests, down: Vec::new() }
    }

    /// The codes of all that is down.
    fn read(&self, gamepad: &Gamepad) -> Vec<String> {
        let mut down = Vec::new();
        for (number, button) in gamepad.buttons().iter().enumerate() {
            if button.unchecked_into::<GamepadButton>().pressed() {
                down.push(format!("Pad{number}"));
            }
        }
        for (number, (value, rest)) in axes(gamepad).into_iter().zip(&self.rests).enumerate() {
            let travel = value - rest;
            if travel.abs() > AXIS_RELEASED {
                let code =
                    format!("PadAxis{number}{}", if travel < 0.0 { "Minus" } else { "Plus" });
                down.extend(
                    Some(code)
                        .filter(|code| travel.abs() > AXIS_PRESSED || self.down.contains(code)),
                );
            }
        }
        down
    }
}
