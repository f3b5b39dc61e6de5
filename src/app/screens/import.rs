//! Opens a replay, a fumen or a backup, however it arrives: in the address, pasted, picked or dropped.

use std::rc::Rc;

use super::backups;
use super::problem::Problem;
use super::route::{self, Route};
use crate::app::context::Context;
use crate::app::play::{ChosenGame, FumenPage, Origin};
use crate::formats::replay::Replay;
use crate::formats::{backup, fumen};

#[derive(Debug)]
pub(crate) enum Message {
    Text(String),
    /// That of the page's address, which may be someone else's.
    Fragment(String),
    FileTooLarge,
    FileUnreadable,
    /// Another page of the fumen that is open in Practice, counted from 0.
    TurnPage(u32),
}

pub(super) fn update(message: Message, chosen: &ChosenGame, cx: &mut Context) -> Option<Route> {
    let opened = match message {
        Message::Fragment(text) if !text.starts_with("#replay") && !fumen::is_fumen(&text) => {
            return None;
        }
        Message::Text(text) | Message::Fragment(text) => open(&text, cx),
        Message::FileTooLarge => Err(Problem("problem.fileSize")),
        Message::FileUnreadable => Err(Problem("problem.file")),
        Message::TurnPage(index) => open_fumen(Rc::clone(&chosen.fumen()?.text), index).map(Some),
    };
    opened.unwrap_or_else(|problem| Some(Route::Refuse(problem)))
}

/// `None` for a backup, which leads somewhere only once it is stored.
fn open(text: &str, cx: &mut Context) -> Result<Option<Route>, Problem> {
    if backup::is_backup(text) {
        backups::begin_import(text, cx).map(|()| None)
    } else if fumen::is_fumen(text) {
        open_fumen(text.into(), 0).map(Some)
    } else {
        route::watch(Replay::from_text(text)?).map(Some)
    }
}

fn open_fumen(text: Rc<str>, index: u32) -> Result<Route, Problem> {
    let page = fumen::read(&text, index)?;
    let source = FumenPage { text, index: index.min(page.count - 1), count: page.count };
    Ok(route::practise(page.options(), Origin::Fumen(source)))
}
