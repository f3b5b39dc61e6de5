//! The layout and the buttons around the board, which follow the chosen game.

use crate::app::activity::{ActivityKind, OnBoard};
use crate::blocks::{Action, Game, PlayKind};
use crate::dom::{self, ElementExt};

/// Tiles has no cells, but its field is measured in them like any other.
const TILES_FIELD: [u8; 3] = [12, 20, 0];

pub(super) fn draw(on_board: &OnBoard) {
    let OnBoard { chosen, kind, .. } = *on_board;
    let (app, mode, rules) = (dom::by_id("app"), chosen.mode(), chosen.spec.rules());
    let size = rules.map(|it| [it.field.width, it.field.height, it.rows_above()]);
    let size @ [columns, ..] = size.unwrap_or(TILES_FIELD);
    for (property, count) in ["--columns", "--rows", "--rows-above"].into_iter().zip(size) {
        app.set_style(property, &count.to_string());
    }
    app.set_attr("data-engine", if rules.is_some() { "blocks" } else { "tiles" });
    for (flag, is_on) in [
        ("data-modern", !mode.is_small()),
        ("data-takes-rules", mode.takes_rules()),
        // These are offered even to a mouse.
        ("data-mouse-buttons", matches!(mode.name(), "tiles" | "wide")),
        ("data-editable", mode.kind() == PlayKind::Practice && kind != ActivityKind::Exercise),
        ("data-exercise", kind == ActivityKind::Exercise),
        ("data-room", kind == ActivityKind::Room),
        ("data-racing", chosen.rival().is_some()),
        ("data-duel", mode.is_duel()),
        ("data-duo", mode.is_duo()),
        ("data-incoming", on_board.game().is_some_and(Game::has_incoming)),
        ("data-wide", columns >= TILES_FIELD[0]),
    ] {
        app.set_flag(flag, is_on);
    }
    // The button for an action, and the words on its gesture.
    for part in app.find_all("[data-action], [data-gesture]") {
        let action = Action::named(&(part.attr("data-action") + &part.attr("data-gesture")));
        part.set_hidden(!rules.zip(action).is_some_and(|(rules, action)| rules.allows(action)));
    }
}
