//! Messages that stay until they are dismissed, and never get in the way of play.

use crate::engine::Totals;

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

    pub(crate) fn show(&mut self, notice: Notice) {
        self.count += 1;
        self.open.push((self.count, notice));
    }

    /// Unless it has been shown since the page opened.
    pub(crate) fn show_once(&mut self, key: &'static str) {
        if !self.said_once.contains(&key) {
            self.said_once.push(key);
            self.show(Notice::Text(key));
        }
    }

    pub(crate) fn dismiss(&mut self, number: u32) {
        self.open.retain(|&(open, _)| open != number);
    }
}
