//! The dialog that shows each page of a fumen as it was drawn.

use super::controls::{self, Drawing};
use crate::app::screens::fumen::{FumenReader, Message};
use crate::blocks::{Cell, practice};
use crate::page::board::{Board, Options};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{counted, text_with};

/// So that the buttons stay where they are from page to page, more often than not.
const FEWEST_ROWS: usize = 10;

pub(super) fn mount() -> impl FnMut(&FumenReader, Drawing) {
    controls::on_command::<FumenReader>("fumen", |command, _| {
        Some(match command {
            "page-back" => Message::TurnBy(-1),
            "page-forward" => Message::TurnBy(1),
            "play-all" => Message::PlayAllCells,
            "play-grey" => Message::PlayGreyCells,
            "drill-picture" => Message::Drill,
            _ => return None,
        })
    });
    controls::on::<FumenReader>("fumen-page", "change", |field| {
        let index = (js_sys::parse_float(&field.value()) as u32).saturating_sub(1);
        Some(Message::TurnTo(index))
    });
    let boards =
        ["fumen-field", "fumen-garbage"].map(|id| Board::mount(dom::by_id(id), Options::default()));
    move |reader, _| draw(reader, &boards)
}

fn draw(reader: &FumenReader, [picture, garbage]: &[Board; 2]) {
    let (page, fumen, width) = (&reader.page, &reader.at.fumen, practice().rules.field.width);
    let (cells, columns) = (page.cells(), usize::from(width));
    let empty_rows = cells.iter().take_while(|&&cell| cell == Cell::Empty).count() / columns;
    let hidden_rows = empty_rows.saturating_sub(1).min(cells.len() / columns - FEWEST_ROWS);
    picture.draw_cells(width, &cells[hidden_rows * columns..]);
    garbage.draw_cells(width, &page.garbage());
    dom::by_id("fumen-garbage").set_hidden(page.garbage().iter().all(|&cell| cell == Cell::Empty));

    let field = dom::by_id("fumen-page");
    field.set_attr("max", &fumen.pages.to_string());
    field.update_value(&(reader.at.index + 1).to_string());
    dom::by_id("fumen-count").set_text(&counted("fumen.pages", fumen.pages));
    dom::by_id("fumen-pages").set_hidden(fumen.pages < 2);
    dom::by_id("fumen-words").update_text(&page.words);
    dom::by_id("fumen-cut").set_hidden(!fumen.is_cut_short);
    let hold = page.hold.map(|kind| format!("[{}] ", kind.letter())).unwrap_or_default();
    let pieces = format!("{hold}{:.30}", page.queue);
    dom::by_id("fumen-pieces").set_hidden(pieces.is_empty());
    dom::by_id("fumen-pieces").set_text(&text_with("fumen.pieces", &[("pieces", &pieces)]));

    let [all, grey] = ["fumen-all", "fumen-grey"].map(dom::by_id);
    grey.set_hidden(!page.has_colours());
    dom::by_id("fumen-drill").set_hidden(!page.has_pieces());
    grey.set_class_name(if reader.is_solution() { "primary" } else { "" });
    all.set_class_name(if reader.is_solution() { "" } else { "primary" });
}
