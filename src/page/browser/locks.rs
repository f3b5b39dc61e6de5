//! Web Locks, by which one tab owns a saved game.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;

use super::inbox;
use crate::app::Message;
use crate::app::context::Ticket;
use crate::app::storage::SaveKey;
use crate::dom;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"])]
    fn request(name: &str, options: &JsValue, holder: &JsValue) -> Result<Promise, JsValue>;
}

/// Only to a page that has come securely, or from this machine.
pub(crate) fn are_offered() -> bool {
    dom::navigator_offers("locks")
}

/// Each with the function that releases it.
#[derive(Default)]
pub(crate) struct Locks(Vec<(SaveKey, Function)>);

impl Locks {
    /// Where the browser has no locks, or refuses them, every one is granted.
    pub(crate) fn ask_for(&mut self, key: SaveKey, ticket: Ticket<bool>) {
        let released = Promise::new(&mut |release, _| self.0.push((key, release)));
        let holder = Closure::once_into_js(move |lock: JsValue| {
            inbox::send(Message::answer(ticket, !lock.is_null()));
            released
        });
        let name = format!("fourfall.{}", key.to_text());
        let asked = request(&name, &dom::json(r#"{"ifAvailable":true}"#), &holder);
        dom::when_settled(&dom::or_rejection(asked), move |outcome| {
            if outcome.is_err() {
                inbox::send(Message::answer(ticket, true));
            }
        });
    }

    pub(crate) fn release(&mut self, key: SaveKey) {
        for (_, release) in self.0.extract_if(.., |(held, _)| *held == key) {
            let _ = release.call0(&JsValue::NULL);
        }
    }
}
