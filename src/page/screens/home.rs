//! The home screen. Its markup has the groups, their order and the pictures.

use web_sys::HtmlElement;

use super::controls::Drawing;
use crate::app::medals::{self, Ladder};
use crate::app::screens::home::{Best, Home};
use crate::blocks::{Block, Cell, Kind};
use crate::engine::GameMode;
use crate::page::board::{Board, Options};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{self, text};
use crate::page::ui::{Shown, names, rule_words};

pub(super) fn mount() -> impl FnMut(&Home, Drawing) {
    for tile in dom::by_id("home").find_all("[data-picture]") {
        fill_tile(&tile);
    }
    let mut has_unfinished = Shown::default();
    move |home, Drawing { app, is_stale, .. }| {
        if is_stale {
            let on_board = app.stack.on_board().map(|it| it.chosen.mode());
            for best in &home.bests {
                draw_best(best, Some(best.ranking.mode) == on_board);
            }
        }
        if has_unfinished.becomes(home.unfinished.is_some()) || is_stale {
            draw_unfinished(home);
        }
    }
}

fn tile_of(mode: GameMode) -> HtmlElement {
    dom::by_id("home").find(&format!("[data-mode={}]", mode.name()))
}

fn fill_tile(tile: &HtmlElement) {
    let (face, mode) = (tile.add_copy("tile-face"), tile.get_attribute("data-mode"));
    let name = mode.as_ref().map_or_else(|| tile.attr("data-title"), |it| format!("mode.{it}"));
    face.find(".name").set_attr("data-text", &name);
    let subject = mode.unwrap_or_else(|| tile.attr("data-about"));
    face.find(".line").set_attr("data-text", &format!("home.{subject}"));
    strings::fill(&face);
    draw_picture(face.find(".well"), &tile.attr("data-picture"));
}

/// Rows from the top, between slashes. A capital is a cell of that piece, a small letter its
/// ghost, and `#` a grey cell.
fn draw_picture(well: HtmlElement, rows: &str) {
    let cell = |sign: char| match Kind::from_letter(sign.to_ascii_uppercase()) {
        Some(kind) if sign.is_ascii_lowercase() => Cell::Ghost(kind),
        Some(kind) => Cell::Current(kind),
        None if sign == '#' => Cell::Done(Block::Grey),
        None => Cell::Empty,
    };
    let cells: Vec<_> = rows.split('/').flat_map(str::chars).map(cell).collect();
    let width = rows.find('/').unwrap_or(rows.len()) as u8;
    Board::mount(well, Options::default()).draw_cells(width, &cells);
}

fn draw_best(Best { ranking, rules_name, result }: &Best, is_on_board: bool) {
    let tile = tile_of(ranking.mode);
    tile.set_state("aria-current", is_on_board);
    tile.set_flag("autofocus", is_on_board);
    let best = result.map(|best| names::result(ranking.measure(), best));
    tile.find(".best").set_text(&best.unwrap_or_default());
    let variant = result.and(rule_words::variant(*ranking, rules_name));
    tile.find(".variant").set_text(&variant.unwrap_or_default());
    let earned = Ladder::of(*ranking).map_or(0, |ladder| ladder.earned(*result));
    let medal = tile.find(".medal");
    medal.set_hidden(earned == 0);
    if let Some(name) = medals::NAMES[..earned].last() {
        medal.set_attr("data-medal", name);
        medal.set_attr("aria-label", &text(&format!("medal.{name}")));
    }
}

fn draw_unfinished(home: &Home) {
    let (list, games) = (dom::by_id("home-unfinished"), home.unfinished.as_deref());
    dom::by_id("home").set_state("aria-busy", games.is_none());
    list.parent().set_hidden(games.is_none_or(<[_]>::is_empty));
    list.set_text("");
    for (key, totals) in games.unwrap_or_default() {
        let button = list.add_copy("home-save");
        button.set_attr("data-open", &format!("resume={}", key.to_text()));
        button.find("b").set_text(&names::mode(key.mode));
        button.find("small").set_text(&names::progress(totals));
    }
}
