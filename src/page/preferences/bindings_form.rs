//! The part of the settings where keys are rebound.

use std::cell::Cell;

use web_sys::{HtmlElement, KeyboardEvent};

use super::binding::{Binding, Device};
use super::bindings;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::key_labels::label;
use crate::page::ui::strings::{counted, text, text_with};

thread_local! {
    /// The binding that the next key will be added to.
    static LISTENING: Cell<Option<Binding>> = const { Cell::new(None) };
}

pub(crate) fn show() {
    LISTENING.set(None);
    let lists = dom::by_id("bindings").find_all(".list");
    lists.iter().for_each(|list| list.set_text(""));
    for binding in Binding::all() {
        let list =
            &lists[if let Binding::Seated(seat, _) = binding { 1 + seat as usize } else { 0 }];
        let row = dom::from_template("binding");
        fill_row(&row, binding);
        let _ = list.append_child(&row);
    }
}

/// The press that a binding waits for may be the very one that makes a pad known.
pub(crate) fn follow_pads() {
    if LISTENING.get().is_none() {
        show();
    }
}

fn title(binding: Binding) -> String {
    let action = text(&format!("action.{}", binding.action_name()));
    match binding {
        Binding::Seated(seat, _) => {
            format!("{} · {action}", counted("duel.player", seat as u32 + 1))
        }
        _ => action,
    }
}

fn fill_row(row: &HtmlElement, binding: Binding) {
    let (keys, action) = (binding.keys(Device::Keyboard), title(binding));
    row.set_attr("data-binding", &binding.name());
    row.find(".name").set_text(&text(&format!("action.{}", binding.action_name())));
    row.find(".add").set_attr("aria-label", &text_with("bindings.add", &[("action", &action)]));
    let mut problems = Vec::from_iter(keys.is_empty().then(|| text("bindings.none")));
    let buttons =
        if dom::root().has_attribute("data-pad") { binding.keys(Device::Pad) } else { Vec::new() };
    for code in [keys, buttons].concat() {
        let (chip, key) = (row.find(".keys").add("button"), label(&code));
        chip.set_text(&key);
        let name = text_with("bindings.remove", &[("key", &key), ("action", &action)]);
        for (attribute, value) in [
            ("type", "button"),
            ("data-command", "unbind"),
            ("value", &code),
            ("aria-label", &name),
            ("title", &name),
        ] {
            chip.set_attr(attribute, value);
        }
        if let Some(rival) = binding.rival_for(&code) {
            chip.set_class_name("conflict");
            problems
                .push(text_with("bindings.conflict", &[("key", &key), ("action", &title(rival))]));
        }
    }
    row.find(".note").set_text(&problems.join(" "));
}

fn row_of(binding: Binding) -> HtmlElement {
    dom::by_id("bindings").find(&format!("[data-binding={}]", binding.name()))
}

fn binding_of(button: &HtmlElement) -> Option<Binding> {
    Binding::named(&button.closest("[data-binding]").ok()??.get_attribute("data-binding")?)
}

/// Redraws every row, since conflicts concern two, and puts the focus back.
fn refresh(binding: Binding) -> HtmlElement {
    show();
    let row = row_of(binding);
    let _ = row.find(".add").focus();
    row
}

pub(crate) fn listen_for_key(button: &HtmlElement) {
    let Some(binding) = binding_of(button) else { return };
    let row = refresh(binding);
    row.set_flag("data-listening", true);
    row.find(".note").set_text(&text(if escape_cancels(binding) {
        "bindings.press"
    } else {
        "bindings.pressAny"
    }));
    LISTENING.set(Some(binding));
}

pub(crate) fn unbind(chip: &HtmlElement) {
    let Some(binding) = binding_of(chip) else { return };
    binding.remove(&chip.get_attribute("value").unwrap_or_default());
    refresh(binding);
}

/// Takes the key if one is being waited for, and says whether it did.
pub(crate) fn take_key(event: &KeyboardEvent) -> bool {
    let Some(binding) = LISTENING.get() else { return false };
    let code = event.code();
    // The player may have gone on to another field, and must be able to type there.
    if dom::target_within(event, "[data-listening]").is_none() {
        show();
        return false;
    }
    event.prevent_default();
    if event.repeat() {
        return true;
    }
    bind(binding, &code);
    true
}

/// Likewise for a gamepad's button.
pub(crate) fn take_button(code: &str) -> bool {
    let is_waiting =
        !dom::by_id("settings").find_all("[open] [data-listening]:focus-within").is_empty();
    LISTENING.get().filter(|_| is_waiting).map(|binding| bind(binding, code)).is_some()
}

fn bind(binding: Binding, code: &str) {
    let refusal = if !bindings::is_bindable(code) {
        Some("bindings.reserved")
    } else if code == "Escape" && escape_cancels(binding) {
        None
    } else if matches!(binding, Binding::Seated(..)) && Device::of(code) == Device::Pad {
        Some("bindings.wholePad")
    } else {
        (!binding.add(code)).then_some("bindings.full")
    };
    let row = refresh(binding);
    if let Some(refusal) = refusal {
        row.find(".note").set_text(&text_with(refusal, &[("key", &label(code))]));
    }
}

/// Pause is the one action that Escape can be given back to.
fn escape_cancels(binding: Binding) -> bool {
    binding != Binding::Pause || binding.keys(Device::Keyboard).iter().any(|key| key == "Escape")
}
