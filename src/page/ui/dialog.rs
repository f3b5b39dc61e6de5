//! Modal dialogs. While one is open, the game is paused and gets no keys.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use crate::page::browser::dom::{self, ElementExt};

thread_local! {
    static LAST_OPENED: RefCell<Option<HtmlDialogElement>> = const { RefCell::new(None) };
    static ON_OPEN: Cell<fn()> = const { Cell::new(|| {}) };
}

pub(crate) fn start(on_open: fn(), on_close: fn(&web_sys::Event)) {
    ON_OPEN.set(on_open);
    for dialog in dom::root().find_all("dialog") {
        dom::listen(&dialog, "close", on_close);
    }
}

pub(crate) fn open(id: &str) {
    ON_OPEN.get()();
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
