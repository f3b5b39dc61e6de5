//! The page on which the bot goes over a game. This file has the work, and `study` the looking.

mod game;
mod study;

use super::{coach, recordings, viewer};
use crate::app::activity::{ActivityKind, Recording};
use crate::app::context::{Context, Event, Notice, Opened, Screen, Worker};
use crate::app::place::Place;
use crate::app::problem::Problem;
use crate::app::storage::{mistakes, progress, rivals};
use crate::blocks::{Contest, Game, Seat};
use crate::learn::LESSONS;
use crate::learn::dealing::Source;
use crate::review::report::{Mistake, Report, Severity};
use crate::time::Micros;
use crate::worker::messages::{Failure, Reply, Request};

pub(crate) use game::ReviewedGame;
pub(crate) use study::{Shown, Study};

/// The place of the frame's tab.
const LATEST: &str = "review=latest";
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
    /// The move on show.
    Retry,
    /// From the move on show.
    Watch,
    /// The lesson on the report's habit with this index.
    Learn(usize),
}

pub(crate) struct Review {
    pub(crate) state: State,
    /// `None` while the latest is looked for, and if there is none.
    pub(crate) game: Option<ReviewedGame>,
    /// What the viewer had on show, to open at if the report is there at once.
    watched: Option<Micros>,
    worker: Worker,
}

#[derive(Debug)]
pub(crate) enum State {
    LookingForGame,
    /// The history has none that the bot can go over.
    NoGame,
    Working {
        percent: u8,
    },
    Done(Box<Study>),
    Failed(Problem),
}

impl Review {
    pub(super) fn new(recording: Recording) -> Self {
        Self {
            state: State::Working { percent: 0 },
            game: Some(ReviewedGame::new(recording)),
            ..Self::of_latest()
        }
    }

    fn of_latest() -> Self {
        Self { state: State::LookingForGame, game: None, watched: None, worker: Worker::default() }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.worker.is_busy()
    }

    /// A game that has just been reviewed is not gone over again.
    fn begin(&mut self, cx: &mut Context) {
        let Some(game) = &mut self.game else { return Self::look_for_latest(cx) };
        game.rival = game.recording.id.and_then(|id| rivals::name(id, &mut cx.values));
        let (replay, seat) =
            (game.recording.replay.to_text().unwrap_or_default(), game.recording.seat);
        self.worker.cancel();
        if let Some((_, _, report)) =
            cx.last_report.as_ref().filter(|it| it.0 == replay && it.1 == seat)
        {
            let mut study = Study::of(report.clone(), cx);
            if let Some(time) = self.watched {
                let begun = report.moves.partition_point(|it| it.began <= time);
                study.go_to(begun.saturating_sub(1), cx);
            }
            return self.state = State::Done(Box::new(study));
        }
        self.state = State::Working { percent: 0 };
        let request = Request::Review { replay: replay.clone(), seat };
        self.worker.ask(&request, cx, move |review: &mut Self, reply, cx| {
            review.hear_worker(reply, &replay, seat, cx)
        });
    }

    fn hear_worker(&mut self, reply: Reply, replay: &str, seat: Seat, cx: &mut Context) {
        let failed = |key| State::Failed(Problem(key));
        self.state = match reply {
            Reply::Progress { percent } => return self.state = State::Working { percent },
            Reply::Report(report) if report.moves.is_empty() => failed("review.empty"),
            Reply::Report(report) => {
                if self.game.as_ref().is_some_and(ReviewedGame::is_own) {
                    keep_mistakes(&report, cx);
                }
                cx.last_report = Some((replay.to_owned(), seat, report.clone()));
                State::Done(Box::new(Study::of(report, cx)))
            }
            Reply::Failed(Failure::UnreadableReplay) => failed("problem.replay.damaged"),
            Reply::Failed(Failure::UnknownRules) => failed("bot.unknownRules"),
            _ => failed("bot.failed"),
        };
        // Its search has grown its memory, which only stopping it gives back.
        self.worker = Worker::default();
    }

