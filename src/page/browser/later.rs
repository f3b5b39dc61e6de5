//! The part of the page that is downloaded after it is ready to play.
//!
//! The build moves whatever can be reached only through `gate` into a second module. So to put
//! something off, call it through `run`, `wait_for` or `if_here` everywhere. A call that is missed costs bytes,
//! and breaks nothing.

use std::cell::Cell;
use std::hint::black_box;
use std::pin::Pin;

use js_sys::Promise;
use js_sys::futures::JsFuture;
use wasm_bindgen::prelude::*;

use super::dom;
use crate::page::ui::{notice, strings};

#[wasm_bindgen]
extern "C" {
    /// Settles once the second module is in place. After a failure, the next call tries again.
    #[wasm_bindgen(js_namespace = fourfallHost, js_name = loadLater)]
    fn load() -> Promise;
}

thread_local! {
    static IS_HERE: Cell<bool> = const { Cell::new(false) };
    static ON_ARRIVAL: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// Does `set_up` once the second module is here, ahead of all that has waited for it.
pub(crate) fn start(set_up: impl FnOnce() + 'static) {
    ON_ARRIVAL.set(Some(Box::new(|| gate(set_up))));
}

/// The host calls this, outside any other call into the page.
#[wasm_bindgen(js_name = laterIsHere, skip_typescript)]
#[allow(unreachable_pub, reason = "wasm-bindgen exports it")]
pub fn arrive() {
    IS_HERE.set(true);
    ON_ARRIVAL.take().into_iter().for_each(|set_up| set_up());
}

/// Does `action` now if it can, or else as soon as the second module is here.
pub(crate) fn run(action: impl FnOnce() + 'static) {
    fn run_boxed(action: Box<dyn FnOnce()>) {
        if IS_HERE.get() {
            return action();
        }
        dom::when_settled(&load(), |outcome| if outcome.is_ok() { action() } else { apologise() });
    }
    run_boxed(Box::new(|| gate(action)));
}

/// For what has nothing to do until the second module is here, such as closing what it opens.
pub(crate) fn if_here<T>(action: impl FnOnce() -> T) -> Option<T> {
    IS_HERE.get().then(|| gate(action))
}

/// Awaits what `begin` returns, once the second module is here. `None` if it cannot be had.
pub(crate) async fn wait_for<F: Future + 'static>(begin: impl FnOnce() -> F) -> Option<F::Output> {
    if !IS_HERE.get() && JsFuture::from(load()).await.is_err() {
        apologise();
    }
    // As a trait object, or its code would be called from this side of the gate.
    Some(if_here(|| black_box(Box::pin(begin()) as Pin<Box<dyn Future<Output = _>>>))?.await)
}

fn apologise() {
    notice::show(&strings::text("problem.download"));
}

#[inline(never)]
fn gate<T>(action: impl FnOnce() -> T) -> T {
    // This also keeps the compiler from merging a gate with a function that is none.
    assert_is_here();
    action()
}

#[inline(never)]
fn assert_is_here() {
    assert!(IS_HERE.get());
}
