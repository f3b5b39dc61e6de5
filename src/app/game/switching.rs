//! How one game replaces another, and what becomes of that one.

use super::outcome::Outcome;
use super::save::Save;
use super::save_search::Wanted;
use super::{Beginning, CurrentGame, OwnGame, close_offers};
use crate::app::activity::{ChosenGame, Origin};
use crate::app::context::{Context, Notice};
use crate::app::storage::{SaveKey, kept_rules, records};
use crate::blocks::{Game, Input, NamedRules, PlayKind};
use crate::formats::history::{Entry, GameId, Status};
use crate::formats::pace::Pace;
use crate::session::Session;
use crate::time::{Micros, SECOND};

/// A shorter solo game that is given up is forgotten.
const WORTH_KEEPING: Micros = 60 * SECOND;

pub(super) fn deal(chosen: &ChosenGame, cx: &mut Context) -> Session {
    let mut spec = chosen.spec.clone();
    if !chosen.is_seed_chosen {
        spec.options.seed = (cx.random)();
    }
    Session::new(spec).unwrap_or_else(|error| unreachable!("{} was chosen unchecked", error.key()))
}

impl OwnGame {
    /// Goes on with a game of the history, which leaves it.
    pub(crate) fn take_back(entry: Entry, session: Session, pace: Pace, cx: &mut Context) {
        let mut game =
            Self::new(ChosenGame::new(session.spec().clone(), true), Beginning::TakeBack, cx);
        let is_seed_chosen =
            entry.status != Status::Left && entry.ranking.mode.kind() != PlayKind::Practice;
        game.put_back(session, pace, is_seed_chosen, false, cx);
        game.current.in_history = Some(entry.id);
        cx.show(game);
    }

    pub(super) fn go_on_from_history(&mut self, cx: &mut Context) {
        close_offers(cx);
        if !self.engine().totals().is_over {
            self.begin_saving(cx);
        }
        self.play.stand_still(cx);
    }

    /// Its save is left for any screen or tab to resume, and is looked for again on a return.
    pub(super) fn step_aside(&mut self, cx: &mut Context) {
        self.play.interrupt(cx);
        self.follow(cx);
        let wanted = self.current.is_looking_for_save.then_some(Wanted::AsChosen);
        if let Some(wanted) = self.put_away(cx).map(Wanted::Only).or(wanted) {
            self.put_on_board(deal(&self.chosen, cx), cx);
            self.beginning = Beginning::LookFor(wanted);
        }
    }

    /// Offers a new game. The one on the board stays saved.
    pub(super) fn switch_to(&mut self, chosen: ChosenGame, cx: &mut Context) {
        self.play.interrupt(cx);
        self.follow(cx);
        self.choose(chosen, cx);
        self.put_on_board(deal(&self.chosen, cx), cx);
    }

    pub(super) fn begin_saving(&mut self, cx: &mut Context) {
        if self.current.save.is_none() {
            self.chosen.remember_mode(&mut cx.values);
            let earlier = self.current.in_history.take();
            self.save_anew(earlier, cx);
        }
    }

    /// `earlier` is the id that it has been stored under, if any.
    pub(super) fn save_anew(&mut self, earlier: Option<GameId>, cx: &mut Context) {
        let mut save = Save::begin(&self.chosen, earlier, cx);
        if earlier.is_some() {
            save.write_everywhere(&self.play.session, cx);
        }
        save.key().make_own(&mut cx.tab_values);
        self.current.save = Some(save);
        // Its place names its save.
        cx.changes().panels |= self.chosen.mode().kind() == PlayKind::Practice;
        self.look_for_save(Wanted::Surplus, cx);
    }

    /// For a game that another tab has taken over.
    pub(super) fn yield_to_other_tab(&mut self, cx: &mut Context) {
        if !self.is_running() && self.save_key().is_some_and(|key| cx.has_been_seized(key)) {
            cx.notices.show(Notice::Text("saves.inOtherTab"));
            self.switch_to(self.chosen.for_next_game(), cx);
        }
    }

    /// For a game that has been deleted in the history.
    pub(super) fn forget(&mut self, cx: &mut Context) {
        if let Some(save) = self.current.save.take() {
            save.discard(cx);
        }
        self.switch_to(self.chosen.for_next_game(), cx);
    }

