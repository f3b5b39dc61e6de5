//! The bot's Web Workers. Every failure of one comes back as its reply.

use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{Event, MessageEvent};

use super::{dom, host, inbox};
use crate::app::Message;
use crate::app::context::Worker;
use crate::worker::messages::{Envelope, Failure, Request};

#[derive(Default)]
pub(crate) struct Workers([Option<web_sys::Worker>; 3]);

impl Workers {
    pub(crate) fn ask(&mut self, worker: Worker, request: &Envelope<Request>) {
        let running = &mut self.0[worker as usize];
        if running.is_none() {
            *running = start(worker);
        }
        let bytes = Uint8Array::from(&request.encode()[..]);
        if running.as_ref().is_none_or(|running| running.post_message(&bytes).is_err()) {
            report_stop(worker);
        }
    }

    pub(crate) fn stop(&mut self, worker: Worker) {
        if let Some(running) = self.0[worker as usize].take() {
            running.set_onmessage(None);
            running.set_onerror(None);
            running.terminate();
        }
    }
}

fn start(worker: Worker) -> Option<web_sys::Worker> {
    let started = host::start_bot().ok()?;
    started.set_onmessage(Some(&dom::callback(Box::new(move |event| {
        let bytes = event.unchecked_into::<MessageEvent>().data().unchecked_into::<Uint8Array>();
        let reply = Envelope::decode(&bytes.to_vec()).unwrap_or_else(Envelope::failure);
        inbox::send(Message::Replied(worker, reply));
    }))));
    started.set_onerror(Some(&dom::callback(Box::new(move |event| {
        event.unchecked_into::<Event>().prevent_default();
        report_stop(worker);
    }))));
    Some(started)
}

fn report_stop(worker: Worker) {
    inbox::send(Message::Replied(worker, Envelope::failure(Failure::Stopped)));
}
