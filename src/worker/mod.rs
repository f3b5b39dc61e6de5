//! The bot, as the page's Web Worker.

use js_sys::Function;
use wasm_bindgen::prelude::*;

/// Works on a request from the page, and calls `reply` with each message for it.
#[wasm_bindgen(skip_typescript)]
pub fn answer(request: &str, reply: &Function) {
    let _ = reply.call1(&JsValue::NULL, &request.into());
}
