//! Web Locks, by which one tab owns a saved game.

use std::cell::Cell;

use js_sys::futures::{JsFuture, spawn_local};
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;

use super::dom;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"])]
    fn request(name: &str, options: &JsValue, holder: &JsValue) -> Result<Promise, JsValue>;
}

/// Held until it is dropped, or the tab is gone.
pub(crate) struct Lock {
    release: Function,
    granted: Promise,
}

fn promise_and_resolver() -> (Promise, Function) {
    let mut resolver = None;
    let promise = Promise::new(&mut |resolve, _| resolver = Some(resolve));
    (promise, resolver.expect("a promise runs its executor at once"))
}

/// Runs `task` after those before it. Side by side, one could find a lock held by the other, and
/// take that for another tab.
pub(crate) fn in_turn(task: impl Future<Output = ()> + 'static) {
    thread_local! {
        static LAST: Cell<Option<Promise>> = const { Cell::new(None) };
    }
    let (done, finish) = promise_and_resolver();
    let earlier = LAST.replace(Some(done));
    spawn_local(async move {
        if let Some(earlier) = earlier {
            let _ = JsFuture::from(earlier).await;
        }
        task.await;
        let _ = finish.call0(&JsValue::NULL);
    });
}

impl Lock {
    /// Where the browser has no locks, or refuses them, every tab is taken to be the only one.
    pub(crate) fn ask_for(name: &str) -> Self {
        let ((released, release), (granted, answer)) =
            (promise_and_resolver(), promise_and_resolver());
        let answer_anyway = answer.clone();
        let holder = Closure::once_into_js(move |lock: JsValue| {
            let _ = answer.call1(&JsValue::NULL, &lock);
            released
        });
        let asked =
            request(&format!("fourfall.{name}"), &dom::json(r#"{"ifAvailable":true}"#), &holder);
        dom::when_settled(&asked.unwrap_or_else(|error| Promise::reject(&error)), move |_| {
            let _ = answer_anyway.call1(&JsValue::NULL, &JsValue::TRUE);
        });
        Self { release, granted }
    }

    /// False if another tab has it.
    pub(crate) async fn is_granted(&self) -> bool {
        JsFuture::from(self.granted.clone()).await.is_ok_and(|lock| !lock.is_null())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.release.call0(&JsValue::NULL);
    }
}
