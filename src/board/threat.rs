//! What threatens a board: the garbage on its way, and a stack that is too high.

use web_sys::HtmlElement;

use crate::blocks::Game;
use crate::dom::ElementExt;
use crate::dom::Shown;

#[derive(Default)]
pub(super) struct ThreatView {
    /// The lines that wait, and how many of them are ready to rise.
    garbage: Shown<[u32; 2]>,
    is_in_danger: Shown<bool>,
}

impl ThreatView {
    pub(super) fn draw(&mut self, well: &HtmlElement, game: &Game) {
        let [lines, ripe] = [game.incoming().lines(), game.incoming().ripe_lines(game.now())];
        if self.garbage.becomes([lines, ripe]) {
            let meter = well.find(".meter");
            meter.set_style("--lines", &lines.to_string());
            meter.set_style("--ripe", &ripe.to_string());
            meter.find("b").set_text(&if lines > 0 { lines.to_string() } else { String::new() });
        }
        let is_in_danger = game.is_in_danger();
        if self.is_in_danger.becomes(is_in_danger) {
            well.find(".danger").set_hidden(!is_in_danger);
        }
    }

    /// For a field that has no stack.
    pub(super) fn clear(&mut self, well: &HtmlElement) {
        self.is_in_danger.forget();
        well.find(".danger").set_hidden(true);
    }
}
