//! Smooth movement that the browser's compositor draws, with no script for each frame.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Animation, HtmlElement};

use crate::dom::ElementExt;
use crate::time::Timing;

/// An element that moves or shrinks at a steady pace. Dropping this puts the element back.
pub(crate) struct Slide(Animation);

#[derive(Clone, Copy)]
pub(crate) struct Path<'a> {
    /// The transforms at its start and its end.
    pub(crate) ends: [&'a str; 2],
    /// The game time of its start.
    pub(crate) start_ms: f64,
    pub(crate) duration_ms: f64,
}

impl Slide {
    /// Runs in step with a game's clock, or else stands still at the game time `now_ms`.
    pub(crate) fn new(
        element: &HtmlElement,
        path: Path,
        now_ms: f64,
        timing: Option<Timing>,
    ) -> Self {
        let transforms: Array = path.ends.into_iter().map(JsValue::from).collect();
        let options = object(&[("duration", path.duration_ms.into()), ("fill", "both".into())]);
        let animation = element.animate(&object(&[("transform", transforms.into())]), &options);
        if let Some(Timing { origin, rate }) = timing {
            animation.set_playback_rate(rate);
            animation.set_start_time(Some(origin + path.start_ms / rate));
        } else {
            let _ = animation.pause();
            animation.set_current_time(Some(now_ms - path.start_ms));
        }
        Self(animation)
    }
}

impl Drop for Slide {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields {
        let _ = Reflect::set(&object, &JsValue::from(*key), value);
    }
    object.into()
}
