//! A worker that runs the bot for as long as this value lives.

use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use crate::page::browser::dom;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = fourfallHost, js_name = startBot)]
    fn start_bot() -> Result<Worker, JsValue>;
}

pub(super) struct BotWorker(Worker);

impl BotWorker {
    /// `hear` gets each answer, or `None` if the bot fails.
    pub(super) fn start(hear: fn(Option<String>)) -> Option<Self> {
        let worker = start_bot().ok()?;
        worker.set_onmessage(Some(&dom::callback(Box::new(move |event| {
            hear(event.unchecked_into::<MessageEvent>().data().as_string());
        }))));
        worker.set_onerror(Some(&dom::callback(Box::new(move |event| {
            event.unchecked_into::<Event>().prevent_default();
            hear(None);
        }))));
        Some(Self(worker))
    }

    pub(super) fn ask(&self, request: &str) {
        let _ = self.0.post_message(&request.into());
    }
}

impl Drop for BotWorker {
    fn drop(&mut self) {
        self.0.set_onmessage(None);
        self.0.set_onerror(None);
        self.0.terminate();
    }
}
