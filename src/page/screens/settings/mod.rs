//! The dialog of settings, with its small board for trying them out.

mod bindings;

use web_sys::{HtmlElement, KeyboardEvent};

use super::controls;
use crate::app::context::Changes;
use crate::app::preferences::{Binding, Setting, Settings};
use crate::app::screens::ScreenMessage;
use crate::app::screens::settings::{Message, SettingsForm};
use crate::app::{self, App};
use crate::blocks::TRIAL;
use crate::page::board::{Board, Frame, Look, Options, Role};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::{host, inbox};
use crate::page::ui::format;
use crate::page::ui::strings::text_with;
use crate::time::SECOND;
use bindings::BindingsView;

const RANGE: [&str; 3] = ["min", "max", "step"];

pub(super) struct SettingsView {
    trial: Board,
    bindings: BindingsView,
}

impl SettingsView {
    pub(super) fn mount() -> Self {
        listen();
        for setting in Setting::ALL {
            for (name, value) in RANGE.into_iter().zip(setting.range().into_iter().flatten()) {
                field_of(setting).set_attr(name, &value);
            }
        }
        for language in host::languages() {
            let option = dom::by_id("language").add("option");
            option.set_text(&language.name());
            option.set_attr("value", &language.code());
            option.set_attr("lang", &language.code());
        }
        let trial = Board::mount(dom::by_id("trial"), Options { role: Role::Trial, panels: None });
        Self { trial, bindings: BindingsView::default() }
    }

    pub(super) fn draw(
        &mut self,
        form: &SettingsForm,
        app: &App,
        changes: &Changes,
        is_stale: bool,
    ) {
        let settings = app.cx.settings;
        if is_stale {
            dom::by_id("language").set_value(&host::chosen_language());
        }
        if changes.panels {
            dom::by_id("settings-replaced").set_hidden(!app.overview.can_restore_preferences);
            for setting in Setting::ALL {
                draw_field(setting, form, settings);
            }
            self.trial.set_up(
                Some(&TRIAL.rules),
                Look { has_ghost: settings.has_ghost, ..Look::default() },
            );
        }
        dom::by_id("no-diagonals").set_hidden(!app.gamepads.is_any_connected());
        self.bindings.draw(&form.rebinding, app, is_stale);
        self.trial.forget();
        self.trial.draw(&form.trial.game, Frame::default());
    }
}

fn listen() {
    controls::on("settings", "focusin", |_| Some(ScreenMessage::Settings(Message::EditBegan)));
    controls::on("settings", "input", |field| {
        Some(ScreenMessage::Settings(Message::Typed(
            setting_of(field)?,
            controls::entry(field, ["false", "true"]),
        )))
    });
    controls::on("settings", "change", |field| {
        Some(ScreenMessage::Settings(match setting_of(field) {
            Some(setting) => Message::EditEnded(setting),
            None => Message::ChooseLanguage(field.value()),
        }))
    });
    controls::on_command("settings", |command, button| {
        let binding = || Binding::named(&button.within("[data-binding]")?.attr("data-binding"));
        Some(ScreenMessage::Settings(match command {
            "defaults" => Message::Reset,
            "bind" => Message::WaitForKey(binding()?),
            "unbind" => Message::Unbind(binding()?, button.attr("value")),
            _ => return None,
        }))
    });
    inbox::forward(&dom::by_id("settings"), "keydown", |event: &KeyboardEvent| {
        dom::target_within(event, "[inputmode]")?;
        Some(app::Message::Screen(ScreenMessage::Settings(match event.key().as_str() {
            "Enter" => Message::TryOut,
            "ArrowUp" => Message::Step(1),
            "ArrowDown" => Message::Step(-1),
            _ => return None,
        })))
    });
}

fn field_of(setting: Setting) -> HtmlElement {
    dom::by_id("settings").find(&format!("[name={}]", setting.name))
}

fn setting_of(field: &HtmlElement) -> Option<Setting> {
    Setting::named(&field.attr("name"))
}

fn draw_field(setting: Setting, form: &SettingsForm, settings: Settings) {
    let (field, draft, kept) = (field_of(setting), form.draft(setting), settings.text(setting));
    let is_refused = draft.is_some_and(|draft| draft.is_refused);
    let value = draft.map_or(&kept, |draft| &draft.text);
    if field.attr("type") == "checkbox" {
        field.set_checked(value == "true");
    } else {
        field.update_value(value);
    }
    field.set_state("aria-invalid", is_refused);
    let note = match (setting.range(), settings.time(setting)) {
        (Some([min, max, step]), _) if is_refused => {
            let values = [("min", &*min), ("max", &max), ("step", &step), ("kept", &kept)];
            text_with("settings.refused", &values)
        }
        (_, Some(time)) if draft.is_some_and(|draft| draft.text != kept) => {
            let frames = format::ratio(time * 60, SECOND, 1);
            text_with("settings.takenAs", &[("kept", &kept), ("frames", &frames)])
        }
        (_, Some(time)) => {
            text_with("settings.frames", &[("frames", &format::ratio(time * 60, SECOND, 1))])
        }
        _ => String::new(),
    };
    if let Some(id) = field.get_attribute("aria-describedby") {
        dom::by_id(&id).update_text(&note);
    }
}
