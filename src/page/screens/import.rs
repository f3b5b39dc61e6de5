//! The dialog that opens whatever is typed or picked, and says why something was not opened.

use wasm_bindgen::JsCast;
use web_sys::{Event, File, HtmlInputElement};

use super::controls::{self, Drawing};
use crate::app::Message;
use crate::app::context::Move;
use crate::app::problem::Problem;
use crate::app::screens::import::Import;
use crate::formats::backup;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::files::{self, Unread};
use crate::page::browser::inbox;
use crate::page::ui::strings::text;
use crate::reader::MOST_UNPACKED;

pub(super) fn mount() -> impl FnMut(&Import, Drawing) {
    controls::on::<Import>("import", "submit", |_| Some(field("import-text").value()));
    |Import(problem), _| {
        let words = problem.map(|Problem(key)| text(key));
        dom::by_id("import-status").set_text(&words.unwrap_or_default());
        field("import-text").select();
    }
}

/// Any dialog can have a button for it.
pub(crate) fn listen_to_file_picker() {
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

pub(crate) fn open_file(file: &File) {
    if file.size() > backup::MAX_TEXT as f64 {
        return inbox::send(Message::Go(Move::Refuse(Problem("problem.fileSize"))));
    }
    files::read(file, MOST_UNPACKED, |outcome| {
        inbox::send(Message::Go(match outcome {
            Ok(text) => Move::Read(text),
            Err(Unread::Failed) => Move::Refuse(Problem("problem.file")),
            Err(Unread::BadlyPacked) => Move::Refuse(Problem("problem.gzip.damaged")),
            Err(Unread::TooLarge) => Move::Refuse(Problem("problem.gzip.tooLarge")),
        }))
    });
}

fn field(id: &str) -> HtmlInputElement {
    dom::by_id(id).unchecked_into()
}
