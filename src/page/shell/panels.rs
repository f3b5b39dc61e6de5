//! The parts around the board that follow the chosen mode, and the phase of its game.

use super::choice::{self, Choice};
use super::{key_help, picker, practice};
use crate::blocks::{Action, Feel};
use crate::engine::GameMode;
use crate::formats::history::goal_text;
use crate::page::app::Phase;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::draw::board_view;
use crate::page::draw::figures::Readout;
use crate::page::library::records;
use crate::page::ui::strings::{counted, text};

/// Tiles has no cells, but its field is measured in them like any other.
const TILES_FIELD: [u8; 3] = [12, 20, 0];

pub(crate) fn arrange(choice: &Choice) {
    let (app, mode) = (dom::by_id("app"), choice.pick().blocks());
    let size =
        mode.map_or(TILES_FIELD, |mode| [mode.width, mode.height, board_view::rows_above(mode)]);
    for (property, count) in ["--columns", "--rows", "--rows-above"].into_iter().zip(size) {
        app.set_style(property, &count.to_string());
    }
    app.set_attr("data-engine", if mode.is_some() { "blocks" } else { "tiles" });
    app.set_flag("data-modern", mode.is_some_and(|mode| mode.feel == Feel::Modern));
    app.set_flag("data-buttons", mode.is_none_or(|mode| mode.always_has_buttons));
    app.set_flag("data-editable", choice.pick().is_editable());
    app.set_flag("data-racing", choice.rival.is_some());
    app.set_flag("data-duel", choice.pick().is_duel());
    app.set_flag("data-duo", choice.pick().is_duo());
    practice::show_pages(choice.fumen.as_ref());
    for button in app.find_all("[data-action]") {
        let action = button.get_attribute("data-action").and_then(|name| Action::named(&name));
        button.set_hidden(!mode.zip(action).is_some_and(|(mode, action)| mode.allows(action)));
    }
    arrange_ready_card(choice);
    key_help::show(choice.pick());
    show_records(choice);
}

fn arrange_ready_card(choice: &Choice) {
    let (pick, name) = (choice.pick(), choice.pick().name());
    dom::by_id("mode-name").set_text(&text(&format!("mode.{name}")));
    dom::by_id("mode-about").set_text(&text(&format!("mode.{name}.about")));
    dom::by_id("welcome")
        .set_hidden(choice::last_played().is_some() || name != GameMode::DEFAULT.name());
    dom::by_id("change-options").set_hidden(
        pick.goals().is_empty() && pick.top_level() == 0 && !choice.has_chosen_pieces(),
    );

    // A link may ask for a goal of its own, which then shows among the usual ones.
    let own = choice.start.options.goal.filter(|goal| !pick.goals().contains(goal));
    let mut goals: Vec<u32> = Vec::new();
    for goal in pick.goals().iter().copied().chain(own) {
        goals.insert(goals.partition_point(|&lower| lower < goal), goal);
    }
    let mut goals = goals.into_iter();
    for button in dom::by_id("goals").find_all("button") {
        let goal = goals.next();
        button.set_hidden(goal.is_none());
        let Some(goal) = goal else { continue };
        button.set_attr("value", &goal_text(goal));
        button.set_flag("disabled", Some(goal) == own);
        button.set_state("aria-pressed", Some(goal) == choice.start.goal());
        button.set_text(&records::goal_name(pick, goal));
    }

    let levels = dom::by_id("levels");
    levels.set_hidden(pick.blocks().is_none_or(|mode| mode.top_level() == 0));
    let level = choice.start.level();
    levels.find("output").set_text(&match level {
        0 => text("practice.noGravity"),
        _ => counted(if pick.has_bot() { "duel.bot" } else { "clear.level" }, level),
    });
    let about = if pick.has_bot() { text(&format!("bot.level.{level}")) } else { String::new() };
    dom::by_id("level-about").set_text(&about);
}

pub(crate) fn show_records(choice: &Choice) {
    let ranking = choice.ranking();
    let none = if ranking.mode.is_race() { "–" } else { "0" };
    Readout::new("best").show(
        records::best(ranking).map_or(none.to_owned(), |best| records::result_text(ranking, best)),
    );
    picker::refresh(choice);
}

pub(crate) fn show_phase(phase: Phase) {
    let name = match phase {
        Phase::Ready => "ready",
        Phase::Countdown { .. } => "countdown",
        Phase::Playing => "playing",
        Phase::Paused => "paused",
        Phase::Over { .. } => "over",
    };
    for id in ["app", "game", "tiles"] {
        dom::by_id(id).set_attr("data-phase", name);
    }
    dom::by_id("pause").set_flag("disabled", matches!(phase, Phase::Ready | Phase::Over { .. }));
    dom::by_id("pause").set_state("aria-pressed", phase == Phase::Paused);
    for id in ["slower", "faster"] {
        dom::by_id(id).set_flag("disabled", !matches!(phase, Phase::Ready | Phase::Playing));
    }
}
