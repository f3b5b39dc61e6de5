//! Opens a replay, a fumen or a backup, however it arrives: in the address, pasted, picked or dropped.

use js_sys::futures::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, File, HtmlInputElement};

use super::{backups, viewer};
use crate::formats::{backup, fumen};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::{files, later};
use crate::page::shell::practice;
use crate::page::ui::dialog;
use crate::page::ui::problems::Problem;
use crate::page::ui::strings::text;

pub(crate) fn start() {
    let window = dom::window();
    dom::listen(&window, "hashchange", |_: &Event| open_address());
    dom::listen(&window, "paste", |event: &ClipboardEvent| {
        if dom::target_within(event, "input, textarea").is_none() {
            open_transfer(event, event.clipboard_data());
        }
    });
    dom::listen(&window, "dragover", Event::prevent_default);
    dom::listen(&window, "drop", |event: &DragEvent| open_transfer(event, event.data_transfer()));
    dom::listen(&dom::by_id("import-file"), "change", |_: &Event| {
        let input: HtmlInputElement = dom::by_id("import-file").unchecked_into();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(open_file);
        // Or picking the same file again would do nothing.
        input.set_value("");
    });
    dom::listen(&dom::by_id("import"), "submit", |event: &Event| {
        event.prevent_default();
        open(dom::by_id("import-text").value());
    });
    open_address();
}

pub(crate) fn show_dialog() {
    dom::by_id("import-status").set_text("");
    dialog::open("import");
    dom::by_id("import-text").unchecked_into::<HtmlInputElement>().select();
}

/// Shows why something was not opened.
pub(crate) fn refuse(problem: &Problem) {
    show_dialog();
    dom::by_id("import-status").set_text(&text(problem.0));
}

fn open_address() {
    let fragment = dom::window().location().hash().unwrap_or_default();
    if !fragment.is_empty() {
        later::run(move || {
            if fragment.starts_with("#replay") || fumen::is_fumen(&fragment) {
                open(fragment);
            }
        });
    }
}

fn open_transfer(event: &Event, transfer: Option<DataTransfer>) {
    let Some(transfer) = transfer else { return };
    event.prevent_default();
    match transfer.files().and_then(|files| files.get(0)) {
        Some(file) => open_file(file),
        None => {
            transfer.get_data("text").into_iter().filter(|text| !text.is_empty()).for_each(open)
        }
    }
}

fn open_file(file: File) {
    later::run(move || read_file(file));
}

fn read_file(file: File) {
    if file.size() > backup::MAX_TEXT as f64 {
        return refuse(&Problem("problem.fileSize"));
    }
    spawn_local(async move {
        files::read(&file).await.map_or_else(|| refuse(&Problem("problem.file")), open)
    });
}

fn open(text: String) {
    later::run(move || open_by_kind(text));
}

fn open_by_kind(text: String) {
    spawn_local(async move {
        let opened = if backup::is_backup(&text) {
            backups::import(&text).await
        } else if fumen::is_fumen(&text) {
            practice::open_fumen(text.into(), 0)
        } else {
            viewer::open_text(&text)
        };
        opened.unwrap_or_else(|problem| refuse(&problem));
    });
}
