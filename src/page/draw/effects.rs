//! Brief flashes where a piece locks and rows clear. They lie over the board and run on the
//! compositor, so the game never waits for them.

use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::matrix::Matrix;
use crate::blocks::{Lock, Point};
use crate::page::browser::dom::{self, ElementExt};

const LOCK: &str = r#"[{"opacity":0.55},{"opacity":0}]"#;
const CLEAR: &str =
    r#"[{"opacity":0.9,"easing":"ease-out"},{"opacity":0,"transform":"scaleY(0.2)"}]"#;

pub(crate) struct Effects {
    lock: Flashes,
    clear: Flashes,
}

struct Flashes {
    elements: Vec<HtmlElement>,
    keyframes: JsValue,
    duration_ms: JsValue,
}

impl Effects {
    pub(crate) fn new(root: &HtmlElement) -> Self {
        let flashes = |selector, keyframes, duration_ms: f64| Flashes {
            elements: root.find_all(selector),
            keyframes: dom::json(keyframes),
            duration_ms: duration_ms.into(),
        };
        Self {
            lock: flashes(".effects > :not(.row)", LOCK, 140.0),
            clear: flashes(".effects > .row", CLEAR, 280.0),
        }
    }

    pub(crate) fn show(&self, lock: &Lock, matrix: &Matrix) {
        let (flashes, points) = match lock.cleared.count() {
            0 => (&self.lock, lock.piece.cells().to_vec()),
            _ => (&self.clear, lock.cleared.iter().map(|y| Point { x: 0, y }).collect()),
        };
        for (element, index) in
            flashes.elements.iter().zip(points.into_iter().filter_map(|at| matrix.index_of(at)))
        {
            matrix.place(element, index);
            element.animate(&flashes.keyframes, &flashes.duration_ms);
        }
    }
}
