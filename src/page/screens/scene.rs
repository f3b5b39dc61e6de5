//! The sky behind the game, which changes with the mode and with its stage.

use crate::app::{App, mood};
use crate::engine::GameMode;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::Shown;

/// As many as `scene.css` has.
const SKIES: u32 = 8;

#[derive(Default)]
pub(super) struct SceneView(Shown<u32>);

impl SceneView {
    pub(super) fn draw(&mut self, app: &App) {
        let on_board = app.on_board();
        let first = GameMode::all().take_while(|mode| mode.name() != on_board.chosen.mode().name());
        let sky = (first.count() as u32).wrapping_add(mood::stage(on_board.engine)) % SKIES;
        if self.0.becomes(sky) {
            // The new one fades in over the last.
            let scene = dom::by_id("scene");
            for old in scene.find_all(":not(:last-child)") {
                old.remove();
            }
            scene.add("div").set_attr("data-sky", &sky.to_string());
        }
    }
}
