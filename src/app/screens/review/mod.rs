//! The screen on which the bot goes over a game. This file has the work, and `study` the looking.

mod study;

use super::problem::Problem;
use super::route::Route;
use super::{coach, opening};
use crate::app::context::{Context, Focus, KeyPress, Worker};
use crate::app::storage::{mistakes, progress};
use crate::blocks::Seat;
use crate::engine::GameMode;
use crate::formats::replay::{Playback, Replay};
use crate::learn::LESSONS;
use crate::learn::dealing::Source;
use crate::review::report::{Report, Severity};
use crate::time::Micros;
use crate::worker::messages::{Envelope, Failure, NO_REQUEST, Reply, Request, RequestId};
pub(crate) use study::{Shown, Study};

/// Of a game, to come back as puzzles.
const MOST_KEPT: usize = 3;

#[derive(Debug)]
pub(crate) enum Message {
    ChooseSeat(Seat),
    /// Counted from 1.
    ChooseRound(u32),
    /// By its index in the report.
    GoTo(usize),
    StepBy(isize),
    Show(Shown),
    WhatIf,
    /// These two are from the move on show.
    Retry,
    Watch,
    /// The lesson on the report's habit with this index.
    Learn(usize),
}

pub(crate) struct Review {
    pub(crate) state: State,
    pub(crate) seat: Seat,
    pub(crate) mode: GameMode,
    /// By seat, for a match in a room.
    pub(crate) names: Vec<String>,
    /// The one that the report answers.
    pub(crate) request: RequestId,
    /// The mistakes of any other are someone else's, and do not come back.
    own_seat: Option<Seat>,
    replay: String,
}

#[derive(Debug)]
pub(crate) enum State {
    Working { percent: u8 },
    Done(Box<Study>),
    Failed(Problem),
}

/// What a key does on the screen, which then claims it.
pub(super) fn message_for(key: &KeyPress, cx: &mut Context) -> Option<Message> {
    key.sideways().filter(|_| key.focus != Focus::Field).map(|by| {
        cx.claim_event();
        Message::StepBy(by as isize)
    })
}

impl Review {
    /// A game that has just been reviewed is not gone over again.
    pub(super) fn open(
        replay: &Replay,
        seat: Seat,
        is_own: bool,
        last: Option<Self>,
        cx: &mut Context,
    ) -> Self {
        let spec = Playback::new(replay).ok().map(|(spec, _)| spec);
        let mode = spec.as_ref().map_or(GameMode::DEFAULT, |spec| spec.mode);
        let players = spec.and_then(|spec| spec.options.lineup).unwrap_or_default().players;
        let replay = replay.to_text().unwrap_or_default();
        let new = |replay| Self {
            state: State::Working { percent: 0 },
            seat,
            mode,
            names: players.into_iter().map(|player| player.name).collect(),
            request: NO_REQUEST,
            own_seat: is_own.then_some(seat),
            replay,
        };
        last.filter(|last| last.replay == replay && last.seat == seat)
            .unwrap_or_else(|| new(replay))
            .reopen(cx)
    }

    pub(super) fn reopen(mut self, cx: &mut Context) -> Self {
        if self.study().is_none() {
            self.begin(cx);
        }
        self
    }

    /// To the move that the viewer has on show, if the report is there.
    pub(super) fn follow_viewer(&mut self, time: Micros, cx: &Context) {
        if let Some(study) = self.study() {
            let begun = study.report.moves.partition_point(|it| it.began <= time);
            study.go_to(begun.saturating_sub(1), cx);
        }
    }

    /// Cancels whatever work is under way.
    pub(super) fn stop(&mut self, cx: &mut Context) {
        cx.stop(Worker::Review);
        if let Some(study) = self.study() {
            study.asked = None;
        }
    }

    pub(super) fn alarm(&self) -> Option<f64> {
        if let State::Done(study) = &self.state { study.next_step_at } else { None }
    }

    pub(super) fn wake(&mut self, cx: &mut Context) {
        if let Some(study) = self.study() {
            study.wake(cx);
        }
    }

    pub(super) fn update(&mut self, message: Message, cx: &mut Context) -> Option<Route> {
        if let Message::ChooseSeat(seat) = message {
            self.seat = seat;
            self.begin(cx);
        }
        let State::Done(study) = &mut self.state else { return None };
        match message {
            Message::ChooseSeat(_) => {}
            Message::ChooseRound(round) => study.lead_with(round, cx),
            Message::GoTo(index) => study.go_to(index, cx),
            Message::StepBy(by) => study.go_to(study.index.saturating_add_signed(by), cx),
            Message::Show(shown) => study.show(shown, cx),
            Message::WhatIf => study.ask_what_if(cx),
            Message::Retry => {
                let situation = Box::new(study.judged().situation.clone());
                return Some(coach::order(Source::Mistake { situation, is_due: false }, cx));
            }
            Message::Watch => {
                let replay = Replay::from_text(&self.replay).ok()?;
                return Some(
                    opening::watch_from(replay, study.judged().began, self.seat)
                        .unwrap_or_else(Route::Refuse),
                );
            }
            Message::Learn(index) => {
                let name = study.report.habits.get(index)?.0.lesson();
                let lesson = LESSONS.iter().position(|&it| it == name)? as u8;
                return Some(coach::order(Source::Lesson { lesson, step: 0 }, cx));
            }
        }
        None
    }

    pub(super) fn hear(&mut self, Envelope { id, body }: Envelope<Reply>, cx: &mut Context) {
        if let Some(study) = self.study() {
            return study.hear(id, body, cx);
        } else if id != self.request && id != NO_REQUEST {
            return;
        }
        self.state = match body {
            Reply::Progress { percent } => State::Working { percent },
            Reply::Report(report) if report.moves.is_empty() => {
                State::Failed(Problem("review.empty"))
            }
            Reply::Report(report) => {
                self.keep_mistakes(&report, cx);
                State::Done(Box::new(Study::of(report, cx)))
            }
            Reply::Failed(Failure::UnreadableReplay) => {
                State::Failed(Problem("problem.replay.damaged"))
            }
            Reply::Failed(Failure::UnknownRules) => State::Failed(Problem("bot.unknownRules")),
            _ => State::Failed(Problem("bot.failed")),
        };
        if !matches!(self.state, State::Working { .. }) {
            self.stop(cx);
        }
    }

    fn study(&mut self) -> Option<&mut Study> {
        if let State::Done(study) = &mut self.state { Some(study) } else { None }
    }

    /// A misdrop is no puzzle: the player knew where the piece should go.
    fn keep_mistakes(&self, report: &Report, cx: &mut Context) {
        let (tomorrow, is_own) =
            (progress::day_of(cx.now.date) + 1, self.own_seat == Some(self.seat));
        let worthy = report
            .mistakes
            .iter()
            .filter(|it| is_own && !it.is_misdrop && it.severity > Severity::Slip);
        for mistake in worthy.take(MOST_KEPT) {
            mistakes::keep(&report.moves[mistake.index].situation, tomorrow, &mut cx.values);
        }
    }

    fn begin(&mut self, cx: &mut Context) {
        self.stop(cx);
        let request = Request::Review { replay: self.replay.clone(), seat: self.seat };
        (self.request, self.state) =
            (cx.ask(Worker::Review, request), State::Working { percent: 0 });
    }
}
