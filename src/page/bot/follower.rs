//! A bot that follows the game on the page, to play its second board or to give hints.

use std::collections::VecDeque;

use super::worker::BotWorker;
use crate::blocks::{Action, Kind, Point, Seat, centred_at};
use crate::engine::{Engine, Input};
use crate::formats::replay::{Session, feed};
use crate::page::draw::advice::{Advice, Step};
use crate::time::{Micros, SECOND};

/// How far a match may run on without its bot.
const PATIENCE: Micros = 5 * SECOND;

pub(crate) struct Follower {
    worker: BotWorker,
    /// When, on the game's clock, the question that has no answer yet was asked.
    asked_at: Option<Micros>,
    /// A hint was asked for while the bot was busy with an earlier position.
    pub(crate) owes_hint: bool,
    /// Whether the position has moved on since the last question.
    is_stale: bool,
    /// The turn that the last question was about.
    turn: Turn,
    keys: VecDeque<(Micros, Input)>,
}

/// The round of a duel, if it is being played, and the pieces that the bot has placed in it.
type Turn = Option<(u32, u32)>;

fn turn_of(engine: &Engine) -> Turn {
    let duel = engine.duel().filter(|duel| duel.is_in_round())?;
    Some((duel.round(), duel.game(Seat::Second).stats().pieces))
}

impl Follower {
    /// `None` if the browser will not start a worker.
    pub(crate) fn start(session: &mut Session, hear: fn(Option<String>)) -> Option<Self> {
        let worker = BotWorker::start(hear)?;
        session.take_feed();
        worker.ask(&format!("follow {}", session.replay().to_text().ok()?));
        Some(Self {
            worker,
            asked_at: None,
            owes_hint: false,
            is_stale: false,
            turn: None,
            keys: VecDeque::new(),
        })
    }

    fn ask(&mut self, question: &str, session: &mut Session) {
        self.worker.ask(&format!("{question} {} {}", session.engine().now(), session.take_feed()));
        (self.asked_at, self.is_stale) = (Some(session.engine().now()), false);
        self.turn = turn_of(session.engine());
    }

    /// Notes an answer, and says whether it is still of use.
    fn accept(&mut self, engine: &Engine) -> bool {
        self.asked_at = None;
        !self.is_stale && self.turn == turn_of(engine)
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.asked_at.is_some()
    }

    pub(crate) fn is_overdue(&self, now: Micros) -> bool {
        self.asked_at.is_some_and(|time| now - time > PATIENCE)
    }

    /// In a duel, asks for a move if the bot has a piece and no keys for it.
    pub(crate) fn keep_playing(&mut self, session: &mut Session) {
        let turn = turn_of(session.engine());
        if turn != self.turn {
            self.keys.clear();
        }
        if turn.is_some() && self.keys.is_empty() && !self.is_thinking() {
            self.ask("move", session);
        }
    }

    /// Keys that come late keep their rhythm, and begin now.
    pub(crate) fn take_move(&mut self, answer: &str, session: &Session) {
        if self.accept(session.engine()) {
            self.keys = feed::read(session.spec().mode, answer).collect();
            let delay = session.engine().now().saturating_sub(self.next_due().unwrap_or(0));
            self.keys.iter_mut().for_each(|(time, _)| *time += delay);
        }
    }

    pub(crate) fn next_due(&self) -> Option<Micros> {
        self.keys.front().map(|&(time, _)| time)
    }

    /// Presses each key that is due by `time`, at its own time.
    pub(crate) fn play_to(&mut self, time: Micros, session: &mut Session) {
        while let Some(due) = self.next_due().filter(|&due| due <= time) {
            session.advance_to(due);
            let key = self.keys.pop_front().filter(|_| turn_of(session.engine()) == self.turn);
            key.into_iter().for_each(|(_, input)| session.apply(&input));
        }
    }

    pub(crate) fn ask_for_hint(&mut self, session: &mut Session) {
        self.owes_hint = self.is_thinking() && self.is_stale;
        if !self.is_thinking() {
            self.ask("hint", session);
        }
    }

    pub(crate) fn drop_hint(&mut self) {
        (self.is_stale, self.owes_hint) = (true, false);
    }

    pub(crate) fn take_hint(&mut self, answer: &str, engine: &Engine) -> Option<Advice> {
        self.accept(engine).then_some(())?;
        let mut words = answer.split(' ');
        let kind = Kind::from_letter(words.next()?.chars().next()?)?;
        let mut number = || words.next()?.parse::<u8>().ok();
        let target = centred_at(kind, number()?, Point { x: number()? as i8, y: number()? as i8 });
        let step = |word: &str| {
            let held = word.strip_suffix('+');
            Some(Step { action: Action::named(held.unwrap_or(word))?, is_held: held.is_some() })
        };
        Some(Advice { title: "hint.title", target, steps: words.filter_map(step).collect() })
    }
}