    fn hear_alternatives(&mut self, reply: Reply, cx: &mut Context) {
        if let (State::Done(study), Reply::Alternatives(alternatives)) = (&mut self.state, reply) {
            study.alternatives = alternatives;
            study.show(Shown::Alternative(0), cx);
        } else {
            cx.notices.show(Notice::Text("bot.failed"));
        }
    }
}

impl Screen for Review {
    type Message = Message;

    fn open(place: &Place, board: Option<&dyn Screen>, cx: &mut Context) -> Opened {
        let has_no_game =
            place.as_text() == "review" && board.and_then(Screen::recording).is_none();
        if place.as_text() == LATEST || has_no_game {
            return Some(Box::new(Self::of_latest()));
        }
        let viewer = board.and_then(Screen::on_board).filter(|it| it.kind == ActivityKind::Replay);
        let watched =
            viewer.and_then(|it| it.contest.map(Contest::now).or(it.game().map(Game::now)));
        recordings::open(place, board, cx, move |recording| Self {
            watched,
            ..Self::new(recording)
        })
    }

    fn place(&self, _: &Context) -> Option<Place> {
        let place_of = |game: &ReviewedGame| recordings::place_of("review", &game.recording);
        Some(self.game.as_ref().map_or(LATEST.into(), place_of))
    }

    fn update(&mut self, message: Message, cx: &mut Context) {
        let Some(game) = &mut self.game else { return };
        if let Message::ChooseSeat(seat) = message {
            game.recording.seat = seat;
            return self.begin(cx);
        }
        let State::Done(study) = &mut self.state else { return };
        let (index, situation) = (study.index, Box::new(study.judged().situation.clone()));
        match message {
            Message::ChooseSeat(_) => {}
            Message::ChooseRound(round) => study.lead_with(round, cx),
            Message::GoTo(index) => study.go_to(index, cx),
            Message::StepBy(by) => study.go_to(study.index.saturating_add_signed(by), cx),
            Message::Show(shown) => study.show(shown, cx),
            Message::WhatIf => {
                self.worker.ask(&Request::WhatIf(situation), cx, Self::hear_alternatives)
            }
            Message::Retry => cx.show(coach::order(Source::Mistake { situation, is_due: false })),
            Message::Watch => {
                let time = study.judged().began;
                return cx.show(viewer::watch(
                    Recording { is_own: game.is_own(), ..game.recording.clone() },
                    time,
                ));
            }
            Message::Learn(habit) => {
                let name = study.report.habits.get(habit).map(|(habit, _)| habit.lesson());
                if let Some(lesson) = LESSONS.iter().position(|&it| Some(it) == name) {
                    cx.open(Place::new("lesson", lesson + 1));
                }
            }
        }
        if study.index != index {
            self.worker.cancel();
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        if !matches!(self.state, State::Done(_)) {
            self.begin(cx);
        }
    }

    fn leave(&mut self, _: &mut Context) -> bool {
        self.worker = Worker::default();
        true
    }

    fn hear(&mut self, event: &Event, cx: &mut Context) {
        if let (Some(by), State::Done(_)) = (event.sideways(), &self.state) {
            cx.claim_event();
            cx.changes().screens = true;
            self.update(Message::StepBy(by as isize), cx);
        } else if let (Event::Timer, State::Done(study)) = (event, &mut self.state) {
            study.wake(cx);
        }
    }

    fn alarm(&self) -> Option<f64> {
        if let State::Done(study) = &self.state { study.next_step_at } else { None }
    }
}

/// A misdrop is no puzzle: the player knew where the piece should go.
fn keep_mistakes(report: &Report, cx: &mut Context) {
    let tomorrow = progress::day_of(cx.now.date) + 1;
    let is_worthy = |it: &&Mistake| !it.is_misdrop && it.severity > Severity::Slip;
    for mistake in report.mistakes.iter().filter(is_worthy).take(MOST_KEPT) {
        mistakes::keep(&report.moves[mistake.index].situation, tomorrow, &mut cx.values);
    }
}
