//! The dialog that waits while a long replay, a backup or an exercise is opened. Closing it cancels that.

use super::backups::BackupImport;
use super::problem::Problem;
use super::route::Route;
use crate::app::context::Context;
use crate::app::storage::database::Answer;
use crate::blocks::Seat;
use crate::formats::history::Entry;
use crate::formats::replay::Replay;
use crate::session::Opening;
use crate::time::Micros;
use crate::worker::messages::RequestId;

pub(crate) enum Job {
    /// From this time on, with this seat's board as the main one.
    Watch(Opening, Micros, Seat),
    /// A game of the history, to go on with.
    Resume(Box<Entry>, Opening),
    Import(BackupImport),
    /// The worker has been asked for an exercise.
    Deal(RequestId),
}

pub(super) fn watch(replay: Replay, seat: Seat) -> Result<Route, Problem> {
    watch_from(replay, 0, seat)
}

pub(super) fn watch_from(replay: Replay, time: Micros, seat: Seat) -> Result<Route, Problem> {
    Ok(Route::Work(Box::new(Job::Watch(Opening::new(replay)?, time, seat))))
}

pub(super) fn resume(replay: Replay, entry: Entry) -> Result<Route, Problem> {
    Ok(Route::Work(Box::new(Job::Resume(Box::new(entry), Opening::new(replay)?))))
}

impl Job {
    /// `None` where there is no telling.
    pub(crate) fn percent(&self) -> Option<u8> {
        match self {
            Self::Watch(opening, ..) | Self::Resume(_, opening) => Some(opening.percent()),
            Self::Import(import) => Some(import.percent()),
            Self::Deal(_) => None,
        }
    }

    /// Does a slice of it. Until it is done, that leads to this dialog.
    pub(super) fn work(mut self: Box<Self>, cx: &mut Context) -> Result<Route, Problem> {
        let is_done = match &mut *self {
            Self::Watch(opening, ..) | Self::Resume(_, opening) => opening.work()?,
            Self::Import(import) => {
                import.read(cx)?;
                return Ok(Route::Opening(self));
            }
            Self::Deal(_) => return Ok(Route::Opening(self)),
        };
        Ok(match *self {
            Self::Watch(opening, time, seat) if is_done => {
                Route::Viewer(Box::new(opening.into_timeline()), time, seat)
            }
            Self::Resume(entry, opening) if is_done => {
                Route::TakeBack(*entry, Box::new(opening.into_session()?))
            }
            job => {
                cx.ask_to_continue();
                Route::Opening(Box::new(job))
            }
        })
    }

    pub(super) fn hear_storage(
        &mut self,
        request: u32,
        answer: Answer,
        cx: &mut Context,
    ) -> Option<Route> {
        let Self::Import(import) = self else { return None };
        import.hear_storage(request, answer, cx)
    }
}
