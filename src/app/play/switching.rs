//! How one game replaces another, and how a saved one comes back.

use super::chosen_game::ChosenGame;
use super::current_game::CurrentGame;
use super::save::{self, Save, SavedGame};
use super::save_search::Goal;
use super::{Phase, Play, address};
use crate::app::context::{Context, Effect, FocusTarget};
use crate::app::storage::SaveKey;
use crate::app::storage::database::{Answer, Purpose};
use crate::engine::GameMode;

impl Play {
    /// Offers a mode as it was last set up, or goes on with the game saved in it.
    pub(crate) fn choose_mode(&mut self, mode: GameMode, cx: &mut Context) {
        self.offer(ChosenGame::remembered(mode, &mut cx.values), cx);
        self.look_for_save(false, cx);
        cx.focus(FocusTarget::Board);
    }

    /// Offers a new game. The one on the board stays saved, until another is begun in its mode.
    pub(crate) fn offer(&mut self, chosen: ChosenGame, cx: &mut Context) {
        self.leave(cx);
        self.save_before_closing(cx);
        self.choose(chosen, cx);
        self.put_on_board(CurrentGame::deal(&self.chosen, cx), cx);
        self.enter(Phase::Ready, cx);
    }

    /// Called when the replay viewer has closed.
    pub(crate) fn return_to_board(&mut self, cx: &mut Context) {
        address::write(&self.chosen, cx);
        cx.redraw_all();
        // The replay may have come in the page's address, ahead of the saved game.
        if self.phase == Phase::Ready {
            self.look_for_save(true, cx);
        }
    }

    pub(crate) fn save_before_closing(&self, cx: &mut Context) {
        if let Some(save) = &self.game.save {
            save.write_local_copy(&self.game.session, &mut cx.values);
        }
    }

    pub(crate) fn is_looking_for_save(&self) -> bool {
        self.searches.is_for_resuming()
    }

    pub(crate) fn hear_lock(&mut self, key: SaveKey, is_granted: bool, cx: &mut Context) {
        self.searches.hear_lock(key, is_granted, cx);
    }

    pub(crate) fn hear_storage(&mut self, purpose: Purpose, answer: Answer, cx: &mut Context) {
        match purpose {
            Purpose::WriteSave(key) if answer.is_err() => {
                if let Some(save) = self.game.save.as_mut().filter(|save| save.key == key) {
                    save.write_whole_next_time();
                }
            }
            Purpose::RetireSave { key, is_for_history } => {
                save::finish_retiring(key, is_for_history, answer.is_ok(), cx);
            }
            Purpose::SetSaveAside { key, has_sound_copy } if answer.is_ok() => {
                save::finish_setting_aside(key, has_sound_copy, &mut cx.values);
            }
            Purpose::ListSaves => self.searches.hear_list(answer, cx),
            _ => {}
        }
    }

    /// Resumes or retires the save that a search has read. This needs the lazy part.
    pub(crate) fn open_save(&mut self, answer: Answer, is_board_free: bool, cx: &mut Context) {
        let Some((key, goal)) = self.searches.in_hand() else { return };
        let Some(saved) = save::open(key, answer, cx) else { return self.skip_save(cx) };
        let is_over = saved.session.engine().totals().is_over;
        match goal {
            Goal::Resume { game_number, must_match } if !is_over || key.mode.is_editable() => {
                self.searches.finish(cx);
                let is_waiting = game_number == self.game_number && self.phase == Phase::Ready;
                let matches = !must_match || self.chosen.describes(saved.session.spec());
                if is_waiting && is_board_free && matches {
                    self.resume(saved, cx);
                } else {
                    cx.unlock(key);
                }
            }
            // It is being replaced, or it ended and its page closed before the history had it.
            _ => {
                saved.save.retire(&saved.session, cx);
                self.searches.try_next(cx);
            }
        }
    }

    /// Leaves the save that a search has read as it is.
    pub(crate) fn skip_save(&mut self, cx: &mut Context) {
        self.searches.skip(cx);
    }

    /// Goes on with the game saved in the chosen mode, if there is one and none has been begun by
    /// the time that it is found. With `must_match`, it has to be the very game that was chosen.
    pub(super) fn look_for_save(&mut self, must_match: bool, cx: &mut Context) {
        let goal = Goal::Resume { game_number: self.game_number, must_match };
        self.searches.add(self.chosen.mode(), goal, cx);
    }

    /// A new game replaces any saved in its mode that no tab has open.
    pub(super) fn begin_saving(&mut self, cx: &mut Context) {
        self.chosen.remember_mode(&mut cx.values);
        if self.game.save.is_none() {
            let save = Save::begin(&self.chosen, self.game_number, cx);
            self.searches.add(self.chosen.mode(), Goal::Replace { by: save.key.id }, cx);
            self.game.save = Some(save);
        }
    }

    pub(super) fn restart(&mut self, cx: &mut Context) {
        self.game.retire(cx);
        self.put_on_board(CurrentGame::deal(&self.chosen, cx), cx);
        self.start_clock(cx);
    }

    pub(super) fn set_up_again(&mut self, cx: &mut Context) {
        self.game.retire(cx);
        let chosen = if self.chosen.has_chosen_pieces() {
            ChosenGame::remembered(self.chosen.mode(), &mut cx.values)
        } else {
            self.chosen.clone()
        };
        self.offer(chosen, cx);
    }

    fn resume(&mut self, SavedGame { save, session, pace }: SavedGame, cx: &mut Context) {
        cx.values.write(&save.key.opening_mark(), "1");
        cx.emit(Effect::ConfirmShown(save.key));
        let is_over = session.engine().totals().is_over;
        self.choose(ChosenGame::new(session.spec().clone(), save.key.is_seed_chosen), cx);
        self.put_on_board(CurrentGame::new(session, pace, &self.chosen, cx), cx);
        self.game.save = Some(save);
        let phase = if is_over { Phase::Over { since: f64::NEG_INFINITY } } else { Phase::Paused };
        self.enter(phase, cx);
    }

    fn choose(&mut self, chosen: ChosenGame, cx: &mut Context) {
        self.chosen = chosen;
        self.chosen.remember_mode(&mut cx.values);
        address::write(&self.chosen, cx);
        cx.changes().panels = true;
    }

    fn put_on_board(&mut self, game: CurrentGame, cx: &mut Context) {
        std::mem::replace(&mut self.game, game).put_away(cx);
        self.played_until = f64::NEG_INFINITY;
        self.game_number += 1;
        cx.redraw_board();
    }
}
