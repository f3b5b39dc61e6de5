//! A grid of small diagrams to press: branches, solutions or the bot's lines.

use web_sys::HtmlElement;

use crate::dom::ElementExt;
use crate::page::screens::diagrams;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Tile {
    pub(super) picture: String,
    pub(super) name: String,
    pub(super) line: String,
    pub(super) value: String,
    pub(super) is_current: bool,
}

/// Its buttons are used again, so that the focus stays where it is.
pub(super) struct Tiles {
    grid: HtmlElement,
    command: &'static str,
    shown: Vec<(HtmlElement, Tile)>,
}

impl Tiles {
    pub(super) fn mount(within: &HtmlElement, command: &'static str) -> Self {
        Self { grid: within.find(".diagrams"), command, shown: Vec::new() }
    }

    /// For Tab, where other keys go from one to the next.
    pub(super) fn leave_one_stop(&self) {
        let stop = self.shown.iter().position(|(_, tile)| tile.is_current).unwrap_or(0);
        for (index, (button, _)) in self.shown.iter().enumerate() {
            button.set_attr("tabindex", if index == stop { "0" } else { "-1" });
        }
    }

    pub(super) fn draw(&mut self, tiles: Vec<Tile>) {
        for (button, _) in self.shown.drain(tiles.len().min(self.shown.len())..) {
            button.remove();
        }
        let rows_of = |tile: &Tile| tile.picture.split('/').count();
        let rows = tiles.iter().map(rows_of).max().unwrap_or(0).max(4);
        for (index, mut tile) in tiles.into_iter().enumerate() {
            // All are as tall as the tallest, so that their floors are level.
            let width =
                tile.picture.split('/').next().map(str::len).filter(|&it| it > 0).unwrap_or(10);
            let above = format!("{}/", ".".repeat(width)).repeat(rows - rows_of(&tile));
            tile.picture = above + &tile.picture.to_ascii_uppercase();
            if index == self.shown.len() {
                self.shown.push((self.grid.add_copy("study-diagram"), Tile::default()));
            }
            let (button, shown) = &mut self.shown[index];
            if tile.picture != shown.picture {
                diagrams::draw_small(&button.find("svg"), &tile.picture);
            }
            if tile != *shown {
                button.find("bdi").update_text(&tile.name);
                button.find("small").update_text(&tile.line);
                button.set_attr("data-command", self.command);
                button.set_attr("value", &tile.value);
                button.set_state("aria-current", tile.is_current);
                *shown = tile;
            }
        }
    }
}
