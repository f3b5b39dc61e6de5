//! The list of modes: beside the board where there is room, and else a popover.

use web_sys::Event;

use crate::app::context::Changes;
use crate::app::screens::Screen;
use crate::app::{App, Best, Message};
use crate::engine::GameMode;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::inbox::forward;
use crate::page::ui::{Shown, names};

pub(super) struct ModesView {
    is_open: Shown<bool>,
}

impl ModesView {
    pub(super) fn mount() -> Self {
        for mode in GameMode::all() {
            let entry = dom::by_id("mode-list").add_copy("mode-entry");
            entry.set_attr("data-mode", mode.name());
            entry.find(".name").set_attr("data-text", &format!("mode.{}", mode.name()));
            entry.find(".line").set_attr("data-text", &format!("mode.{}.line", mode.name()));
        }
        forward(&dom::by_id("modes"), "toggle", |event: &Event| {
            let is_open = dom::target_within(event, ":popover-open").is_some();
            Some(Message::ModesToggled { is_open })
        });
        Self { is_open: Shown::default() }
    }

    pub(super) fn draw(&mut self, app: &App, changes: &Changes) {
        // Its button opens it without asking.
        let is_open = matches!(app.screens.top(), Some(Screen::Modes));
        if self.is_open.becomes(is_open) && !is_open {
            let _ = dom::by_id("modes").hide_popover();
        }
        if changes.panels {
            let entries = dom::by_id("mode-list").find_all("[data-mode]");
            for (entry, Best { ranking, rules_name, result: best }) in
                entries.iter().zip(&app.overview.bests)
            {
                entry.set_state("aria-current", ranking.mode == app.on_board().chosen.mode());
                entry
                    .find(".variant")
                    .set_text(&best.and(names::variant(*ranking, rules_name)).unwrap_or_default());
                let best = best.map(|best| names::result(ranking.measure(), best));
                entry.find(".best").set_text(&best.unwrap_or_default());
            }
        }
    }
}
