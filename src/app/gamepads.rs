//! Turns what changes on the gamepads into presses and releases.

use super::App;
use super::context::{Focus, LazyEffect, Notice};
use super::pad_menus;
use crate::blocks::Seat;
use crate::lazy::Loaded;

/// How far from its rest an axis is pressed, and let go again: apart, so that it cannot flutter.
const AXIS_PRESSED: f64 = 0.6;
const AXIS_RELEASED: f64 = 0.4;
/// The first axes are the sticks, which may be what woke the pad, and rest at 0.
const STICK_AXES: usize = 4;
/// Without the standard layout, the cross can be one axis: beyond 1 at rest, and from -1 to 1
/// for these, clockwise from up.
const HAT_AT_REST: f64 = 1.05;
const HAT: [&[&str]; 8] =
    [&[UP], &[UP, RIGHT], &[RIGHT], &[DOWN, RIGHT], &[DOWN], &[DOWN, LEFT], &[LEFT], &[UP, LEFT]];
const UP: &str = "Pad12";
const DOWN: &str = "Pad13";
const LEFT: &str = "Pad14";
const RIGHT: &str = "Pad15";
/// In menus, a held direction repeats after the first time and then at the second.
const MENU_REPEAT_MS: [f64; 2] = [400.0, 90.0];

#[derive(Clone, Debug, Default)]
pub(crate) struct PadState {
    pub(crate) index: u32,
    pub(crate) buttons: Vec<bool>,
    pub(crate) axes: Vec<f64>,
}

#[derive(Default)]
pub(crate) struct Gamepads {
    /// Whether a pad moved the focus last. Browsers would show it only to a keyboard.
    pub(crate) has_focus: bool,
    connected: Vec<Pad>,
    /// For two players: a pad takes the first empty seat when it is first pressed.
    seats: [Option<u32>; 2],
    repeating: Option<Repeat>,
}

struct Pad {
    index: u32,
    /// Some triggers rest at one end of an axis.
    rests: Vec<f64>,
    /// The axis that is its cross, if one has turned out to be.
    hat: Option<usize>,
    down: Vec<String>,
}

/// A direction that is held in a menu.
struct Repeat {
    pad: u32,
    code: String,
    due: f64,
}

impl Gamepads {
    pub(crate) fn is_any_connected(&self) -> bool {
        !self.connected.is_empty()
    }

    fn seat_of(&mut self, index: u32) -> Seat {
        if !self.seats.contains(&Some(index))
            && let Some(free) = self.seats.iter_mut().find(|seat| seat.is_none())
        {
            *free = Some(index);
        }
        if self.seats[Seat::Second as usize] == Some(index) { Seat::Second } else { Seat::First }
    }
}

impl Pad {
    fn new(state: &PadState) -> Self {
        let mut rests = state.axes.clone();
        rests.iter_mut().take(STICK_AXES).for_each(|rest| *rest = 0.0);
        Self { index: state.index, rests, hat: None, down: Vec::new() }
    }

    /// The codes of all that is down.
    fn read(&mut self, state: &PadState) -> Vec<String> {
        self.hat = self.hat.or_else(|| state.axes.iter().position(|&value| value > HAT_AT_REST));
        let pressed = state.buttons.iter().enumerate().filter(|&(_, &is_pressed)| is_pressed);
        let mut down: Vec<_> = pressed.map(|(number, _)| format!("Pad{number}")).collect();
        for (number, (value, rest)) in state.axes.iter().zip(&self.rests).enumerate() {
            let travel = value - rest;
            if self.hat == Some(number) {
                let codes = HAT.get(((value + 1.0) * 3.5).round() as usize);
                down.extend(codes.copied().unwrap_or_default().iter().map(|&code| code.to_owned()));
            } else if travel.abs() > AXIS_RELEASED {
                let code =
                    format!("PadAxis{number}{}", if travel < 0.0 { "Minus" } else { "Plus" });
                if travel.abs() > AXIS_PRESSED || self.down.contains(&code) {
                    down.push(code);
                }
            }
        }
        down
    }
}

