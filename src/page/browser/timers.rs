//! The browser's timers. Stamps are milliseconds on the scale of `performance.now()`.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

use crate::dom;

// web-sys cuts the handles to 32 bits, which breaks where timers are wrapped or faked.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, delay_ms: f64) -> JsValue;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(handle: &JsValue);
    #[wasm_bindgen(js_name = setInterval)]
    fn set_interval(callback: &Function, period_ms: f64) -> JsValue;
    #[wasm_bindgen(js_name = clearInterval)]
    fn clear_interval(handle: &JsValue);
}

pub(crate) struct Timer {
    ring: Function,
    handle: Option<JsValue>,
}

impl Timer {
    pub(crate) fn new(ring: fn()) -> Self {
        Self { ring: dom::callback(Box::new(move |_| ring())), handle: None }
    }

    /// Replaces what it was set for.
    pub(crate) fn set(&mut self, stamp: Option<f64>) {
        if let Some(handle) = self.handle.take() {
            clear_timeout(&handle);
        }
        self.handle = stamp.map(|stamp| set_timeout(&self.ring, (stamp - dom::now()).ceil()));
    }
}

/// Rings again and again, until it is dropped.
pub(crate) struct Interval(JsValue);

impl Interval {
    pub(crate) fn new(ring: fn(), period_ms: f64) -> Self {
        Self(set_interval(&dom::callback(Box::new(move |_| ring())), period_ms))
    }
}

impl Drop for Interval {
    fn drop(&mut self) {
        clear_interval(&self.0);
    }
}

/// Calls `then` in a task of its own, as soon as the browser has had a turn. A timer would be slowed
/// down, most of all in a hidden tab.
pub(crate) fn after_turn(then: impl FnOnce() + 'static) {
    let Ok(channel) = MessageChannel::new() else { return };
    let (receiver, sender) = (channel.port1(), channel.port2());
    dom::when_settled(&dom::outcome(&receiver, "message", "messageerror"), move |_| {
        channel.port1().close();
        then();
    });
    receiver.start();
    let _ = sender.post_message(&JsValue::NULL);
}
