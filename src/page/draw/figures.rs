//! The panel of live figures.

use web_sys::HtmlElement;

use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::text;

/// Shows the figures with these ids, in this order, and hides the rest.
pub(crate) fn arrange(ids: &[&str]) {
    for value in dom::by_id("figures").find_all("dd") {
        let place = ids.iter().position(|id| *id == value.id());
        let figure = value.parent();
        figure.set_hidden(place.is_none());
        // The style sheet drops later places where there is no room.
        let place = place.unwrap_or(0).to_string();
        figure.set_attr("data-place", &place);
        figure.set_style("order", &place);
    }
}

/// A figure that is written only when it changes.
pub(crate) struct Readout {
    element: HtmlElement,
    shown: Option<String>,
}

impl Readout {
    pub(crate) fn new(id: &str) -> Self {
        Self { element: dom::by_id(id), shown: None }
    }

    pub(crate) fn name(&self, key: &str) {
        self.element.parent().find("dt").set_text(&text(key));
    }

    pub(crate) fn set_tone(&self, tone: &str) {
        self.element.set_class_name(tone);
    }

    pub(crate) fn show_number(&mut self, number: impl Into<u64>) {
        self.show(number.into().to_string());
    }

    pub(crate) fn show(&mut self, value: String) {
        if self.shown.as_ref() == Some(&value) {
            return;
        }
        // The style sheet shrinks a long figure to fit, which spares measuring it.
        if self.shown.as_ref().is_none_or(|shown| shown.len() != value.len()) {
            self.element.set_style("--length", &value.chars().count().to_string());
        }
        self.element.set_text(&value);
        self.shown = Some(value);
    }
}
