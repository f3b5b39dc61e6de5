//! The dialog that waits while a long replay, a backup or an exercise is opened. Closing it cancels that.

use crate::app::context::{Context, Move, Screen, Worker};
use crate::app::problem::Problem;
use crate::formats::replay::{Replay, ReplayError};
use crate::session;

type Job = Box<dyn FnOnce(&mut Opening, &mut Context)>;

#[derive(Default)]
pub(crate) struct Opening {
    /// `None` where there is no telling.
    pub(crate) percent: Option<u8>,
    pub(crate) is_backup: bool,
    pub(super) worker: Worker,
    job: Option<Job>,
}

impl Opening {
    /// The job must end by sending the player on.
    pub(super) fn new(job: impl FnOnce(&mut Self, &mut Context) + 'static) -> Self {
        Self { job: Some(Box::new(job)), ..Self::default() }
    }

    /// In place of a screen that cannot be opened.
    pub(super) fn refused(problem: Problem) -> Self {
        Self::new(move |_, cx| cx.go(Move::Refuse(problem)))
    }

    /// Plays a replay through, and then hands it on as a game that can go on.
    pub(super) fn of_replay(
        replay: Replay,
        then: impl FnOnce(session::Opening, &mut Context) + 'static,
    ) -> Self {
        Self::playing_through(|| session::Opening::new(replay), then)
    }

    pub(super) fn playing_through(
        begin: impl FnOnce() -> Result<session::Opening, ReplayError> + 'static,
        then: impl FnOnce(session::Opening, &mut Context) + 'static,
    ) -> Self {
        Self::new(|dialog, cx| {
            if let Some(opening) = cx.or_refuse(begin()) {
                dialog.work(opening, then, cx);
            }
        })
    }

    fn work(
        &mut self,
        mut opening: session::Opening,
        then: impl FnOnce(session::Opening, &mut Context) + 'static,
        cx: &mut Context,
    ) {
        match cx.or_refuse(opening.work()) {
            Some(true) => then(opening, cx),
            Some(false) => {
                self.percent = Some(opening.percent());
                cx.after_turn(|dialog: &mut Self, cx| dialog.work(opening, then, cx));
            }
            None => {}
        }
    }
}

impl Screen for Opening {
    type Message = ();

    fn enter(&mut self, cx: &mut Context) {
        if let Some(job) = self.job.take() {
            job(self, cx);
        }
    }
}
