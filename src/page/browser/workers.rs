//! The bot's Web Workers. Every failure of one comes back as a reply with no bytes.

use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{Event, MessageEvent, Worker};

use super::{host, inbox};
use crate::app::Message;
use crate::dom;

type Ticket = crate::app::context::Ticket<Vec<u8>>;

#[derive(Default)]
pub(crate) struct Workers(Vec<(Ticket, Worker)>);

impl Workers {
    pub(crate) fn ask(&mut self, request: &[u8], ticket: Ticket) {
        if self.0.iter().all(|(running, _)| *running != ticket) {
            self.0.extend(start(ticket).map(|worker| (ticket, worker)));
        }
        let running = self.0.iter().find(|(running, _)| *running == ticket);
        if running.is_none_or(|(_, it)| it.post_message(&Uint8Array::from(request)).is_err()) {
            inbox::send(Message::answer(ticket, Vec::new()));
        }
    }

    pub(crate) fn stop(&mut self, ticket: Ticket) {
        for (_, worker) in self.0.extract_if(.., |(running, _)| *running == ticket) {
            worker.terminate();
        }
    }
}

fn start(ticket: Ticket) -> Option<Worker> {
    let worker = host::start_bot().ok()?;
    worker.set_onmessage(Some(&dom::callback(Box::new(move |event| {
        let bytes = event.unchecked_into::<MessageEvent>().data().unchecked_into::<Uint8Array>();
        inbox::send(Message::answer(ticket, bytes.to_vec()));
    }))));
    worker.set_onerror(Some(&dom::callback(Box::new(move |event| {
        event.unchecked_into::<Event>().prevent_default();
        inbox::send(Message::answer(ticket, Vec::new()));
    }))));
    Some(worker)
}
