//! Short ways to say what the page does with the DOM all the time.
//!
//! These panic when the markup lacks something, which is a bug and never the player's doing.

pub(crate) mod motion;
mod shown;

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{JSON, JsString, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{
    Animation, Document, Element, Event, EventTarget, HtmlElement, HtmlInputElement,
    HtmlTemplateElement, KeyboardEvent, NodeList, PointerEvent, Window,
};

pub(crate) use shown::Shown;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = window)]
    static WINDOW: Window;

    /// Milliseconds on the scale of `Event.timeStamp`.
    #[wasm_bindgen(js_namespace = performance)]
    pub(crate) fn now() -> f64;
}

pub(crate) fn window() -> Window {
    WINDOW.with(Window::clone)
}

pub(crate) fn document() -> Document {
    window().document().expect("a document")
}

pub(crate) fn root() -> HtmlElement {
    document().document_element().expect("a root element").unchecked_into()
}

pub(crate) fn by_id(id: &str) -> HtmlElement {
    document()
        .get_element_by_id(id)
        .unwrap_or_else(|| panic!("the page has no #{id}"))
        .unchecked_into()
}

pub(crate) fn copy_of(element: &HtmlElement) -> HtmlElement {
    element.clone_node_with_deep(true).unwrap_or_else(|_| panic!("no copy")).unchecked_into()
}

pub(crate) fn elements_of(found: Result<NodeList, JsValue>) -> Vec<HtmlElement> {
    let Ok(list) = found else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.item(index)).map(JsCast::unchecked_into).collect()
}

/// The root, if nothing has the focus.
pub(crate) fn focused() -> HtmlElement {
    document().active_element().map_or_else(root, JsCast::unchecked_into)
}

/// Listens for as long as the target lives.
pub(crate) fn listen<E: JsCast>(target: &EventTarget, kind: &str, handler: impl Fn(&E) + 'static) {
    fn attach(target: &EventTarget, kind: &str, handler: Box<dyn Fn(JsValue)>) {
        let _ = target.add_event_listener_with_callback(kind, &callback(handler));
    }
    attach(target, kind, Box::new(move |event| handler(event.unchecked_ref())));
}

/// Listens on the whole page, before any other listener.
pub(crate) fn intercept(kind: &str, handler: impl Fn(&Event) + 'static) {
    let handler = callback(Box::new(move |event| handler(event.unchecked_ref())));
    let options = json(r#"{"capture":true,"passive":false}"#);
    window().unchecked_ref::<RawElement>().add_event_listener(kind, &handler, &options);
}

/// Whether an input method has taken the key. Safari says so of the last one only by its number.
pub(crate) fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}

/// Settles when one of the two events comes.
pub(crate) fn outcome(target: &EventTarget, success: &str, failure: &str) -> Promise {
    Promise::new(&mut |resolve, reject| {
        let _ = target.add_event_listener_with_callback(success, &resolve);
        let _ = target.add_event_listener_with_callback(failure, &reject);
    })
}

/// For a call that the browser may not have.
pub(crate) fn or_rejection(call: Result<Promise, JsValue>) -> Promise {
    call.unwrap_or_else(|error| Promise::reject(&error))
}

/// Calls `then` once, with what the promise gave or why it failed.
pub(crate) fn when_settled(
    promise: &Promise,
    then: impl FnOnce(Result<JsValue, JsValue>) + 'static,
) {
    fn attach(promise: &Promise, then: Box<dyn FnOnce(Result<JsValue, JsValue>)>) {
        let then = Rc::new(Cell::new(Some(then)));
        let [fulfilled, rejected] = [Ok as fn(_) -> _, Err].map(|outcome| {
            let then = Rc::clone(&then);
            callback(Box::new(move |value| {
                if let Some(then) = then.take() {
                    then(outcome(value));
                }
            }))
        });
        promise.unchecked_ref::<RawPromise>().then(&fulfilled, &rejected);
    }
    attach(promise, Box::new(then));
}

