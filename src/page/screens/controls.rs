//! How a screen listens to its own controls.

use js_sys::JsString;
use web_sys::{Event, HtmlElement};

use crate::app::Message;
use crate::app::screens::ScreenMessage;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::inbox;

/// The `data-command` that was clicked, with its button.
pub(super) fn command_of(event: &Event) -> Option<(String, HtmlElement)> {
    let button = dom::target_within(event, "[data-command]")?;
    Some((button.attr("data-command"), button))
}

/// Sends what `translate` makes of each `data-command` that is clicked within the element `id`.
pub(super) fn on_command(id: &str, translate: fn(&str, &HtmlElement) -> Option<ScreenMessage>) {
    dom::listen(&dom::by_id(id), "click", move |event: &Event| {
        send(event, command_of(event).and_then(|(name, button)| translate(&name, &button)));
    });
}

/// Sends what `translate` makes of the target of each such event within the element `id`.
pub(super) fn on(id: &str, kind: &str, translate: fn(&HtmlElement) -> Option<ScreenMessage>) {
    dom::listen(&dom::by_id(id), kind, move |event: &Event| {
        send(event, dom::target_of(event).and_then(|target| translate(&target)));
    });
}

/// What a field holds. `switch` has the words for a box that is not checked, and for one that is.
pub(super) fn entry(field: &HtmlElement, switch: [&str; 2]) -> String {
    if field.attr("type") == "checkbox" {
        switch[usize::from(field.matches(":checked").unwrap_or_default())].to_owned()
    } else {
        // An input method may type digits of full width.
        JsString::from(field.value()).normalize("NFKC").into()
    }
}

fn send(event: &Event, message: Option<ScreenMessage>) {
    if let Some(message) = message {
        inbox::send_for(event, Message::Screen(message));
    }
}