fn presser(index: u32, code: &str) -> String {
    format!("{index} {code}")
}

impl App {
    pub(super) fn poll_gamepads(&mut self, states: &[PadState], focus: Focus, loaded: Loaded) {
        self.follow_connections(states);
        for state in states {
            let mut pads = self.gamepads.connected.iter_mut();
            let Some(pad) = pads.find(|pad| pad.index == state.index) else { continue };
            let down = pad.read(state);
            let before = std::mem::replace(&mut pad.down, down.clone());
            for code in before.iter().filter(|code| !down.contains(code)) {
                self.release_pad(state.index, code);
            }
            let is_sideways = before.iter().chain(&down).any(|code| code == LEFT || code == RIGHT);
            let ignores_up = is_sideways && self.cx.settings.ignores_diagonals;
            for code in
                down.iter().filter(|code| !(before.contains(code) || ignores_up && *code == UP))
            {
                self.press_pad(state.index, code, focus, loaded);
            }
        }
        let now = self.cx.now.stamp;
        if let Some(repeat) = self.gamepads.repeating.take_if(|repeat| repeat.due <= now) {
            self.press_in_menus(&repeat.code, focus, loaded);
            self.gamepads.repeating = Some(Repeat { due: now + MENU_REPEAT_MS[1], ..repeat });
        }
    }

    fn follow_connections(&mut self, states: &[PadState]) {
        let Self { gamepads, play, screens, cx, .. } = self;
        let is_present = |index: u32| states.iter().any(|state| state.index == index);
        let known = gamepads.connected.len();
        gamepads.connected.retain(|pad| is_present(pad.index));
        if gamepads.connected.len() < known {
            gamepads.seats = gamepads.seats.map(|seat| seat.filter(|&index| is_present(index)));
            gamepads.repeating = None;
            if let Some(settings) = screens.settings_mut() {
                settings.trial.release_all();
            }
            if play.is_running() {
                cx.notices.show(Notice::Text("gamepad.unplugged"));
            }
            play.leave(cx);
        }
        for state in states {
            if gamepads.connected.iter().all(|pad| pad.index != state.index) {
                gamepads.connected.push(Pad::new(state));
            }
        }
        if (known > 0) != gamepads.is_any_connected() {
            cx.emit_lazy(LazyEffect::PollGamepads(gamepads.is_any_connected()));
            cx.changes().screens = true;
        }
    }

    fn press_pad(&mut self, index: u32, code: &str, focus: Focus, loaded: Loaded) {
        let seat = self.gamepads.seat_of(index);
        let cx = &mut self.cx;
        if let Some(settings) = self.screens.settings_mut() {
            if focus == Focus::WaitingBinding && settings.rebinding.bind(code, cx) {
                return;
            }
            // Back leaves the small board.
            if let Some(action) = cx.bindings.action_of(code)
                && focus == Focus::Trial
                && code != pad_menus::BACK
            {
                return settings.trial.press(&presser(index, code), action, cx);
            }
        }
        if self.press_in_menus(code, focus, loaded) {
            let due = self.cx.now.stamp + MENU_REPEAT_MS[0];
            self.gamepads.repeating = pad_menus::direction_of(code, &self.cx.bindings)
                .map(|_| Repeat { pad: index, code: code.to_owned(), due });
        } else {
            let seat = if self.play.chosen().mode().is_duo() { seat } else { Seat::First };
            self.play.press_bound(code, &presser(index, code), seat, &mut self.cx);
        }
    }

    fn release_pad(&mut self, index: u32, code: &str) {
        self.gamepads.repeating.take_if(|repeat| repeat.pad == index && repeat.code == code);
        self.play.release(&presser(index, code), &mut self.cx);
        if let Some(settings) = self.screens.settings_mut() {
            settings.trial.release(&presser(index, code), &mut self.cx);
        }
    }
}