/// A JavaScript function that owns `handler`. One signature serves all, to share its glue.
pub(crate) fn callback(handler: Box<dyn Fn(JsValue)>) -> js_sys::Function {
    Closure::wrap(handler).into_js_value().unchecked_into()
}

/// The event's target or its nearest ancestor that matches `selector`.
pub(crate) fn target_within(event: &Event, selector: &str) -> Option<HtmlElement> {
    target_of(event)?.within(selector)
}

pub(crate) fn target_of(event: &Event) -> Option<HtmlElement> {
    Some(event.target()?.dyn_into::<Element>().ok()?.unchecked_into())
}

/// Where a pointer is in the window.
pub(crate) fn position(event: &PointerEvent) -> (f64, f64) {
    let event = event.unchecked_ref::<RawPointerEvent>();
    (event.client_x(), event.client_y())
}

/// Where a pointer is, from (0, 0) at an element's top left to (1, 1).
pub(crate) fn position_within(event: &PointerEvent, element: &HtmlElement) -> (f64, f64) {
    let ((x, y), bounds) = (position(event), element.get_bounding_client_rect());
    ((x - bounds.x()) / bounds.width(), (y - bounds.y()) / bounds.height())
}

/// Whether a media query holds.
pub(crate) fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

pub(crate) fn navigator_offers(feature: &str) -> bool {
    js_sys::Reflect::get(&window().navigator(), &feature.into()).is_ok_and(|it| it.is_truthy())
}

/// Safari and Firefox cannot.
pub(crate) fn can_vibrate() -> bool {
    navigator_offers("vibrate")
}

pub(crate) fn vibrate(ms: u32) {
    if can_vibrate() {
        window().navigator().vibrate_with_duration(ms);
    }
}

pub(crate) fn number_text(number: f64) -> String {
    js_sys::Number::from(number).to_string_with_radix(10).map(String::from).unwrap_or_default()
}

pub(crate) fn json(text: &str) -> JsValue {
    JSON::parse(text).unwrap_or_default()
}

pub(crate) fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields {
        let _ = Reflect::set(&object, &JsValue::from(*key), value);
    }
    object.into()
}

pub(crate) trait ElementExt {
    fn find(&self, selector: &str) -> HtmlElement;
    fn find_all(&self, selector: &str) -> Vec<HtmlElement>;
    fn parent(&self) -> HtmlElement;
    /// Itself or its nearest ancestor that matches.
    fn within(&self, selector: &str) -> Option<HtmlElement>;
    /// Empty if it has none.
    fn attr(&self, name: &str) -> String;
    /// Appends a new, empty element.
    fn add(&self, tag: &str) -> HtmlElement;
    /// Appends a fresh copy of what a `<template>` holds.
    fn add_copy(&self, template: &str) -> HtmlElement;
    fn set_text(&self, text: &str);
    /// Writes only a change. Any write costs a layout, and has a live region read out again.
    fn update_text(&self, text: &str);
    /// Of any kind of form field.
    fn value(&self) -> String;
    fn set_value(&self, value: &str);
    /// Writes only a change, which leaves the caret where it is.
    fn update_value(&self, value: &str);
    fn set_checked(&self, on: bool);
    fn set_attr(&self, name: &str, value: &str);
    fn set_flag(&self, name: &str, on: bool);
    /// Sets an ARIA state.
    fn set_state(&self, name: &str, on: bool);
    fn set_style(&self, property: &str, value: &str);
    fn set_class(&self, class: &JsString);
    fn set_position(&self, left: &JsString, top: &JsString);
    fn animate(&self, keyframes: &JsValue, timing: &JsValue) -> Animation;
}

impl ElementExt for HtmlElement {
    fn find(&self, selector: &str) -> HtmlElement {
        let found = self.query_selector(selector).ok().flatten();
        found.unwrap_or_else(|| panic!("the page has no {selector}")).unchecked_into()
    }

