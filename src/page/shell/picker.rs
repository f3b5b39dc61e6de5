//! The list of modes: beside the board where there is room, and else a popover.

use web_sys::Event;

use super::choice::Choice;
use crate::engine::GameMode;
use crate::page::app;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::later;
use crate::page::library::{records, viewer};

pub(crate) fn start() {
    let picker = dom::by_id("modes");
    for pick in GameMode::all() {
        let entry = dom::from_template("mode-entry");
        entry.set_attr("data-mode", pick.name());
        entry.find(".name").set_attr("data-text", &format!("mode.{}", pick.name()));
        entry.find(".line").set_attr("data-text", &format!("mode.{}.line", pick.name()));
        let _ = dom::by_id("mode-list").append_child(&entry);
    }
    dom::listen(&picker, "toggle", |event: &Event| {
        let picker = dom::by_id("modes");
        if picker.matches(":popover-open").unwrap_or(false) {
            app::with(|app| app.leave(event.time_stamp()));
            let _ = picker.find("[aria-current=true]").focus();
        }
    });
}

pub(crate) fn pick(name: &str) {
    let Some(pick) = GameMode::named(name) else { return };
    close();
    later::if_here(viewer::close);
    dom::by_id("back-to-review").set_hidden(true);
    app::with(|app| {
        app.open(Choice::remembered(pick));
        app.look_for_save(false);
    });
    app::focus_board();
}

pub(crate) fn close() {
    let _ = dom::by_id("modes").hide_popover();
}

/// Marks the current mode, and shows the best result in each.
pub(crate) fn refresh(current: &Choice) {
    for (entry, pick) in dom::by_id("modes").find_all("[data-mode]").iter().zip(GameMode::all()) {
        let is_current = pick.name() == current.pick().name();
        let choice = if is_current { current.clone() } else { Choice::remembered(pick) };
        entry.set_state("aria-current", is_current);
        let ranking = choice.ranking();
        entry.find(".best").set_text(
            &records::best(ranking)
                .map(|best| records::result_text(ranking, best))
                .unwrap_or_default(),
        );
    }
}
