//! Messages that stay until they are dismissed, and never get in the way of play.

use std::cell::RefCell;

use super::strings;
use crate::page::browser::dom::{self, ElementExt};

pub(crate) fn show(message: &str) {
    let notice = dom::from_template("notice");
    strings::fill(&notice);
    notice.find("p").set_text(message);
    let _ = dom::by_id("notices").append_child(&notice);
}

/// Shows the string under `key`, unless it has been shown since the page opened.
pub(crate) fn show_once(key: &'static str) {
    thread_local! {
        static SHOWN: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
    }
    if !SHOWN.with_borrow(|shown| shown.contains(&key)) {
        SHOWN.with_borrow_mut(|shown| shown.push(key));
        show(&strings::text(key));
    }
}
