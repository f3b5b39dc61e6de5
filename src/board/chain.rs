//! The chain and the surge that it has charged, in the corners above a board.

use web_sys::HtmlElement;

use super::options::Words;
use crate::blocks::Game;
use crate::dom::ElementExt;
use crate::dom::Shown;

#[derive(Default)]
pub(super) struct ChainView(Shown<[u32; 2]>);

impl ChainView {
    pub(super) fn forget(&mut self) {
        self.0.forget();
    }

    /// Only rules with a surge give the chain's length any meaning.
    pub(super) fn draw(&mut self, well: &HtmlElement, game: &Game, Words { counted, .. }: Words) {
        let chain = if game.rules().attack.has_surge() { game.streaks().chain } else { 0 };
        let counts = [chain, game.charged_surge()];
        if self.0.becomes(counts) {
            let places = well.find_all(".chain > *");
            for ((place, key), count) in
                places.iter().zip(["clear.chain", "clear.surge"]).zip(counts)
            {
                place.set_text(&if count > 0 { counted(key, count) } else { String::new() });
            }
        }
    }
}
