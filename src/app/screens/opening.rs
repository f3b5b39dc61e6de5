//! The dialog that waits while a long replay, a backup or an exercise is opened. Closing it cancels that.

use super::backups::BackupImport;
use super::problem::Problem;
use super::route::Route;
use crate::app::context::Context;
use crate::app::storage::database::Answer;
use crate::formats::history::Entry;
use crate::formats::replay::{Opening, Replay};
use crate::formats::worker::RequestId;

pub(crate) enum Job {
    Watch(Opening),
    /// A game of the history, to go on with.
    Resume(Box<Entry>, Opening),
    Import(BackupImport),
    /// The worker has been asked for an exercise.
    Deal(RequestId),
}

/// Where a replay leads: to the viewer, or with its entry to the board.
pub(super) fn open(replay: Replay, to_resume: Option<Entry>) -> Result<Route, Problem> {
    let opening = Opening::new(replay)?;
    Ok(Route::Work(Box::new(match to_resume {
        Some(entry) => Job::Resume(Box::new(entry), opening),
        None => Job::Watch(opening),
    })))
}

impl Job {
    /// `None` where there is no telling.
    pub(crate) fn percent(&self) -> Option<u8> {
        match self {
            Self::Watch(opening) | Self::Resume(_, opening) => Some(opening.percent()),
            Self::Import(import) => Some(import.percent()),
            Self::Deal(_) => None,
        }
    }

    /// Does a slice of it. Until it is done, that leads to this dialog.
    pub(super) fn work(mut self: Box<Self>, cx: &mut Context) -> Result<Route, Problem> {
        let is_done = match &mut *self {
            Self::Watch(opening) | Self::Resume(_, opening) => opening.work()?,
            Self::Import(import) => {
                import.read(cx)?;
                return Ok(Route::Opening(self));
            }
            Self::Deal(_) => return Ok(Route::Opening(self)),
        };
        Ok(match *self {
            Self::Watch(opening) if is_done => Route::Viewer(Box::new(opening.into_timeline())),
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
