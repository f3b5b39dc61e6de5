//! Brief flashes where a piece locks and rows clear. They lie over the board and run on the
//! compositor, so the game never waits for them.

use web_sys::{Animation, HtmlElement};

use super::matrix::Matrix;
use crate::blocks::{Lock, Point};
use crate::page::browser::dom::{self, ElementExt};

const LOCK: &str = r#"[{"opacity":0.55},{"opacity":0}]"#;
const CLEAR: &str =
    r#"[{"opacity":0.9,"easing":"ease-out"},{"opacity":0,"transform":"scaleY(0.2)"}]"#;

pub(super) struct Flashes {
    lock: Vec<Flash>,
    clear: Vec<Flash>,
}

/// Its one animation is played again and again, which leaves nothing to collect.
struct Flash {
    element: HtmlElement,
    animation: Animation,
}

impl Flashes {
    pub(super) fn new(root: &HtmlElement) -> Self {
        let flashes = |selector, keyframes, duration_ms: f64| {
            let keyframes = dom::json(keyframes);
            let flash = |element: HtmlElement| {
                let animation = element.animate(&keyframes, &duration_ms.into());
                let _ = animation.finish();
                Flash { element, animation }
            };
            root.find_all(selector).into_iter().map(flash).collect()
        };
        Self {
            lock: flashes(".effects > :not(.row)", LOCK, 140.0),
            clear: flashes(".effects > .row", CLEAR, 280.0),
        }
    }

    pub(super) fn show(&self, lock: &Lock, matrix: &Matrix) {
        let (flashes, points) = match lock.cleared.count() {
            0 => (&self.lock, lock.piece.cells().to_vec()),
            _ => (&self.clear, lock.cleared.iter().map(|y| Point { x: 0, y }).collect()),
        };
        for (flash, index) in
            flashes.iter().zip(points.into_iter().filter_map(|at| matrix.index_of(at)))
        {
            matrix.place(&flash.element, index);
            flash.animation.set_current_time(Some(0.0));
            let _ = flash.animation.play();
        }
    }
}
