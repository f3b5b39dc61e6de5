//! What the cards of a game that is ready or paused say about records and other games.

use crate::app::App;
use crate::app::context::Changes;
use crate::app::game::OwnGame;
use crate::blocks::PlayKind;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{counted, text, text_with};
use crate::page::ui::{Shown, names};

#[derive(Default)]
pub(super) struct CardNotes {
    /// Why it sets no record, how many others are saved, and how far one has been opened.
    facts: Shown<(Option<&'static str>, usize, Option<u8>)>,
}

impl CardNotes {
    pub(super) fn draw(&mut self, game: Option<&OwnGame>, app: &App, changes: &Changes) {
        let Some(game) = game.filter(|game| !game.is_running()) else { return self.facts.forget() };
        let (unranked, others) = (game.why_unranked(&app.cx), game.other_saves(&app.cx));
        if !self.facts.becomes((unranked, others, game.opening_percent())) && !changes.panels {
            return;
        }
        let ranking = game.chosen.ranking();
        let best = app.overview.best.map(|best| names::result(ranking.measure(), best));
        let variant = names::variant(ranking, &game.chosen.rules_name);
        let words = match (game.opening_percent(), unranked, variant) {
            (Some(percent), ..) => counted("saves.opening", percent),
            (_, Some(reason), _) if ranking.mode.kind() != PlayKind::Practice => text(reason),
            (_, _, Some(variant)) => text_with(
                "record.for",
                &[("variant", &variant), ("best", best.as_deref().unwrap_or("–"))],
            ),
            _ => String::new(),
        };
        for note in dom::by_id("veil").find_all(".record-note") {
            note.set_text(&words);
        }
        for link in dom::by_id("veil").find_all(".other-saves") {
            link.set_hidden(others == 0);
            link.set_text(&counted("saves.others", others as u64));
        }
    }
}
