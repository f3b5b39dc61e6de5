//! The phase of the game, by which the style sheets show one card or another.

use crate::app::App;
use crate::app::play::Phase;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::{Shown, locale};

#[derive(Default)]
pub(super) struct PhaseView {
    /// The player's own, and that of a replay on the board.
    phases: Shown<(Phase, Option<&'static str>)>,
    is_looking_for_save: Shown<bool>,
}

impl PhaseView {
    pub(super) fn draw(&mut self, app: &App) {
        let replay = app.screens.viewer().map(|viewer| match viewer.is_playing {
            true => "playing",
            false if viewer.is_at_end() => "over",
            false => "paused",
        });
        if self.phases.becomes((app.phase(), replay)) {
            draw(app.phase(), replay, app.screens.have_host());
        }
        if self.is_looking_for_save.becomes(app.play.is_looking_for_save()) {
            dom::by_id("app").set_flag("data-looking", app.play.is_looking_for_save());
        }
    }
}

fn draw(phase: Phase, replay: Option<&str>, has_host: bool) {
    let name = match phase {
        Phase::Ready => "ready",
        Phase::Countdown { beat, .. } => {
            dom::by_id("countdown").set_text(&beat.to_string());
            "countdown"
        }
        Phase::Playing => "playing",
        Phase::Paused => "paused",
        Phase::Over { .. } => "over",
    };
    if phase != Phase::Ready {
        locale::prepare();
    }
    let layout = match phase {
        _ if replay.is_some() => "watching",
        Phase::Over { .. } if has_host => "judged",
        _ => name,
    };
    dom::by_id("app").set_attr("data-phase", layout);
    for id in ["game", "tiles"] {
        dom::by_id(id).set_attr("data-phase", replay.unwrap_or(name));
    }
    let pause = dom::by_id("pause");
    pause.set_flag("disabled", matches!(phase, Phase::Ready | Phase::Over { .. }));
    pause.set_state("aria-pressed", phase == Phase::Paused);
    for id in ["slower", "faster"] {
        dom::by_id(id).set_flag("disabled", !matches!(phase, Phase::Ready | Phase::Playing));
    }
}
