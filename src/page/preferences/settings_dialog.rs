//! The dialog around the settings: opening, editing, resetting and closing it.

use web_sys::{Event, KeyboardEvent};

use super::settings::{self, Field};
use super::{bindings, bindings_form, language, trial};
use crate::page::app;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::library::viewer;
use crate::page::shell::sound;
use crate::page::ui::dialog;

pub(crate) fn start() {
    let element = dom::by_id("settings");
    dom::listen(&element, "input", edit);
    dom::listen(&element, "focusin", settle);
    dom::listen(&element, "change", |event: &Event| {
        settle(event);
        if dom::target_within(event, "[name=volume]").is_some() {
            sound::sample();
        } else if let Some(select) = dom::target_within(event, "#language") {
            language::switch_to(&select.value());
        }
    });
    dom::listen(&element, "submit", Event::prevent_default);
    dom::listen(&element, "keydown", try_out_on_enter);
    dom::listen(&element, "close", |_: &Event| trial::stop());
}

pub(crate) fn open() {
    // Read afresh: another tab may have changed them, and a refused value must not linger.
    settings::load();
    bindings::load();
    bindings_form::show();
    language::show();
    trial::start();
    dialog::open("settings");
    follow();
}

pub(crate) fn reset() {
    settings::reset();
    bindings::reset();
    bindings_form::show();
    follow();
}

/// Has the page behind the dialog show the present settings and keys.
pub(crate) fn follow() {
    app::with(app::App::show_again);
    viewer::show_again();
}

fn settle(event: &Event) {
    dom::target_within(event, "[name]").map(Field::new).iter().for_each(Field::settle);
}

fn edit(event: &Event) {
    if let Some(field) = dom::target_within(event, "[name]") {
        Field::new(field).submit();
        follow();
    }
}

fn try_out_on_enter(event: &KeyboardEvent) {
    if event.key() == "Enter" && dom::target_within(event, "[type=number]").is_some() {
        event.prevent_default();
        let _ = dom::by_id("trial").focus();
    }
}
