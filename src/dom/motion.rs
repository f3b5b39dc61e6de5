//! Smooth movement that the browser's compositor draws, with no script for each frame.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Animation, HtmlElement};

use crate::dom::{ElementExt, object};
use crate::time::Timing;

/// An element on the move. Dropping this puts it back.
pub(crate) struct Motion(Animation);

#[derive(Clone, Copy)]
pub(crate) struct Path<'a> {
    /// The transforms at its start and its end.
    pub(crate) ends: [&'a str; 2],
    /// The game time of its start.
    pub(crate) start_ms: f64,
    pub(crate) duration_ms: f64,
}

impl Motion {
    /// At a steady pace, in step with a game's clock, or else standing still at the game time `now_ms`.
    pub(crate) fn slide(
        element: &HtmlElement,
        path: Path,
        now_ms: f64,
        timing: Option<Timing>,
    ) -> Self {
        let keyframes = object(&[("transform", array(&path.ends.map(JsValue::from)))]);
        let options = object(&[("duration", path.duration_ms.into()), ("fill", "both".into())]);
        let animation = element.animate(&keyframes, &options);
        if let Some(Timing { origin, rate }) = timing {
            animation.set_playback_rate(rate);
            animation.set_start_time(Some(origin + path.start_ms / rate));
        } else {
            let _ = animation.pause();
            animation.set_current_time(Some(now_ms - path.start_ms));
        }
        Self(animation)
    }

    /// Quickly to a transform, and more slowly back.
    pub(crate) fn jolt(element: &HtmlElement, transform: &str, duration_ms: f64) -> Self {
        let keyframes = object(&[
            ("transform", array(&["none", transform, "none"].map(JsValue::from))),
            ("offset", array(&[0.0, 0.2, 1.0].map(JsValue::from))),
            ("easing", "ease-out".into()),
        ]);
        Self(element.animate(&keyframes, &duration_ms.into()))
    }
}

impl Drop for Motion {
    fn drop(&mut self) {
        self.0.cancel();
        // Until it is collected, Chromium goes through it whenever it works out the element's style.
        self.0.set_effect(None);
    }
}

fn array(items: &[JsValue]) -> JsValue {
    items.iter().collect::<Array>().into()
}
