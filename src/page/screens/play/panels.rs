//! The parts around the board that follow the chosen game: the layout, the buttons and the first card.

use crate::app::Overview;
use crate::app::play::ChosenGame;
use crate::blocks::{Action, Feel};
use crate::engine::GameMode;
use crate::formats::history::goal_text;
use crate::page::board;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::names;
use crate::page::ui::strings::{counted, text};

/// Tiles has no cells, but its field is measured in them like any other.
const TILES_FIELD: [u8; 3] = [12, 20, 0];

pub(super) fn draw(chosen: &ChosenGame, overview: &Overview) {
    let mode = chosen.mode();
    draw_layout(chosen);
    dom::by_id("mode-name").set_text(&names::mode(mode));
    dom::by_id("mode-about").set_text(&text(&format!("mode.{}.about", mode.name())));
    dom::by_id("welcome").set_hidden(!overview.is_first_visit || mode != GameMode::DEFAULT);
    let has_options = !mode.goals().is_empty() || mode.top_level() > 0;
    dom::by_id("change-options").set_hidden(!has_options && !chosen.has_chosen_pieces());
    draw_goals(chosen);
    draw_level(mode, chosen.spec.level());
}

fn draw_layout(chosen: &ChosenGame) {
    let (app, mode, blocks) = (dom::by_id("app"), chosen.mode(), chosen.mode().blocks());
    let size = blocks.map_or(TILES_FIELD, |it| [it.width, it.height, board::rows_above(it)]);
    for (property, count) in ["--columns", "--rows", "--rows-above"].into_iter().zip(size) {
        app.set_style(property, &count.to_string());
    }
    app.set_attr("data-engine", if blocks.is_some() { "blocks" } else { "tiles" });
    app.set_flag("data-modern", blocks.is_some_and(|blocks| blocks.feel == Feel::Modern));
    app.set_flag("data-buttons", blocks.is_none_or(|blocks| blocks.always_has_buttons));
    app.set_flag("data-editable", mode.is_editable());
    app.set_flag("data-racing", chosen.rival().is_some());
    app.set_flag("data-duel", mode.is_duel());
    app.set_flag("data-duo", mode.is_duo());
    for button in app.find_all("[data-action]") {
        let action = Action::named(&button.attr("data-action"));
        button
            .set_hidden(!blocks.zip(action).is_some_and(|(blocks, action)| blocks.allows(action)));
    }
}

/// A link may ask for a goal of its own, which then shows among the usual ones.
fn draw_goals(chosen: &ChosenGame) {
    let mode = chosen.mode();
    let own = chosen.spec.options.goal.filter(|goal| !mode.goals().contains(goal));
    let mut goals: Vec<u32> = Vec::new();
    for goal in mode.goals().iter().copied().chain(own) {
        goals.insert(goals.partition_point(|&lower| lower < goal), goal);
    }
    for (index, button) in dom::by_id("goals").find_all("button").iter().enumerate() {
        button.set_hidden(index >= goals.len());
        let Some(&goal) = goals.get(index) else { continue };
        button.set_attr("value", &goal_text(goal));
        button.set_flag("disabled", Some(goal) == own);
        button.set_state("aria-pressed", Some(goal) == chosen.spec.goal());
        button.set_text(&names::goal(mode, goal));
    }
}

fn draw_level(mode: GameMode, level: u32) {
    let levels = dom::by_id("levels");
    levels.set_hidden(mode.blocks().is_none_or(|blocks| blocks.top_level() == 0));
    levels.find("output").update_text(&match level {
        0 => text("practice.noGravity"),
        _ => counted(if mode.has_bot() { "duel.bot" } else { "clear.level" }, level),
    });
    let about = mode.has_bot().then(|| text(&format!("bot.level.{level}")));
    dom::by_id("level-about").set_text(&about.unwrap_or_default());
}
