//! How a game comes back: from its save, or from the history.

use super::chosen_game::{ChosenGame, Origin};
use super::current_game::CurrentGame;
use super::save::{self, Save};
use super::save_opening::{self, Progress, SaveOpening};
use super::save_search::{Goal, SaveSearches, Wanted};
use super::{Phase, Play};
use crate::app::context::{Context, LazyEffect, Notice};
use crate::app::storage::database::{Answer, Purpose};
use crate::app::storage::{SaveKey, kept_rules, waiting};
use crate::blocks::{NamedRules, PlayKind};
use crate::formats::history::{Entry, Status};
use crate::formats::pace::Pace;
use crate::session::Session;

impl Play {
    pub(crate) fn is_looking_for_save(&self) -> bool {
        self.searches.is_for_resuming()
    }

    /// How far a long save has been opened.
    pub(crate) fn opening_percent(&self) -> Option<u8> {
        self.opening.as_ref().map(|opening| opening.percent())
    }

    pub(crate) fn save_key(&self) -> Option<SaveKey> {
        self.game.save.as_ref().map(|save| save.key)
    }

    /// How many games are saved, apart from the one on the board.
    pub(crate) fn other_saves(&self) -> usize {
        self.searches.listed.iter().filter(|&&key| Some(key) != self.save_key()).count()
    }

    pub(crate) fn resume_save(&mut self, key: SaveKey, cx: &mut Context) {
        self.offer(ChosenGame::remembered(key.mode, &mut cx.values), cx);
        self.look_for_save(Wanted::Only(key), cx);
    }

    /// Goes on with a game of the history, which leaves it.
    pub(crate) fn take_back(
        &mut self,
        entry: Entry,
        session: Session,
        pace: Pace,
        cx: &mut Context,
    ) {
        self.leave(cx);
        let is_seed_chosen =
            entry.status != Status::Left && entry.ranking.mode.kind() != PlayKind::Practice;
        self.put_back(session, pace, is_seed_chosen, false, cx);
        self.game.in_history = Some(entry);
        if !self.game.engine().totals().is_over {
            self.begin_saving(cx);
        }
        self.stand_paused(cx);
    }

    pub(crate) fn hear_lock(&mut self, key: SaveKey, is_granted: bool, cx: &mut Context) {
        if let Some(loaded) = cx.lazy_part {
            loaded.run(|| self.searches.hear_lock(key, is_granted, cx));
        }
    }

    pub(crate) fn hear_storage(&mut self, purpose: Purpose, answer: Answer, cx: &mut Context) {
        match (purpose, answer.is_ok()) {
            (Purpose::WriteSave { key, outdates: Some(copy) }, true) => {
                save::drop_local_copy(key, &copy, &mut cx.values);
            }
            (Purpose::WriteSave { key, .. }, false) => {
                if let Some(save) = self.game.save.as_mut().filter(|save| save.key == key) {
                    save.make_up_for_failure(&self.game.session, &mut cx.values);
                }
            }
            (Purpose::ReleaseSave(key), _) => cx.unlock(key),
            (Purpose::FileGames(entries), true) => {
                cx.has_games_to_protect = true;
                entries.iter().for_each(|entry| waiting::remove(entry, &mut cx.values));
            }
            (Purpose::SetSaveAside { key, has_sound_copy }, true) => {
                save_opening::finish_setting_aside(key, has_sound_copy, &mut cx.values);
            }
            (Purpose::ListSaves, _) => self.searches.hear_list(answer, cx),
            _ => {}
        }
    }

    /// For when the lazy part has not come.
    pub(crate) fn stop_searching(&mut self) {
        self.searches = SaveSearches::default();
    }

    /// Begins to open the save that a search has read.
    pub(crate) fn open_save(&mut self, answer: Answer, is_board_free: bool, cx: &mut Context) {
        let Some((key, goal)) = self.searches.in_hand() else { return };
        let records = answer.ok().and_then(|mut reads| reads.pop()).unwrap_or_default();
        let must_match = matches!(goal, Goal::Resume { wanted: Wanted::AsChosen, .. });
        self.opening = SaveOpening::begin(key, records, cx)
            .filter(|opening| !must_match || self.chosen.describes(opening.spec()));
        if self.opening.is_some() {
            self.go_on_opening(is_board_free, cx)
        } else {
            self.skip_save(cx)
        }
    }

