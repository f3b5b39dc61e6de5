//! Opens any file or text that the page knows: from the address, pasted, picked or dropped.

use super::backups::BackupImport;
use super::coach;
use super::opening::{self, Job};
use super::problem::Problem;
use super::route::Route;
use crate::app::context::Context;
use crate::blocks::Seat;
use crate::foreign;
use crate::formats::backup;
use crate::formats::exercise::{self, Exercise};
use crate::formats::fumen::{self, Fumen};
use crate::formats::replay::Replay;
use crate::learn::dealing::Source;

#[derive(Debug)]
pub(crate) enum Message {
    Text(String),
    /// That of the page's address, which may be someone else's.
    Fragment(String),
    FileTooLarge,
    FileUnreadable,
}

pub(super) fn update(message: Message, cx: &mut Context) -> Option<Route> {
    let opened = match message {
        Message::Fragment(text) if !is_ours(&text) => return None,
        Message::Text(text) | Message::Fragment(text) => open(text, cx),
        Message::FileTooLarge => Err(Problem("problem.fileSize")),
        Message::FileUnreadable => Err(Problem("problem.file")),
    };
    Some(opened.unwrap_or_else(Route::Refuse))
}

fn is_ours(fragment: &str) -> bool {
    fragment.starts_with("#replay") || exercise::is_exercise(fragment) || fumen::is_fumen(fragment)
}

fn open(text: String, cx: &mut Context) -> Result<Route, Problem> {
    if backup::is_backup(&text) {
        Ok(Route::Work(Box::new(Job::Import(BackupImport::open(text)?))))
    } else if foreign::is_json(&text) {
        Ok(Route::Bring(text))
    } else if exercise::is_exercise(&text) {
        Ok(coach::order(Source::Given(Box::new(Exercise::from_link(&text)?)), cx))
    } else if fumen::is_fumen(&text) {
        Ok(Route::PastedFumen(Fumen::read(&text)?))
    } else {
        opening::watch(Replay::from_text(&text)?, Seat::First)
    }
}
