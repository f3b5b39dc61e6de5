//! The player's settings. The form in `index.html` is their one table: each field gives its name,
//! default and range, and the browser checks stored values and typed ones against it alike.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

use crate::blocks::Handling;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::storage;
use crate::page::ui::format;
use crate::page::ui::strings::text_with;
use crate::time::SECOND;

#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    handling: Handling,
    is_sdf_infinite: bool,
    pub(crate) ghost: bool,
    pub(crate) gestures: bool,
    pub(crate) previews: u8,
    pub(crate) trainer: bool,
    pub(crate) countdown_ms: f64,
    volume: f32,
    is_muted: bool,
}

impl Settings {
    pub(crate) fn handling(&self) -> Handling {
        Handling { sdf: self.handling.sdf.filter(|_| !self.is_sdf_infinite), ..self.handling }
    }

    /// From 0 to 1. The square, because the ear hears loudness on a curve.
    pub(crate) fn gain(&self) -> f32 {
        if self.is_muted { 0.0 } else { self.volume * self.volume }
    }
}

thread_local! {
    static SETTINGS: Cell<Settings> = Cell::default();
}

pub(crate) fn get() -> Settings {
    SETTINGS.get()
}

/// An `<input>` or a `<select>`, which has the same properties as far as they are used here.
pub(crate) struct Field(HtmlInputElement);

impl Field {
    pub(crate) fn new(element: HtmlElement) -> Self {
        Self(element.unchecked_into())
    }

    fn named(name: &str) -> Self {
        Self::new(dom::by_id("settings").find(&format!("[name={name}]")))
    }

    fn value(&self) -> String {
        if self.0.type_() == "checkbox" { self.0.checked().to_string() } else { self.0.value() }
    }

    /// False if the field does not take the value as it is.
    fn show(&self, value: &str) -> bool {
        if self.0.type_() == "checkbox" {
            self.0.set_checked(value == "true")
        } else {
            self.0.set_value(value)
        }
        self.value() == value && !value.is_empty() && self.0.check_validity()
    }

    /// Takes what the player has entered. What is out of range is refused beside the field, and
    /// the value from before the edit stands, not what was typed on the way.
    pub(crate) fn submit(&self) {
        let is_valid = self.0.check_validity();
        let value = if is_valid {
            self.value()
        } else {
            self.0.get_attribute("data-settled").unwrap_or_default()
        };
        storage::write(&self.storage_key(), &value);
        self.accept(&value);
        if !is_valid {
            let [min, max, step] =
                ["min", "max", "step"].map(|name| self.0.get_attribute(name).unwrap_or_default());
            self.annotate(
                &text_with(
                    "settings.refused",
                    &[("min", &min), ("max", &max), ("step", &step), ("kept", &value)],
                ),
                true,
            );
        }
    }

    /// Marks the start or the end of an edit.
    pub(crate) fn settle(&self) {
        if self.0.check_validity() {
            self.0.set_attr("data-settled", &self.value());
        }
    }

    fn storage_key(&self) -> String {
        format!("setting.{}", self.0.name())
    }

    fn annotate(&self, note: &str, is_refusal: bool) {
        self.0.set_state("aria-invalid", is_refusal);
        if let Some(id) = self.0.get_attribute("aria-describedby") {
            dom::by_id(&id).set_text(note);
        }
    }

    fn accept(&self, value: &str) {
        let mut settings = get();
        let (number, is_on) = (js_sys::parse_float(value), value == "true");
        self.annotate("", false);
        let time = || {
            let time = Handling::time_from_ms(number).unwrap_or_default();
            self.annotate(
                &text_with("settings.frames", &[("frames", &format::ratio(time * 60, SECOND, 1))]),
                false,
            );
            time
        };
        match self.0.name().as_str() {
            "das" => settings.handling.das = time(),
            "arr" => settings.handling.arr = time(),
            "dcd" => settings.handling.dcd = time(),
            "guard" => settings.handling.guard = time(),
            "sdf" => settings.handling.sdf = Some(number as u8),
            "sdf-infinite" => settings.is_sdf_infinite = is_on,
            "ghost" => settings.ghost = is_on,
            "gestures" => settings.gestures = is_on,
            "buttons" => dom::root().set_flag("data-no-buttons", !is_on),
            "patterns" => show_look(),
            "previews" => settings.previews = number as u8,
            "trainer" => settings.trainer = is_on,
            "countdown" => settings.countdown_ms = number,
            "volume" => settings.volume = number as f32 / 100.0,
            "muted" => {
                settings.is_muted = is_on;
                dom::by_id("mute").set_state("aria-pressed", is_on);
            }
            "theme" => {
                show_look();
                dom::by_id("tutorial-theme").set_state("aria-pressed", value == "tutorial");
            }
            name => unreachable!("no setting is called {name}"),
        }
        SETTINGS.set(settings);
    }
}

const WANTS_CONTRAST: &str = "(prefers-contrast: more), (forced-colors: active)";

pub(crate) fn start() {
    load();
    if let Ok(Some(query)) = dom::window().match_media(WANTS_CONTRAST) {
        dom::listen(&query, "change", |_: &web_sys::Event| show_look());
    }
}

/// High contrast comes with patterns, and the system can ask for both.
fn show_look() {
    let (chosen, wants_contrast) = (Field::named("theme").value(), dom::matches(WANTS_CONTRAST));
    let theme = if chosen == "system" && wants_contrast { "contrast" } else { &chosen };
    let has_patterns =
        Field::named("patterns").0.checked() || theme == "contrast" || wants_contrast;
    dom::root().set_attr("data-theme", theme);
    dom::root().set_flag("data-patterns", has_patterns);
}

/// Fills the form with what is stored, over the defaults, and puts that into effect.
pub(crate) fn load() {
    let form = dom::by_id("settings").find("form");
    form.unchecked_ref::<web_sys::HtmlFormElement>().reset();
    for field in fields() {
        let default = field.value();
        if storage::read(&field.storage_key(), |stored| field.show(stored).then_some(())).is_none()
        {
            field.show(&default);
        }
        field.accept(&field.value());
        field.settle();
    }
}

pub(crate) fn reset() {
    storage::remove_all("setting.");
    load();
}

/// Switches a setting to `value`, or from there back to what it was before.
pub(crate) fn toggle(name: &str, value: &str) {
    let (field, key) = (Field::named(name), format!("setting.{name}.before"));
    if field.value() != value {
        storage::write(&key, &field.value());
        field.show(value);
    } else if !storage::read_text(&key).is_some_and(|before| before != value && field.show(&before))
    {
        field.show(&field.0.get_attribute("data-off").unwrap_or_default());
    }
    field.submit();
}

fn fields() -> impl Iterator<Item = Field> {
    dom::by_id("settings").find_all("[name]").into_iter().map(Field::new)
}
