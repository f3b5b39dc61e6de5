//! The dialog that opens a replay, a fumen or a backup, and says why one was not opened.

use wasm_bindgen::JsCast;
use web_sys::{Event, File, HtmlInputElement};

use super::controls;
use crate::app;
use crate::app::screens::import::Message;
use crate::app::screens::{Problem, ScreenMessage};
use crate::formats::backup;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::{files, inbox};
use crate::page::ui::strings::text;

pub(super) fn listen() {
    controls::on("import", "submit", |_| {
        Some(ScreenMessage::Import(Message::Text(field("import-text").value())))
    });
    for button in dom::root().find_all("[data-command=pick-file]") {
        dom::listen(&button, "click", |_: &Event| field("import-file").click());
    }
    dom::listen(&field("import-file"), "change", |_: &Event| {
        let picker = field("import-file");
        if let Some(file) = picker.files().and_then(|files| files.get(0)) {
            open_file(&file);
        }
        // Or picking the same file again would do nothing.
        picker.set_value("");
    });
}

pub(super) fn draw(problem: Option<Problem>) {
    let words = problem.map(|Problem(key)| text(key));
    dom::by_id("import-status").set_text(&words.unwrap_or_default());
    field("import-text").select();
}

pub(crate) fn send(message: Message) {
    inbox::send(app::Message::Screen(ScreenMessage::Import(message)));
}

pub(crate) fn open_file(file: &File) {
    if file.size() > backup::MAX_TEXT as f64 {
        send(Message::FileTooLarge);
    } else {
        files::read(file, |text| send(text.map_or(Message::FileUnreadable, Message::Text)));
    }
}

fn field(id: &str) -> HtmlInputElement {
    dom::by_id(id).unchecked_into()
}
