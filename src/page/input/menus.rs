//! Works the menus from a gamepad: the cross or the stick moves the focus and changes values, the
//! bottom face button presses, and the right one goes back.

use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlElement};

use crate::blocks::Action;
use crate::page::app::{self, Command};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::library::viewer;
use crate::page::preferences::binding::Binding;
use crate::page::preferences::bindings;
use crate::page::shell::picker;
use crate::page::ui::dialog;

const CONTROLS: &str = ":is(button, input, select, summary):not(:disabled), #trial";
const CONFIRM: &str = "Pad0";
const BACK: &str = "Pad1";

#[derive(Clone, Copy)]
enum Move {
    Along(i32),
    Across(i32),
}

/// The standard layout always works, and so do the buttons that the player moves pieces with.
fn move_of(code: &str) -> Option<Move> {
    Some(match (code, bindings::bound_to(code).first()) {
        (CONFIRM | BACK | "Pad3", _) => return None,
        ("Pad12" | "PadAxis1Minus", _) => Move::Along(-1),
        ("Pad13" | "PadAxis1Plus", _) => Move::Along(1),
        ("Pad14" | "PadAxis0Minus", _) => Move::Across(-1),
        ("Pad15" | "PadAxis0Plus", _) => Move::Across(1),
        (_, Some(Binding::Piece(Action::HardDrop))) => Move::Along(-1),
        (_, Some(Binding::Piece(Action::SoftDrop))) => Move::Along(1),
        (_, Some(&Binding::Piece(action))) => Move::Across(action.side()? as i32),
        _ => return None,
    })
}

pub(super) fn repeats(code: &str) -> bool {
    move_of(code).is_some()
}

fn focused() -> HtmlElement {
    dom::document().active_element().map_or_else(dom::root, JsCast::unchecked_into)
}

/// Whether the button is for the board in the settings. Back leaves that board.
pub(super) fn is_trying_out(code: &str) -> bool {
    focused().id() == "trial" && code != BACK
}

/// False if the button is the game's.
pub(super) fn press(code: &str) -> bool {
    let mut is_for_game = false;
    app::with(|app| is_for_game = app.is_running() || app.guards_result());
    if is_for_game {
        return false;
    }
    // Browsers show the focus only to a keyboard.
    dom::root().set_flag("data-pad-focus", true);
    let (focus, is_on_board) = (focused(), focused().id() == "well");
    match (code, move_of(code)) {
        (_, Some(Move::Across(by))) if is_on_board && viewer::is_open() => {
            viewer::run(if by < 0 { viewer::Command::Back } else { viewer::Command::Forward });
        }
        (_, Some(Move::Across(by))) if adjust(&focus, by) => {}
        (_, Some(Move::Along(by) | Move::Across(by))) => move_focus(&focus, by),
        (BACK, _) => go_back(&focus),
        (CONFIRM, _) if !is_on_board => focus.click(),
        _ if dialog::is_open() => {}
        _ if code != CONFIRM && !bindings::bound_to(code).contains(&Binding::Pause) => {
            return viewer::is_open();
        }
        _ if viewer::is_open() => viewer::run(viewer::Command::PlayOrPause),
        _ => app::with(|app| app.run(Command::Play, app.now())),
    }
    true
}

fn go_back(focus: &HtmlElement) {
    if focus.id() == "trial" {
        move_focus(focus, 1);
    } else if dialog::is_open() {
        dialog::close();
    } else {
        picker::close();
        viewer::close();
        app::focus_board();
    }
}

fn move_focus(from: &HtmlElement, by: i32) {
    let scope = dom::root().find_all("dialog[open], :popover-open").pop();
    let mut controls = scope.unwrap_or_else(|| dom::by_id("app")).find_all(CONTROLS);
    controls.retain(|control| {
        control.unchecked_ref::<Field>().check_visibility() && !control.has_attribute("data-action")
    });
    let count = controls.len() as i32;
    let place = match controls.iter().position(|control| control == from) {
        Some(place) => place as i32 + by,
        None => by.min(0),
    };
    if count > 0 {
        let _ = controls[place.rem_euclid(count) as usize].focus();
    }
}

/// Steps a list, a number or a slider. False if the control is none of them.
fn adjust(control: &HtmlElement, by: i32) -> bool {
    /// A slider is crossed in this many steps, and a number moves by whole ones.
    const SLIDER_STEPS: f64 = 20.0;
    let field = control.unchecked_ref::<Field>();
    let number = |name| js_sys::parse_float(&control.get_attribute(name).unwrap_or_default());
    if control.tag_name() == "SELECT" {
        let last = control.child_element_count() as i32 - 1;
        field.set_selected_index((field.selected_index() + by).min(last).max(0));
    } else if let Some(kind @ ("number" | "range")) = control.get_attribute("type").as_deref() {
        let step = if kind == "range" { number("max") / SLIDER_STEPS } else { 1.0 };
        let value = js_sys::parse_float(&control.value()) + step * f64::from(by);
        let value = (value.max(number("min")).min(number("max")) * 10.0).round() / 10.0;
        control.set_value(&dom::number_text(value));
    } else {
        return false;
    }
    for kind in ["input", "change"] {
        let _ =
            control.dispatch_event(&BubblingEvent::new(kind, &dom::json(r#"{"bubbles":true}"#)));
    }
    true
}

// What web-sys lacks, or would need whole further interfaces for.
#[wasm_bindgen]
extern "C" {
    type Field;

    #[wasm_bindgen(method, js_name = checkVisibility)]
    fn check_visibility(this: &Field) -> bool;

    #[wasm_bindgen(method, getter = selectedIndex)]
    fn selected_index(this: &Field) -> i32;

    #[wasm_bindgen(method, setter = selectedIndex)]
    fn set_selected_index(this: &Field, index: i32);

    #[wasm_bindgen(extends = Event, js_name = Event)]
    type BubblingEvent;

    #[wasm_bindgen(constructor, js_class = Event)]
    fn new(kind: &str, options: &JsValue) -> BubblingEvent;
}
