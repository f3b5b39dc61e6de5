//! How one game replaces another, and what becomes of that one.

use super::chosen_game::ChosenGame;
use super::current_game::CurrentGame;
use super::outcome::Outcome;
use super::save::Save;
use super::save_search::{Goal, Wanted};
use super::{Phase, Play, address};
use crate::app::context::{Context, FocusTarget, Notice};
use crate::blocks::Input;
use crate::engine::GameMode;

impl Play {
    /// Offers a mode as it was last set up, or goes on with a game saved in it.
    pub(crate) fn choose_mode(&mut self, mode: GameMode, cx: &mut Context) {
        self.offer(ChosenGame::remembered(mode, &mut cx.values), cx);
        self.look_for_save(Wanted::Any, cx);
        cx.focus(FocusTarget::Board);
    }

    /// The same for the game of an earlier address, which without parameters was of this mode.
    pub(crate) fn open_address(
        &mut self,
        parameters: &[(&str, String)],
        mode: GameMode,
        cx: &mut Context,
    ) {
        let parameter = |name: &str| Some(parameters.iter().find(|it| it.0 == name)?.1.clone());
        let Some(chosen) = address::read(&parameter, cx) else { return self.choose_mode(mode, cx) };
        self.offer(chosen, cx);
        self.look_for_save(Wanted::AsChosen, cx);
    }

    pub(crate) fn write_address(&self, cx: &mut Context) {
        address::write(&self.chosen, cx);
    }

    /// Offers a new game. The one on the board stays saved.
    pub(crate) fn offer(&mut self, chosen: ChosenGame, cx: &mut Context) {
        self.leave(cx);
        self.choose(chosen, cx);
        self.put_on_board(CurrentGame::deal(&self.chosen, cx), cx);
        self.enter(Phase::Ready, cx);
    }

    /// Offers the chosen mode by the rules with this text.
    pub(super) fn choose_rules(&mut self, text: &str, cx: &mut Context) {
        if let Ok(named) = self.chosen.mode().parse_rules(text) {
            self.offer(self.chosen.with_rules(named, &mut cx.values), cx);
        }
    }

    /// Called when the replay viewer has closed.
    pub(crate) fn return_to_board(&mut self, cx: &mut Context) {
        address::write(&self.chosen, cx);
        cx.redraw_all();
        // The replay may have come in the page's address, ahead of the saved game.
        if self.phase == Phase::Ready {
            self.look_for_save(Wanted::AsChosen, cx);
        }
    }

    pub(crate) fn save_everywhere(&mut self, cx: &mut Context) {
        if let Some(save) = &mut self.game.save {
            save.write_everywhere(&self.game.session, cx);
        }
    }

    pub(super) fn begin_saving(&mut self, cx: &mut Context) {
        self.chosen.remember_mode(&mut cx.values);
        if self.game.save.is_none() && !self.chosen.is_exercise() {
            let mut save = Save::begin(&self.chosen, self.game_number, cx);
            if let Some(entry) = self.game.in_history.take() {
                save.replace(entry, &self.game.session, cx);
            }
            cx.make_own(save.key);
            self.game.save = Some(save);
            self.searches.add(self.chosen.mode(), Goal::Trim, cx);
        }
    }

    pub(super) fn restart(&mut self, cx: &mut Context) {
        if self.game.engine().blocks().is_some_and(|game| game.is_set_up()) {
            return self.return_to_set_up(cx);
        }
        self.give_up(cx);
        if self.chosen.is_for_one_game() {
            self.choose(self.chosen.for_next_game(), cx);
        }
        self.put_on_board(CurrentGame::deal(&self.chosen, cx), cx);
        self.start_clock(cx);
    }

    pub(super) fn set_up_again(&mut self, cx: &mut Context) {
        self.give_up(cx);
        let chosen = if self.chosen.has_chosen_pieces() {
            ChosenGame::remembered(self.chosen.mode(), &mut cx.values)
        } else {
            self.chosen.for_next_game()
        };
        self.offer(chosen, cx);
    }

    /// Undoes the last `give_up`.
    pub(crate) fn bring_back(&mut self, cx: &mut Context) {
        if let Some(CurrentGame { in_history: Some(entry), session, pace, .. }) =
            self.given_up.take()
        {
            self.leave(cx);
            self.give_up(cx);
            self.take_back(entry, session, pace, cx);
            self.close_offers(cx);
        }
    }

    pub(super) fn close_offers(&mut self, cx: &mut Context) {
        self.given_up = None;
        cx.notices.close(|it| matches!(it, Notice::GivenUp { .. } | Notice::SaveFoundLate));
    }

    pub(super) fn choose(&mut self, chosen: ChosenGame, cx: &mut Context) {
        self.chosen = chosen;
        self.chosen.remember_mode(&mut cx.values);
        address::write(&self.chosen, cx);
        cx.changes().panels = true;
    }

    pub(super) fn put_on_board(&mut self, game: CurrentGame, cx: &mut Context) {
        let mut old = std::mem::replace(&mut self.game, game);
        if let Some(key) = old.put_away(cx).filter(|key| !self.searches.listed.contains(key)) {
            self.searches.listed.push(key);
        }
        if old.in_history.is_some() && old.outcome.is_none() {
            self.given_up = Some(old);
        }
        self.played_until = f64::NEG_INFINITY;
        self.game_number += 1;
        cx.redraw_board();
    }

    /// By undoing, so that a redo has it all again.
    fn return_to_set_up(&mut self, cx: &mut Context) {
        self.catch_up(cx);
        while self.game.engine().blocks().is_some_and(|game| game.has_left_set_up()) {
            self.game.apply(Input::Undo);
        }
        self.keep_playing(cx);
    }

    /// Moves the game to the history with the score that it has, or forgets it if it is slight.
    fn give_up(&mut self, cx: &mut Context) {
        let Some(save) = self.game.save.take() else { return };
        self.searches.listed.retain(|&key| key != save.key);
        let (game, ranking) = (&self.game, self.chosen.ranking());
        // A first few pieces are no best, even where there is none yet.
        let may_be_best = game.is_worth_keeping() || self.chosen.best(&mut cx.values).is_some();
        let is_best =
            may_be_best && Outcome::record(game.engine(), &game.pace, &self.chosen, cx).is_new_best;
        if !is_best && !game.is_worth_keeping() {
            return save.discard(cx);
        }
        let entry = save.retire(&game.session, cx);
        cx.changes().panels = true;
        // Racers restart all the time, and on purpose.
        if !ranking.is_race() {
            self.close_offers(cx);
            self.game.in_history = Some(entry);
            let new_best = entry.result.filter(|_| is_best).map(|best| (ranking.measure(), best));
            cx.notices.show(Notice::GivenUp { new_best });
        }
    }
}
