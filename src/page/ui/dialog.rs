//! Modal dialogs. While one is open, the game is paused and gets no keys.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use crate::page::app;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::library::viewer;
use crate::page::shell::picker;

thread_local! {
    static LAST_OPENED: RefCell<Option<HtmlDialogElement>> = const { RefCell::new(None) };
}

pub(crate) fn start() {
    for dialog in dom::root().find_all("dialog") {
        // Not back to the button that opened it, where Space would open it again.
        dom::listen(&dialog, "close", |_: &web_sys::Event| app::focus_board());
    }
}

pub(crate) fn open(id: &str) {
    app::with(|app| app.leave(app.now()));
    viewer::run(viewer::Command::Pause);
    picker::close();
    if dom::by_id(id).has_attribute("open") {
        return;
    }
    close();
    let dialog: HtmlDialogElement = dom::by_id(id).unchecked_into();
    let _ = dialog.show_modal();
    LAST_OPENED.set(Some(dialog));
}

pub(crate) fn close() {
    LAST_OPENED.take().iter().for_each(HtmlDialogElement::close);
}

pub(crate) fn is_open() -> bool {
    LAST_OPENED.with_borrow(|dialog| dialog.as_ref().is_some_and(HtmlDialogElement::open))
}
