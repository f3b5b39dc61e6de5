//! Where the focus is, and the ways in which the app moves it.

use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlElement};

use crate::app::context::{Focus, FocusTarget};
use crate::app::preferences::Binding;
use crate::page::browser::dom::{self, ElementExt};

/// The first that the focus is within gives its kind.
const KINDS: [(&str, Focus); 5] = [
    ("[data-listening]", Focus::WaitingBinding),
    ("#trial", Focus::Trial),
    ("#viewer :is(input, select)", Focus::ViewerField),
    ("input, textarea, select, [contenteditable], :popover-open", Focus::Field),
    ("button, a", Focus::Button),
];
/// What a gamepad steps through. It has no use for the buttons that stand for its own.
const CONTROLS: &str = ":is(button, input, select, summary):not(:disabled, [data-action]), #trial";
/// A gamepad crosses a slider in this many steps, and moves a number by its `data-stride` or by 1.
const SLIDER_STEPS: f64 = 20.0;

pub(crate) fn kind_of(focused: &HtmlElement) -> Focus {
    if focused.id() == "well" {
        return Focus::Board;
    }
    let found = KINDS.into_iter().find(|(selector, _)| focused.within(selector).is_some());
    found.map_or(Focus::Elsewhere, |(_, kind)| kind)
}

pub(crate) fn put_on(target: FocusTarget) {
    put_on_first(match target {
        FocusTarget::Board => "#well",
        FocusTarget::CurrentMode => "#modes [aria-current=true]",
        FocusTarget::Trial => "#trial",
    });
}

pub(crate) fn put_on_binding(binding: Binding) {
    put_on_first(&format!("[data-binding={}] .add", binding.name()));
}

fn put_on_first(selector: &str) {
    let _ = dom::root().find(selector).focus();
}

/// To the next control of whatever is on top, or with -1 the one before.
pub(crate) fn move_by(by: i32) {
    let scope = dom::root().find_all("dialog[open], :popover-open").pop();
    let mut controls = scope.unwrap_or_else(|| dom::by_id("app")).find_all(CONTROLS);
    controls.retain(|control| control.unchecked_ref::<Field>().check_visibility());
    let focused = dom::focused();
    let place = match controls.iter().position(|control| *control == focused) {
        Some(place) => place as i32 + by,
        None => by.min(0),
    };
    if let Some(place) = place.checked_rem_euclid(controls.len() as i32) {
        let _ = controls[place as usize].focus();
    }
}

/// Steps the list, number or slider that has the focus, as its own keys would.
pub(crate) fn adjust_or_move(by: i32) {
    let control = dom::focused();
    let field = control.unchecked_ref::<Field>();
    let number = |name| js_sys::parse_float(&control.attr(name));
    if control.tag_name() == "SELECT" {
        let last = control.child_element_count() as i32 - 1;
        field.set_selected_index((field.selected_index() + by).min(last).max(0));
    } else if control.has_attribute("max") {
        let step = match control.attr("type").as_str() {
            "range" => number("max") / SLIDER_STEPS,
            _ => Some(number("data-stride")).filter(|stride| stride.is_finite()).unwrap_or(1.0),
        };
        let value = js_sys::parse_float(&control.value().replace(',', ".")) + step * f64::from(by);
        let value = ((value * 10.0).round() / 10.0).max(number("min")).min(number("max"));
        control.set_value(&dom::number_text(value));
    } else {
        return move_by(by);
    }
    for kind in ["input", "change"] {
        let event = BubblingEvent::new(kind, &dom::json(r#"{"bubbles":true}"#));
        let _ = control.dispatch_event(&event);
    }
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
