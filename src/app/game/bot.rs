//! The bot follows the player's game from its worker, to play the second board or to give hints.

use super::OwnGame;
use crate::app::activity::{Advice, Phase};
use crate::app::context::{Context, Notice, Worker};
use crate::app::play::{BotKeys, Turn, turn_of};
use crate::blocks::{Event, PlayKind};
use crate::time::{Micros, SECOND};
use crate::worker::effort::Effort;
use crate::worker::messages::{Reply, Request, Update, piece_time};

/// How far a match may run on without its bot.
const PATIENCE: Micros = 5 * SECOND;
const BOT_LATE: Notice = Notice::Text("bot.late");

#[derive(Clone, Copy)]
enum Question {
    /// It is sent the game.
    Follow,
    Move,
    Hint,
    Steer,
}

#[derive(Default)]
pub(super) struct Bot {
    worker: Worker,
    /// Whether the worker has a copy of the game.
    is_following: bool,
    /// The one that has no answer yet: the game's time when it was asked, and the bot's turn.
    question: Option<(Micros, Turn)>,
    /// When the last one was sent, by a clock that runs on through a pause as the worker does.
    sent_stamp: f64,
    effort: Effort,
    /// For the piece in play, until it has been given.
    wants_hint: bool,
    /// Since the last question.
    has_piece_moved: bool,
    /// Since the last question.
    has_turn_changed: bool,
}

impl Bot {
    /// A hint is for one turn, and its keys for one place.
    pub(super) fn follow_piece(&mut self, events: &[Event]) {
        self.has_piece_moved |= !events.is_empty();
        if events.iter().any(Event::changes_turn) {
            (self.has_turn_changed, self.wants_hint) = (true, false);
        }
    }
}

impl OwnGame {
    pub(crate) fn is_bot_thinking(&self) -> bool {
        self.current.bot.question.is_some()
    }

    pub(super) fn ask_for_hint(&mut self, cx: &mut Context) {
        if self.chosen.mode().kind() != PlayKind::Practice || self.play.is_over() {
            return;
        } else if !self.chosen.is_known_to_bot() {
            return cx.notices.show(Notice::Text("bot.unknownRules"));
        }
        self.play.keep_playing(cx);
        self.follow(cx);
        self.current.bot.wants_hint = true;
    }

    /// Asks it whatever is due, once it has answered the last question.
    pub(super) fn keep_bot_busy(&mut self, cx: &mut Context) {
        let (bot, now, turn) = (&self.current.bot, self.engine().now(), turn_of(self.engine()));
        let is_match = self.chosen.mode().kind() == PlayKind::AgainstBot;
        let has_hint = self.current.commentary.advice.as_ref().is_some_and(Advice::is_hint);
        let question = match (self.play.phase(), bot.question) {
            // Against a bot that does not move, it would be no match.
            (Phase::Playing, Some((asked_at, _))) if is_match && now - asked_at > PATIENCE => {
                cx.notices.show(BOT_LATE);
                self.play.pause(cx);
                return self.follow(cx);
            }
            (Phase::Ready | Phase::Paused | Phase::Over { .. }, _) | (_, Some(_)) => return,
            // Its worker has the countdown to start in.
            _ if !bot.is_following && (is_match || bot.wants_hint) => Question::Follow,
            (Phase::Playing, _) if is_match && self.play.bot_keys.lacks(turn) => Question::Move,
            _ if bot.wants_hint => Question::Hint,
            _ if has_hint && bot.has_piece_moved => Question::Steer,
            _ => return,
        };
        let bot = &mut self.current.bot;
        bot.question = Some((now, turn));
        (bot.has_piece_moved, bot.has_turn_changed) = (false, false);
        cx.when_loaded(self, move |game, cx| game.ask_bot(question, cx));
    }

    pub(super) fn lose_bot(&mut self, cx: &mut Context) {
        // It is started again when it is next needed.
        self.current.bot = Bot::default();
        self.play.session.stop_feed();
        cx.notices.show(Notice::Text("bot.failed"));
        if self.chosen.mode().kind() == PlayKind::AgainstBot {
            self.play.pause(cx);
        }
    }

    fn ask_bot(&mut self, question: Question, cx: &mut Context) {
        let (bot, session) = (&mut self.current.bot, &mut self.play.session);
        let update = Update { inputs: session.take_feed(), now: session.engine().now() };
        let request = match question {
            Question::Follow => {
                Request::Follow { replay: session.replay().to_text().unwrap_or_default() }
            }
            Question::Move => Request::Move { update, share: bot.effort.share() },
            Question::Hint => Request::Hint(update),
            Question::Steer => Request::Steer(update),
        };
        bot.sent_stamp = cx.now.stamp;
        bot.worker.ask(&request, cx, Self::hear_bot);
    }

    fn hear_bot(&mut self, reply: Reply, cx: &mut Context) {
        let (bot, turn) = (&mut self.current.bot, turn_of(self.play.engine()));
        let is_same_turn = bot.question.take().is_some_and(|(_, asked_for)| asked_for == turn);
        cx.notices.close(|notice| *notice == BOT_LATE);
        match reply {
            Reply::Failed(_) => self.lose_bot(cx),
            Reply::Following => bot.is_following = true,
            Reply::Keys(keys) => {
                let speed = self.play.session.spec().bot_speed();
                bot.effort.adapt(cx.now.stamp - bot.sent_stamp, piece_time(speed));
                if bot.effort.is_held_back() {
                    cx.notices.show_once("notice.botThinksLess");
                }
                if is_same_turn {
                    self.play.bot_keys = BotKeys::new(&keys, &self.play.session);
                }
            }
            Reply::Hint(hint) if !bot.has_turn_changed => {
                bot.wants_hint = false;
                self.current.commentary.advice = hint.map(Advice::of_hint);
            }
            _ => {}
        }
        self.play.catch_up(cx);
    }
}
