//! Opens a replay, a fumen or a backup, however it arrives: in the address, pasted, picked or dropped.

use super::backups::BackupImport;
use super::opening::{self, Job};
use super::problem::Problem;
use super::route::Route;
use crate::formats::backup;
use crate::formats::fumen::{self, Fumen};
use crate::formats::replay::Replay;

#[derive(Debug)]
pub(crate) enum Message {
    Text(String),
    /// That of the page's address, which may be someone else's.
    Fragment(String),
    FileTooLarge,
    FileUnreadable,
}

pub(super) fn update(message: Message) -> Option<Route> {
    let opened = match message {
        Message::Fragment(text) if !text.starts_with("#replay") && !fumen::is_fumen(&text) => {
            return None;
        }
        Message::Text(text) | Message::Fragment(text) => open(text),
        Message::FileTooLarge => Err(Problem("problem.fileSize")),
        Message::FileUnreadable => Err(Problem("problem.file")),
    };
    Some(opened.unwrap_or_else(Route::Refuse))
}

fn open(text: String) -> Result<Route, Problem> {
    if backup::is_backup(&text) {
        Ok(Route::Work(Box::new(Job::Import(BackupImport::open(text)?))))
    } else if fumen::is_fumen(&text) {
        Ok(Route::PastedFumen(Fumen::read(&text)?))
    } else {
        opening::open(Replay::from_text(&text)?, None)
    }
}
