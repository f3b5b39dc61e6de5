//! Modal dialogs. While one is open, the game is paused and gets no keys.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use super::{app, dom};

thread_local! {
    static LAST_OPENED: RefCell<Option<HtmlDialogElement>> = const { RefCell::new(None) };
}

pub(super) fn open(id: &str, stamp: f64) {
    app::with(|app| app.leave(stamp));
    close();
    let dialog: HtmlDialogElement = dom::by_id(id).unchecked_into();
    let _ = dialog.show_modal();
    LAST_OPENED.set(Some(dialog));
}

pub(super) fn close() {
    LAST_OPENED.take().iter().for_each(HtmlDialogElement::close);
}

pub(super) fn is_open() -> bool {
    LAST_OPENED.with_borrow(|dialog| dialog.as_ref().is_some_and(HtmlDialogElement::open))
}
