//! What happens when a game ends: its record, its place in the history, and what it tells of the player.

use super::{Outcome, OwnGame};
use crate::app::activity::ChosenGame;
use crate::app::context::Context;
use crate::app::gentle::{self, GentleWay};
use crate::app::sound::Cue;
use crate::app::storage::{Values, usual};

impl OwnGame {
    pub(super) fn finish(&mut self, cx: &mut Context) {
        let game = &mut self.current;
        let outcome = Outcome::record(self.play.engine(), &game.pace, &self.chosen, cx);
        game.outcome = Some(outcome);
        cx.changes().panels = true;
        cx.changes().has_game_ended = true;
        if let Some(save) = game.save.take() {
            game.in_history = Some(save.retire(&self.play.session, cx).id);
        }
        cx.lazily(|cx| self.note_progress(cx));
        if self.outcome().is_some_and(|it| it.is_worth_celebrating) {
            cx.play_last_cue(Cue::NewBest);
        }
    }

    pub(super) fn note_progress(&mut self, cx: &mut Context) {
        self.keep_daily_time(cx);
        let (way, values) = (GentleWay::read(&mut cx.values), &mut cx.values);
        note_as_usual(&self.chosen, &way, values);
        self.current.attempt = gentle::note_result(&way, &self.chosen, self.engine(), values);
        let is_won = gentle::is_won(self.engine());
        // The gentle way's games are about their goals, and not about their scores.
        if let Some(outcome) = &mut self.current.outcome
            && (way.is_slow_game(&self.chosen) || self.current.attempt.is_some())
        {
            (outcome.is_worth_celebrating, outcome.is_new_best) = (is_won, false);
            outcome.old_best = None;
        }
    }
}

/// The gentle way's games are no choice of the player's.
pub(super) fn note_as_usual(chosen: &ChosenGame, way: &GentleWay, values: &mut Values) {
    if !way.is_slow_game(chosen) {
        usual::note_game(chosen.mode(), values);
    }
}
