//! Where the focus is, and the ways in which the app moves it.

use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlElement};

use crate::app::context::{Focus, FocusTarget};
use crate::app::preferences::Binding;
use crate::dom::{self, ElementExt};

/// The first that the focus is within gives its kind.
const KINDS: [(&str, Focus); 5] = [
    ("[data-listening]", Focus::WaitingBinding),
    ("[role=application]", Focus::Steered),
    ("#viewer :is(input, select)", Focus::ViewerField),
    ("input, textarea, select, [contenteditable]", Focus::Field),
    ("button, a", Focus::Button),
];
/// What a gamepad steps through. It has no use for the buttons that stand for its own.
const CONTROLS: &str =
    ":is(button, input, select, summary):not(:disabled, [data-action]), .page [role=application]";
const REGIONS: &str = "#pages, #site-nav";
/// A gamepad crosses a slider in this many steps, and moves a number by 1, unless it has a `data-stride`.
const SLIDER_STEPS: f64 = 20.0;

#[derive(Clone, Copy)]
enum Axis {
    Right,
    Down,
}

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
        FocusTarget::Trial => "#trial",
        FocusTarget::StudyBoard => "#study-board",
        FocusTarget::StudyComment => "#study-comment",
        FocusTarget::Undo => ".page:not([hidden]) [data-undoes]",
        FocusTarget::RoomReady => "[data-command=room-ready]",
    });
}

pub(crate) fn put_on_binding(binding: Binding) {
    put_on_first(&format!("[data-binding={}] .add", binding.name()));
}

fn put_on_first(selector: &str) {
    let target = dom::root().find(selector);
    // Focusing works the whole layout out at once, even where it changes nothing.
    if target != dom::focused() {
        let _ = target.focus();
    }
}

/// To the next control of whatever is on top, or with -1 the one before.
pub(crate) fn move_by(by: i32) {
    move_along(Axis::Down, by);
}

pub(super) fn is_in_sight(element: &HtmlElement) -> bool {
    let options = dom::json(r#"{"visibilityProperty":true}"#);
    element.unchecked_ref::<RawControl>().check_visibility(&options)
}

/// Among tabs, and on a page with `data-spatial`, to the nearest control in that direction.
fn move_along(axis: Axis, by: i32) {
    let on_top = ["dialog[open]", "#frame:not([hidden])"].map(|it| dom::root().find_all(it).pop());
    let scope = on_top.into_iter().flatten().next().unwrap_or_else(|| dom::by_id("app"));
    let (mut controls, focused) = (scope.find_all(CONTROLS), dom::focused());
    controls.retain(is_in_sight);
    // A field would keep a keyboard's arrows for itself, and change with them.
    if !dom::root().has_attribute("data-pad-focus") {
        controls.retain(|it| it.tag_name() == "BUTTON");
    }
    let is_spatial = !scope.find_all("[data-spatial]:not([hidden])").is_empty();
    if scope.id() == "frame" && !controls.contains(&focused) {
        let top = dom::by_id("pages").get_bounding_client_rect().top();
        let mut on_page = controls.iter().filter(|it| it.within("#pages").is_some());
        let first = on_page.find(|it| it.get_bounding_client_rect().top() >= top);
        return move_to(first.or(controls.first()), &focused);
    } else if is_spatial || focused.within("nav").is_some() {
        // A page scrolls under the frame's tabs, which must not catch the focus half way.
        let is_elsewhere = |it: &HtmlElement| it.within(REGIONS) != focused.within(REGIONS);
        let ahead = controls.iter().filter_map(|it| {
            Some(((is_elsewhere(it), distance(&focused, it, axis, by)? as u32), it))
        });
        return move_to(ahead.min_by_key(|&(rank, _)| rank).map(|(_, it)| it), &focused);
    }
    let place = match controls.iter().position(|control| *control == focused) {
        Some(place) => place as i32 + by,
        None => by.min(0),
    };
    let place = place.checked_rem_euclid(controls.len() as i32);
    move_to(place.map(|place| &controls[place as usize]), &focused);
}

/// Whoever comes to a row of tabs from outside it comes to the one that is chosen.
fn move_to(target: Option<&HtmlElement>, from: &HtmlElement) {
    let Some(target) = target else { return };
    let tabs = target.within("nav").filter(|tabs| from.within("nav").as_ref() != Some(tabs));
    let chosen = tabs.and_then(|it| it.find_all("[aria-pressed=true], [aria-current=page]").pop());
    let _ = chosen.as_ref().unwrap_or(target).focus();
}

/// `None` unless `to` lies that way. Either way, the nearest row counts before the nearest column.
fn distance(from: &HtmlElement, to: &HtmlElement, axis: Axis, by: i32) -> Option<f64> {
    const ROWS_FIRST: f64 = 20.0;
    let [mut first, mut second] = [from, to].map(|it| it.get_bounding_client_rect());
    if by < 0 {
        std::mem::swap(&mut first, &mut second);
    }
    let is_beyond = match axis {
        Axis::Right => second.left() >= first.right(),
        Axis::Down => second.top() >= first.bottom(),
    };
    // A low button beside a tall one is in its row.
    let shares_row = second.top() < first.bottom() && first.top() < second.bottom();
    let rows_first = if shares_row { 1.0 } else { ROWS_FIRST };
    is_beyond.then(|| rows_first * (second.y() - first.y()).abs() + (second.x() - first.x()).abs())
}

/// Steps the list, number or slider that has the focus, as its own keys would.
pub(crate) fn adjust_or_move(by: i32) {
    let control = dom::focused();
    let field = control.unchecked_ref::<RawControl>();
    let number = |name| js_sys::parse_float(&control.attr(name));
    if control.tag_name() == "SELECT" {
        let last = control.find_all("option:enabled").len() as i32 - 1;
        field.set_selected_index((field.selected_index() + by).min(last).max(0));
    } else if control.has_attribute("max") {
        let usual =
            if control.attr("type") == "range" { number("max") / SLIDER_STEPS } else { 1.0 };
        let step = Some(number("data-stride")).filter(|stride| stride.is_finite()).unwrap_or(usual);
        let value = js_sys::parse_float(&control.value().replace(',', ".")) + step * f64::from(by);
        let value = ((value * 10.0).round() / 10.0).max(number("min")).min(number("max"));
        control.set_value(&dom::number_text(value));
    } else {
        return move_along(Axis::Right, by);
    }
    for kind in ["input", "change"] {
        let event = BubblingEvent::new(kind, &dom::json(r#"{"bubbles":true}"#));
        let _ = control.dispatch_event(&event);
    }
}

// What web-sys lacks, or would need whole further interfaces for.
#[wasm_bindgen]
extern "C" {
    type RawControl;
    #[wasm_bindgen(method, js_name = checkVisibility)]
    fn check_visibility(this: &RawControl, options: &JsValue) -> bool;
    #[wasm_bindgen(method, getter = selectedIndex)]
    fn selected_index(this: &RawControl) -> i32;
    #[wasm_bindgen(method, setter = selectedIndex)]
    fn set_selected_index(this: &RawControl, index: i32);

    #[wasm_bindgen(extends = Event, js_name = Event)]
    type BubblingEvent;
    #[wasm_bindgen(constructor, js_class = Event)]
    fn new(kind: &str, options: &JsValue) -> BubblingEvent;
}
