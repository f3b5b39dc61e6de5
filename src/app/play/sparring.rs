//! How the bot takes part in the player's game: on the second board, or with a hint.

use super::bot::Bot;
use super::commentary::Advice;
use super::{Phase, Play};
use crate::app::context::{Context, Notice};
use crate::blocks::PlayKind;
use crate::worker::messages::{Envelope, Reply};

const BOT_LATE: Notice = Notice::Text("bot.late");

impl Play {
    pub(crate) fn is_bot_thinking(&self) -> bool {
        self.game.bot.as_ref().is_some_and(Bot::is_thinking)
    }

    pub(crate) fn hear_bot(&mut self, Envelope { id, body }: Envelope<Reply>, cx: &mut Context) {
        let game = &mut self.game;
        let Some(bot) = &mut game.bot else { return };
        let is_of_use = bot.accept(id, game.session.engine());
        cx.notices.close(|notice| *notice == BOT_LATE);
        match body {
            Reply::Failed(_) => return self.lose_bot(cx),
            Reply::Keys(keys) if is_of_use => bot.take_keys(&keys, &game.session),
            Reply::Hint(hint) if is_of_use && self.phase == Phase::Playing => {
                game.commentary.advice = hint.map(Advice::of_hint);
            }
            _ => {}
        }
        if bot.owes_hint {
            bot.ask_for_hint(&mut game.session, cx);
        }
        self.catch_up(cx);
    }

    pub(crate) fn lose_bot(&mut self, cx: &mut Context) {
        self.dismiss_bot(cx);
        if self.chosen.mode().kind() == PlayKind::AgainstBot {
            self.pause(cx)
        } else {
            self.catch_up(cx)
        }
    }

    pub(super) fn ask_for_hint(&mut self, cx: &mut Context) {
        if self.chosen.mode().kind() != PlayKind::Practice
            || matches!(self.phase, Phase::Over { .. })
        {
            return;
        }
        if !self.chosen.is_known_to_bot() {
            return cx.notices.show(Notice::Text("bot.unknownRules"));
        }
        if !self.is_running() {
            self.start_clock(cx);
        }
        self.catch_up(cx);
        self.summon_bot(cx);
        if let Some(bot) = &mut self.game.bot {
            bot.ask_for_hint(&mut self.game.session, cx);
        }
    }

    pub(super) fn keep_hint_true(&mut self, cx: &mut Context) {
        let game = &mut self.game;
        if let Some(bot) = &mut game.bot
            && game.commentary.advice.as_ref().is_some_and(Advice::is_hint)
        {
            bot.keep_hint_true(&mut game.session, cx);
        }
    }

    /// False, with a notice, if there is no bot to be had.
    pub(super) fn summon_bot(&mut self, cx: &mut Context) -> bool {
        if self.game.bot.is_none() {
            self.game.bot = Bot::start(&mut self.game.session, cx);
        }
        if self.game.bot.is_none() {
            self.dismiss_bot(cx);
        }
        self.game.bot.is_some()
    }

    /// False if the match has to wait, because against a bot that does not move it would be none.
    pub(super) fn keep_bot_playing(&mut self, cx: &mut Context) -> bool {
        let Some(bot) = &mut self.game.bot else { return false };
        if bot.is_overdue(self.game.session.engine().now()) {
            cx.notices.show(BOT_LATE);
            return false;
        }
        bot.keep_playing(&mut self.game.session, cx);
        true
    }

    fn dismiss_bot(&mut self, cx: &mut Context) {
        if let Some(bot) = self.game.bot.take() {
            bot.stop(cx);
        }
        self.game.session.stop_feed();
        cx.notices.show(Notice::Text("bot.failed"));
    }
}