    pub(crate) fn go_on_opening(&mut self, is_board_free: bool, cx: &mut Context) {
        let Some(((key, goal), opening)) = self.searches.in_hand().zip(self.opening.take()) else {
            return;
        };
        let (is_asked_for, is_wanted) = match goal {
            Goal::Resume { game_number, wanted } => (
                wanted == Wanted::AsChosen && self.chosen.has_chosen_pieces(),
                game_number == self.game_number && is_board_free,
            ),
            Goal::Trim => (false, false),
        };
        match opening.work(cx) {
            Progress::Working(opening) if is_wanted && self.phase == Phase::Ready => {
                self.opening = Some(opening);
                cx.ask_to_continue();
            }
            Progress::Working(_) | Progress::Failed => self.skip_save(cx),
            Progress::Opened(session, _) if matches!(goal, Goal::Trim) || has_ended(&session) => {
                Save::of(key).retire(&session, cx);
                self.searches.listed.retain(|&listed| listed != key);
                self.searches.try_next(cx);
            }
            Progress::Opened(session, pace) => {
                self.searches.finish(cx);
                if is_wanted && self.phase == Phase::Ready {
                    return self.resume(key, *session, pace, is_asked_for, cx);
                } else if is_wanted {
                    cx.notices.show(Notice::SaveFoundLate);
                }
                cx.unlock(key);
            }
        }
    }

    /// Leaves the save that a search has read as it is.
    fn skip_save(&mut self, cx: &mut Context) {
        self.searches.skip(cx);
    }

    /// Goes on with a game saved in the chosen mode, unless one is begun before it is found.
    pub(super) fn look_for_save(&mut self, wanted: Wanted, cx: &mut Context) {
        let goal = Goal::Resume { game_number: self.game_number, wanted };
        self.searches.add(self.chosen.mode(), goal, cx);
    }

    fn resume(
        &mut self,
        key: SaveKey,
        session: Session,
        pace: Pace,
        is_asked_for: bool,
        cx: &mut Context,
    ) {
        cx.values.write(&key.opening_mark(), "1");
        cx.emit_lazy(LazyEffect::ConfirmShown(key));
        self.put_back(session, pace, key.is_seed_chosen, is_asked_for, cx);
        self.game.save = Some(Save::of(key));
        cx.make_own(key);
        self.stand_paused(cx);
    }

    /// `is_asked_for` says that the player has just chosen its very pieces.
    fn put_back(
        &mut self,
        session: Session,
        pace: Pace,
        is_seed_chosen: bool,
        is_asked_for: bool,
        cx: &mut Context,
    ) {
        let mut chosen = ChosenGame::new(session.spec().clone(), is_seed_chosen);
        let mut known = kept_rules::all(&mut cx.values);
        let asked = self.chosen.spec.options.rules;
        known.extend(asked.map(|rules| NamedRules::new(rules, &self.chosen.rules_name)));
        chosen.rules_name = kept_rules::name_of(chosen.spec.chosen_rules(), &known).to_owned();
        if !is_asked_for && chosen.mode().kind() != PlayKind::Practice {
            chosen.origin = Origin::Saved;
        }
        self.choose(chosen, cx);
        self.put_on_board(CurrentGame::new(session, pace, &self.chosen, cx), cx);
    }

    fn stand_paused(&mut self, cx: &mut Context) {
        let is_over = self.game.engine().totals().is_over;
        self.enter(
            if is_over { Phase::Over { since: f64::NEG_INFINITY } } else { Phase::Paused },
            cx,
        );
    }
}

/// Its page closed before the history had it. In Practice, an undo can still bring it back.
fn has_ended(session: &Session) -> bool {
    session.engine().totals().is_over && session.spec().mode.kind() != PlayKind::Practice
}
