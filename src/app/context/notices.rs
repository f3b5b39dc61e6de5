//! Messages that stay until they are dismissed, and never get in the way of play.

use crate::blocks::Measure;
use crate::engine::Totals;
use crate::formats::history::GameId;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    /// The key of a string.
    Text(&'static str),
    BadLink {
        parameter: &'static str,
        value: String,
    },
    ReplayMismatch {
        recorded: Totals,
        played: Totals,
    },
    /// It offers the game back.
    GivenUp {
        id: GameId,
        new_best: Option<(Measure, u64)>,
    },
    /// With the player's rating before it, and after.
    PuzzleLeft([u32; 2]),
    SaveFoundLate,
    BackupDue,
    /// It offers the Sprint of today.
    EarlierDaily,
    /// The key of a string. It offers the way back to the room.
    FromRoom(&'static str),
}

#[derive(Default)]
pub(crate) struct Notices {
    /// Each with a number that no other has had.
    open: Vec<(u32, Notice)>,
    count: u32,
    said_once: Vec<&'static str>,
}

impl Notices {
    pub(crate) fn open(&self) -> &[(u32, Notice)] {
        &self.open
    }

    /// Unless it is on show already.
    pub(crate) fn show(&mut self, notice: Notice) {
        if self.open.iter().all(|(_, open)| *open != notice) {
            self.count += 1;
            self.open.push((self.count, notice));
        }
    }

    /// Unless it has been shown since the page opened.
    pub(crate) fn show_once(&mut self, key: &'static str) {
        if !self.said_once.contains(&key) {
            self.said_once.push(key);
            self.show(Notice::Text(key));
        }
    }

    pub(crate) fn close(&mut self, is_over: fn(&Notice) -> bool) {
        self.open.retain(|(_, notice)| !is_over(notice));
    }

    pub(crate) fn withdraw_offer_of(&mut self, game: GameId) {
        self.open.retain(|(_, it)| !matches!(*it, Notice::GivenUp { id, .. } if id == game));
    }

    pub(crate) fn dismiss(&mut self, number: u32) {
        self.open.retain(|&(open, _)| open != number);
    }
}
