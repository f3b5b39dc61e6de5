//! The dialog in which the bot goes over a game.

use super::problem::Problem;
use super::route::{self, Route};
use crate::app::context::{Context, Worker};
use crate::app::play::Origin;
use crate::blocks::Seat;
use crate::engine::GameMode;
use crate::formats::replay::Replay;
use crate::formats::report::Report;
use crate::formats::worker::{Envelope, Failure, NO_REQUEST, Reply, Request, RequestId};

#[derive(Debug)]
pub(crate) enum Message {
    ChooseSeat(Seat),
    /// Opens the position before the mistake with this index in Practice.
    Retry(usize),
}

pub(crate) struct Review {
    pub(crate) state: State,
    pub(crate) seat: Seat,
    /// Whether either of two people's games can be chosen.
    pub(crate) has_two_players: bool,
    pub(crate) request: RequestId,
    replay: String,
}

#[derive(Debug, PartialEq)]
pub(crate) enum State {
    Working { percent: u8 },
    Done(Report),
    Failed(Problem),
}

impl Review {
    /// A game that has just been reviewed is not gone over again.
    pub(super) fn open(
        mode: GameMode,
        replay: &Replay,
        last: Option<Self>,
        cx: &mut Context,
    ) -> Self {
        let replay = replay.to_text().unwrap_or_default();
        let new = |replay| Self {
            state: State::Working { percent: 0 },
            seat: Seat::First,
            has_two_players: mode.is_duo(),
            request: NO_REQUEST,
            replay,
        };
        last.filter(|last| last.replay == replay).unwrap_or_else(|| new(replay)).reopen(cx)
    }

    pub(super) fn reopen(mut self, cx: &mut Context) -> Self {
        if !matches!(self.state, State::Done(_)) {
            self.begin(cx);
        }
        self
    }

    /// Cancels the work, if it is still under way.
    pub(super) fn stop(&self, cx: &mut Context) {
        cx.stop(Worker::Review);
    }

    pub(super) fn update(&mut self, message: Message, cx: &mut Context) -> Option<Route> {
        match (message, &self.state) {
            (Message::ChooseSeat(seat), _) => {
                self.seat = seat;
                self.begin(cx);
                None
            }
            (Message::Retry(index), State::Done(report)) => {
                Some(route::practise(report.mistakes.get(index)?.position.clone(), Origin::Review))
            }
            (Message::Retry(_), _) => None,
        }
    }

    pub(super) fn hear(&mut self, Envelope { id, body }: Envelope<Reply>, cx: &mut Context) {
        if id != self.request && id != NO_REQUEST {
            return;
        }
        self.state = match body {
            Reply::Progress { percent } => State::Working { percent },
            Reply::Report(report) if report.ratings.is_empty() => {
                State::Failed(Problem("review.empty"))
            }
            Reply::Report(report) => State::Done(report),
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

    fn begin(&mut self, cx: &mut Context) {
        self.stop(cx);
        let request = Request::Review { replay: self.replay.clone(), seat: self.seat };
        (self.request, self.state) =
            (cx.ask(Worker::Review, request), State::Working { percent: 0 });
    }
}