    fn find_all(&self, selector: &str) -> Vec<HtmlElement> {
        elements_of(self.query_selector_all(selector))
    }

    fn parent(&self) -> HtmlElement {
        self.parent_element().expect("a parent").unchecked_into()
    }

    fn within(&self, selector: &str) -> Option<HtmlElement> {
        self.closest(selector).ok()?.map(JsCast::unchecked_into)
    }

    fn attr(&self, name: &str) -> String {
        self.get_attribute(name).unwrap_or_default()
    }

    fn add(&self, tag: &str) -> HtmlElement {
        let child = document().create_element(tag).and_then(|child| self.append_child(&child));
        child.unwrap_or_else(|_| panic!("no such tag")).unchecked_into()
    }

    fn add_copy(&self, template: &str) -> HtmlElement {
        let content = by_id(template).unchecked_into::<HtmlTemplateElement>().content();
        let model = content.first_element_child().expect("a template with an element in it");
        let copy = copy_of(model.unchecked_ref());
        let _ = self.append_child(&copy);
        copy
    }

    fn set_text(&self, text: &str) {
        self.set_text_content(Some(text));
    }

    fn update_text(&self, text: &str) {
        if self.text_content().as_deref() != Some(text) {
            self.set_text(text);
        }
    }

    fn value(&self) -> String {
        self.unchecked_ref::<HtmlInputElement>().value()
    }

    fn set_value(&self, value: &str) {
        self.unchecked_ref::<HtmlInputElement>().set_value(value);
    }

    fn update_value(&self, value: &str) {
        if self.value() != value {
            self.set_value(value);
        }
    }

    fn set_checked(&self, on: bool) {
        self.unchecked_ref::<HtmlInputElement>().set_checked(on);
    }

    fn set_attr(&self, name: &str, value: &str) {
        let _ = self.set_attribute(name, value);
    }

    fn set_flag(&self, name: &str, on: bool) {
        let _ = self.toggle_attribute_with_force(name, on);
    }

    fn set_state(&self, name: &str, on: bool) {
        self.set_attr(name, if on { "true" } else { "false" });
    }

    fn set_style(&self, property: &str, value: &str) {
        let _ = self.style().set_property(property, value);
    }

    fn set_class(&self, class: &JsString) {
        self.unchecked_ref::<RawElement>().set_class_name(class);
    }

    fn set_position(&self, left: &JsString, top: &JsString) {
        let style: RawStyle = self.style().unchecked_into();
        style.set_left(left);
        style.set_top(top);
    }

    fn animate(&self, keyframes: &JsValue, timing: &JsValue) -> Animation {
        self.unchecked_ref::<RawElement>().animate(keyframes, timing)
    }
}

// What web-sys offers only as unstable, or for other types than these.
#[wasm_bindgen]
extern "C" {
    type RawPromise;

    #[wasm_bindgen(method)]
    fn then(this: &RawPromise, fulfilled: &JsValue, rejected: &JsValue);

    type RawPointerEvent;

    #[wasm_bindgen(method, getter = clientX)]
    fn client_x(this: &RawPointerEvent) -> f64;

    #[wasm_bindgen(method, getter = clientY)]
    fn client_y(this: &RawPointerEvent) -> f64;

    type RawStyle;

    #[wasm_bindgen(method, setter)]
    fn set_left(this: &RawStyle, left: &JsString);

    #[wasm_bindgen(method, setter)]
    fn set_top(this: &RawStyle, top: &JsString);

    type RawElement;

    #[wasm_bindgen(method, setter = className)]
    fn set_class_name(this: &RawElement, class: &JsString);

    #[wasm_bindgen(method, js_name = addEventListener)]
    fn add_event_listener(this: &RawElement, kind: &str, handler: &JsValue, options: &JsValue);

    #[wasm_bindgen(method)]
    fn animate(this: &RawElement, keyframes: &JsValue, timing: &JsValue) -> Animation;
}