    pub(super) fn restart(&mut self, cx: &mut Context) {
        if self.engine().blocks().is_some_and(Game::is_set_up) {
            return self.return_to_set_up(cx);
        }
        self.give_up(cx);
        if self.chosen.is_for_one_game() {
            self.choose(self.chosen.for_next_game(), cx);
        }
        self.put_on_board(deal(&self.chosen, cx), cx);
        self.play.start_clock(cx);
    }

    pub(super) fn set_up_again(&mut self, cx: &mut Context) {
        self.play.interrupt(cx);
        self.follow(cx);
        self.give_up(cx);
        let chosen = if self.chosen.has_chosen_pieces() {
            ChosenGame::remembered(self.chosen.mode(), &mut cx.values)
        } else {
            self.chosen.for_next_game()
        };
        self.switch_to(chosen, cx);
    }

    /// `is_asked_for` says that the player has just chosen its very pieces.
    pub(super) fn put_back(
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
        if self.chosen.is_start_of(&chosen.spec) {
            // It was shelved from here, and is still that race or that fumen's page.
            chosen.origin = self.chosen.origin.clone();
        } else if !is_asked_for && chosen.mode().kind() != PlayKind::Practice {
            chosen.origin = Origin::Saved;
        }
        self.choose(chosen, cx);
        self.put_on_board(session, cx);
        self.current.pace = pace;
    }

    /// What was asked for the game before, a search or a move of the bot, is cancelled.
    fn put_on_board(&mut self, session: Session, cx: &mut Context) {
        self.put_away(cx);
        cx.requests.cancel();
        self.current = CurrentGame::new(&self.chosen, &session, cx);
        self.play.replace(session, cx);
    }

    /// Stops its bot, and lets go of its save. Gives that one's key, if it stays.
    fn put_away(&mut self, cx: &mut Context) -> Option<SaveKey> {
        self.current.bot = Default::default();
        let save = self.current.save.take()?;
        if self.is_blank() {
            save.discard(cx);
            return None;
        }
        let key = save.key();
        save.shelve(&self.play.session, cx);
        Some(key)
    }

    fn choose(&mut self, chosen: ChosenGame, cx: &mut Context) {
        self.chosen = chosen;
        self.chosen.remember_mode(&mut cx.values);
        cx.changes().panels = true;
    }

    /// By undoing, so that a redo has it all again.
    fn return_to_set_up(&mut self, cx: &mut Context) {
        self.play.catch_up(cx);
        while self.engine().blocks().is_some_and(Game::has_left_set_up) {
            self.play.apply(Input::Undo);
        }
        self.play.keep_playing(cx);
    }

    /// Moves the game to the history with the score that it has, or forgets it if it is slight.
    fn give_up(&mut self, cx: &mut Context) {
        let Some(save) = self.current.save.take() else { return };
        let (ranking, is_worth_keeping) = (self.chosen.ranking(), self.is_worth_keeping());
        // A first few pieces are no best, even where there is none yet.
        let is_best = (is_worth_keeping || records::best(ranking, &mut cx.values).is_some())
            && Outcome::record(self.engine(), &self.current.pace, &self.chosen, cx).is_new_best;
        if !is_best && !is_worth_keeping {
            return save.discard(cx);
        }
        let entry = save.retire(&self.play.session, cx);
        cx.changes().panels = true;
        // Racers restart all the time, and on purpose.
        if !ranking.is_race() {
            close_offers(cx);
            let new_best =
                if is_best { entry.result.map(|best| (ranking.measure(), best)) } else { None };
            cx.notices.show(Notice::GivenUp { id: entry.id, new_best });
        }
    }

    fn is_worth_keeping(&self) -> bool {
        let engine = self.engine();
        let is_set_up = engine.blocks().is_some_and(Game::is_set_up);
        !self.is_blank()
            && (engine.now() > WORTH_KEEPING || engine.contest().is_some() || is_set_up)
    }

    /// Whether nothing has been placed or set up in it.
    fn is_blank(&self) -> bool {
        let has_steps = |game: &Game| game.can_undo() || game.can_redo();
        self.engine().totals().pieces == 0 && !self.engine().blocks().is_some_and(has_steps)
    }
}
