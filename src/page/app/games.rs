//! How one game replaces another, with none of them lost.

use super::stage::Stage;
use super::{App, Phase, with};
use crate::formats::pace::Pace;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::{later, locks};
use crate::page::library::saves::{self, Resumed, Save};
use crate::page::shell::choice::Choice;
use crate::page::shell::{link, panels};

pub(super) fn deal(choice: &Choice) -> Stage {
    let session = choice.deal().unwrap_or_else(|error| unreachable!("unchecked {}", error.key()));
    Stage::new(session, Pace::default(), choice)
}

impl App {
    /// Offers a new game. The one on the page stays saved, until another is begun in its mode.
    pub(crate) fn open(&mut self, choice: Choice) {
        self.leave(self.clock.now());
        self.write_at_once();
        self.choose(choice);
        self.put_on_page(deal(&self.choice));
        self.enter(Phase::Ready);
    }

    /// Goes on with the game saved in the chosen mode, if there is one and none has been begun by
    /// the time that it is found. With `must_match`, it has to be the very game that was chosen.
    pub(crate) fn look_for_save(&mut self, must_match: bool) {
        self.searches += 1;
        let (pick, search, games_opened) = (self.choice.pick(), self.searches, self.games_opened);
        dom::by_id("app").set_flag("data-looking", true);
        locks::in_turn(async move {
            let found = saves::resume(pick).await;
            with(|app| {
                let is_waiting =
                    app.games_opened == games_opened && app.phase == Phase::Ready && !app.is_aside;
                let is_wanted =
                    |found: &Resumed| !must_match || app.choice.describes(found.session.spec());
                if let Some(found) = found.filter(|found| is_waiting && is_wanted(found)) {
                    let key = found.save.key().to_owned();
                    later::if_here(|| Save::guard(&key, || app.resume(found)));
                }
                dom::by_id("app").set_flag("data-looking", app.searches != search);
            });
        });
    }

    /// For when the page may be about to go.
    pub(crate) fn write_at_once(&self) {
        self.stage.save.iter().for_each(|save| save.write_at_once(&self.stage.session));
    }

    pub(super) fn restart(&mut self) {
        self.retire_game();
        self.put_on_page(deal(&self.choice));
        self.play();
    }

    pub(super) fn set_up_again(&mut self) {
        self.retire_game();
        let (pick, was_race) = (self.choice.pick(), self.choice.rival.is_some());
        self.open(if was_race || self.choice.has_chosen_pieces() {
            Choice::remembered(pick)
        } else {
            self.choice.clone()
        });
    }

    pub(super) fn retire_game(&mut self) {
        self.stage.save.take().into_iter().for_each(|save| save.retire(&self.stage.session));
    }

    fn resume(&mut self, Resumed { save, session, pace }: Resumed) {
        let is_over = session.engine().totals().is_over;
        self.choose(Choice::of(session.spec(), save.is_seed_chosen));
        self.put_on_page(Stage::new(session, pace, &self.choice));
        self.stage.save = Some(save);
        self.enter(if is_over { Phase::Over { since: f64::NEG_INFINITY } } else { Phase::Paused });
    }

    fn choose(&mut self, choice: Choice) {
        self.choice = choice;
        self.choice.remember_mode();
        link::show(&self.choice);
        panels::arrange(&self.choice);
    }

    fn put_on_page(&mut self, stage: Stage) {
        (self.stage, self.played_until) = (stage, f64::NEG_INFINITY);
        self.games_opened += 1;
        self.show_thinking();
    }
}
