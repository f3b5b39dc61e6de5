//! Text and files that arrive anywhere on the page, pasted or dropped.

use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event};

use crate::app::Message;
use crate::app::context::Move;
use crate::dom;
use crate::page::browser::inbox;
use crate::page::screens::import::open_files;

pub(super) fn listen() {
    let window = dom::window();
    dom::listen(&window, "paste", |event: &ClipboardEvent| {
        if dom::target_within(event, "input, textarea").is_none() {
            open_transfer(event, event.clipboard_data());
        }
    });
    dom::listen(&window, "dragover", Event::prevent_default);
    dom::listen(&window, "drop", |event: &DragEvent| open_transfer(event, event.data_transfer()));
}

fn open_transfer(event: &Event, transfer: Option<DataTransfer>) {
    let Some(transfer) = transfer else { return };
    event.prevent_default();
    if !open_files(transfer.files())
        && let Some(text) = transfer.get_data("text").ok().filter(|text| !text.is_empty())
    {
        inbox::send(Message::Go(Move::Read(text)));
    }
}
