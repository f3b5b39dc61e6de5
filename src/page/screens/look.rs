//! What the settings and the devices in use change about the whole page.

use crate::app::App;
use crate::app::context::Changes;
use crate::app::preferences::{Settings, Theme};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::Shown;

pub(crate) const WANTS_CONTRAST: &str = "(prefers-contrast: more), (forced-colors: active)";

#[derive(Default)]
pub(super) struct LookView {
    settings: Shown<Settings>,
    has_pad_focus: Shown<bool>,
}

impl LookView {
    pub(super) fn draw(&mut self, app: &App, changes: &Changes) {
        if self.settings.becomes(app.cx.settings) || changes.panels {
            draw_settings(&app.cx.settings);
        }
        if self.has_pad_focus.becomes(app.gamepads.has_focus) {
            dom::root().set_flag("data-pad-focus", app.gamepads.has_focus);
        }
    }
}

/// High contrast comes with patterns, and the system can ask for both.
fn draw_settings(settings: &Settings) {
    let (root, wants_contrast) = (dom::root(), dom::matches(WANTS_CONTRAST));
    let theme = match settings.theme {
        Theme::System if wants_contrast => Theme::Contrast,
        chosen => chosen,
    };
    root.set_attr("data-theme", theme.name());
    root.set_flag(
        "data-patterns",
        settings.has_patterns || theme == Theme::Contrast || wants_contrast,
    );
    root.set_flag("data-no-buttons", !settings.has_buttons);
    root.set_flag("data-no-gestures", !settings.has_gestures);
    dom::by_id("mute").set_state("aria-pressed", settings.is_muted);
    dom::by_id("tutorial-theme").set_state("aria-pressed", theme == Theme::Tutorial);
}
