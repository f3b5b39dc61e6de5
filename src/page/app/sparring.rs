//! How the bot takes part in the player's game: on the second board, or with a hint.

use super::{App, Phase, with};
use crate::page::bot::follower::Follower;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::draw::view::View;
use crate::page::ui::{notice, strings};

impl App {
    pub(super) fn ask_for_hint(&mut self, stamp: f64) {
        if !self.choice.pick().is_editable() || matches!(self.phase, Phase::Over { .. }) {
            return;
        }
        if !self.is_running() {
            self.play();
        }
        self.catch_up(stamp);
        if self.summon_bot() {
            self.stage.bot.iter_mut().for_each(|bot| bot.ask_for_hint(&mut self.stage.session));
            self.show_thinking();
        }
    }

    /// False, with a notice, if there is no bot to be had.
    pub(super) fn summon_bot(&mut self) -> bool {
        if self.stage.bot.is_none() {
            let hear = |answer| with(|app| app.hear_bot(answer));
            self.stage.bot = Follower::start(&mut self.stage.session, hear);
        }
        if self.stage.bot.is_none() {
            self.dismiss_bot();
        }
        self.stage.bot.is_some()
    }

    /// False if the match has to wait, because against a bot that does not move it would be none.
    pub(super) fn keep_bot_playing(&mut self) -> bool {
        let Some(bot) = self.stage.bot.as_mut() else { return false };
        if bot.is_overdue(self.stage.session.engine().now()) {
            notice::show_once("bot.late");
            return false;
        } else if !bot.is_thinking() {
            bot.keep_playing(&mut self.stage.session);
            self.show_thinking();
        }
        true
    }

    pub(super) fn show_thinking(&self) {
        let is_thinking = self.stage.bot.as_ref().is_some_and(Follower::is_thinking);
        dom::by_id("hint").set_state("aria-busy", is_thinking);
    }

    fn hear_bot(&mut self, answer: Option<String>) {
        let now = self.now();
        let Some(answer) = answer else {
            self.dismiss_bot();
            return if self.choice.pick().has_bot() { self.pause(now) } else { self.catch_up(now) };
        };
        let stage = &mut self.stage;
        let Some(bot) = stage.bot.as_mut() else { return };
        if self.choice.pick().has_bot() {
            bot.take_move(&answer, &stage.session);
        } else if let Some(hint) = bot.take_hint(&answer, stage.session.engine())
            && let View::Blocks(view) = &mut stage.view
            && self.phase == Phase::Playing
        {
            view.advise(Some(hint));
        }
        if bot.owes_hint {
            bot.ask_for_hint(&mut stage.session);
        }
        self.show_thinking();
        self.catch_up(now);
    }

    fn dismiss_bot(&mut self) {
        self.stage.bot = None;
        self.stage.session.stop_feed();
        self.show_thinking();
        notice::show(&strings::text("bot.failed"));
    }
}
