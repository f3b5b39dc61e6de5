//! A bot that follows the player's game from its worker, to play the second board or to give hints.

use std::collections::VecDeque;

use crate::app::context::{Context, Worker};
use crate::blocks::Seat;
use crate::engine::{Engine, Input};
use crate::formats::replay::Feed;
use crate::session::Session;
use crate::time::{Micros, SECOND};
use crate::worker::messages::{Request, RequestId, Update};

/// How far a match may run on without its bot.
const PATIENCE: Micros = 5 * SECOND;

#[derive(Default)]
pub(super) struct Bot {
    /// The one that has no answer yet.
    question: Option<Question>,
    /// A hint was asked for while the bot was busy with an earlier position.
    pub(super) owes_hint: bool,
    /// Since the last question.
    has_piece_moved: bool,
    /// The turn that the last question was about.
    turn: Turn,
    keys: VecDeque<(Micros, Input)>,
}

struct Question {
    id: RequestId,
    /// On the game's clock.
    asked_at: Micros,
    /// Whether the position has moved on since.
    is_stale: bool,
}

/// The round of a duel, if it is being played, and the pieces that the bot has placed in it.
type Turn = Option<(u32, u32)>;

fn turn_of(engine: &Engine) -> Turn {
    let duel = engine.contest().filter(|duel| duel.is_in_round())?;
    Some((duel.round(), duel.game(Seat::Second).stats().pieces))
}

impl Bot {
    /// `None` if the game is too long to be a replay.
    pub(super) fn start(session: &mut Session, cx: &mut Context) -> Option<Self> {
        cx.ask(Worker::Bot, Request::Follow { replay: session.replay().to_text().ok()? });
        session.take_feed();
        Some(Self::default())
    }

    pub(super) fn stop(self, cx: &mut Context) {
        cx.stop(Worker::Bot);
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.question.is_some()
    }

    pub(super) fn is_overdue(&self, now: Micros) -> bool {
        self.question.as_ref().is_some_and(|question| now - question.asked_at > PATIENCE)
    }

    /// Notes an answer, and says whether it is still of use.
    pub(super) fn accept(&mut self, id: RequestId, engine: &Engine) -> bool {
        let answered = self.question.take_if(|question| question.id == id);
        answered.is_some_and(|question| !question.is_stale) && self.turn == turn_of(engine)
    }

    /// In a duel, asks for a move if the bot has a piece and no keys for it.
    pub(super) fn keep_playing(&mut self, session: &mut Session, cx: &mut Context) {
        let turn = turn_of(session.engine());
        if turn != self.turn {
            self.keys.clear();
        }
        if turn.is_some() && self.keys.is_empty() && !self.is_thinking() {
            self.ask(Request::Move, session, cx);
        }
    }

    /// Keys that come late keep their rhythm, and begin now.
    pub(super) fn take_keys(&mut self, keys: &Feed, session: &Session) {
        self.keys = keys.inputs(session.spec().mode).collect();
        let delay = session.engine().now().saturating_sub(self.next_due().unwrap_or(0));
        self.keys.iter_mut().for_each(|(time, _)| *time += delay);
    }

    pub(super) fn next_due(&self) -> Option<Micros> {
        self.keys.front().map(|&(time, _)| time)
    }

    /// Presses each key that is due by `time`, at its own time.
    pub(super) fn play_to(&mut self, time: Micros, session: &mut Session) {
        while let Some(due) = self.next_due().filter(|&due| due <= time) {
            session.advance_to(due);
            if let Some((_, input)) = self.keys.pop_front()
                && turn_of(session.engine()) == self.turn
            {
                session.apply(&input);
            }
        }
    }

    pub(super) fn ask_for_hint(&mut self, session: &mut Session, cx: &mut Context) {
        self.owes_hint = self.question.as_ref().is_some_and(|question| question.is_stale);
        if !self.is_thinking() {
            self.ask(Request::Hint, session, cx);
        }
    }

    /// A hint is for one turn, and its keys for one place.
    pub(super) fn follow_piece(&mut self, is_new_turn: bool, has_moved: bool) {
        self.has_piece_moved |= has_moved;
        self.owes_hint &= !is_new_turn;
        if let Some(question) = &mut self.question {
            question.is_stale |= is_new_turn;
        }
    }

    /// For while a hint is on show.
    pub(super) fn keep_hint_true(&mut self, session: &mut Session, cx: &mut Context) {
        if self.has_piece_moved && !self.is_thinking() {
            self.ask(Request::Steer, session, cx);
        }
    }

    fn ask(&mut self, request: fn(Update) -> Request, session: &mut Session, cx: &mut Context) {
        let now = session.engine().now();
        let id = cx.ask(Worker::Bot, request(Update { inputs: session.take_feed(), now }));
        self.question = Some(Question { id, asked_at: now, is_stale: false });
        (self.turn, self.has_piece_moved) = (turn_of(session.engine()), false);
    }
}
