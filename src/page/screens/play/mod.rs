//! The main board and all around it, whether a game is played there or a replay.

mod advice;
mod arrangement;
mod boards;
mod cards;
mod figures;
mod key_help;
mod panels;
mod phase;
mod rates;
mod ready;
mod report;
mod result;

use crate::app::App;
use crate::app::context::Changes;
use crate::app::play::Advice;
use crate::page::ui::Shown;
use boards::Boards;
use cards::CardNotes;
use figures::Figures;
use phase::PhaseView;

pub(super) struct PlayView {
    phase: PhaseView,
    notes: CardNotes,
    boards: Boards,
    figures: Figures,
    advice: Option<Advice>,
    /// Whether there is one, and whether the lazy part is here to draw its report.
    has_result: Shown<[bool; 2]>,
}

impl PlayView {
    pub(super) fn mount() -> Self {
        Self {
            phase: PhaseView::default(),
            notes: CardNotes::default(),
            boards: Boards::mount(),
            figures: Figures::mount(),
            advice: None,
            has_result: Shown::default(),
        }
    }

    pub(super) fn draw(&mut self, app: &App, changes: &Changes) {
        let on_board = app.on_board();
        if changes.panels {
            let spec = &on_board.chosen.spec;
            panels::draw(on_board.chosen);
            ready::draw(on_board.chosen, &app.overview);
            key_help::draw(spec, &app.cx);
            self.figures.draw_best(spec.measure(), app.overview.best);
        }
        if changes.board {
            self.boards.set_up(&on_board, &app.cx.settings);
            self.figures.set_up(&on_board.chosen.spec, &app.cx.settings);
        }
        // First, because an effect may ask for the layout, which is cheap only until that changes.
        let has_changed = self.boards.draw(&on_board, &changes.events, &app.cx);
        self.phase.draw(app);
        self.notes.draw(app, changes);
        self.figures.draw(&on_board, has_changed);
        if self.advice != on_board.commentary.advice || changes.panels {
            self.advice.clone_from(&on_board.commentary.advice);
            advice::draw(self.advice.as_ref(), on_board.chosen.mode(), &app.cx);
        }
        let has_result = [on_board.outcome.is_some(), app.cx.lazy_part.is_some()];
        if self.has_result.becomes(has_result) || changes.panels {
            result::draw(&on_board, changes.has_game_ended);
            if let Some((outcome, loaded)) = on_board.outcome.zip(app.cx.lazy_part) {
                loaded.run(|| report::draw(&on_board, outcome, app.overview.best));
            }
        }
    }
}
