//! The element behind a board's cells that holds its effects while they last.

use web_sys::{Event, HtmlElement};

use crate::blocks::Point;
use crate::dom::{self, ElementExt};

/// A replay at full speed could ask for more than is worth drawing.
const MOST_AT_ONCE: u32 = 24;

/// Marks a cell that is hidden while a copy of it falls.
pub(super) const ON_SLAB: &str = "data-on-slab";

/// In cells, from the bottom left of the field.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) x: i8,
    pub(super) y: i8,
    pub(super) width: i8,
    pub(super) height: i8,
}

impl Area {
    pub(super) fn of(cells: &[Point; 4]) -> Self {
        let span = |along: [i8; 4]| {
            let least = along.into_iter().fold(i8::MAX, i8::min);
            (least, along.into_iter().fold(least, i8::max) - least + 1)
        };
        let ((x, width), (y, height)) = (span(cells.map(|it| it.x)), span(cells.map(|it| it.y)));
        Self { x, y, width, height }
    }

    pub(super) fn row(y: i8, width: u8) -> Self {
        Self { x: 0, y, width: width as i8, height: 1 }
    }

    pub(super) fn apply_to(self, element: &HtmlElement) {
        for (name, cells) in
            [("--x", self.x), ("--y", self.y), ("--w", self.width), ("--h", self.height)]
        {
            element.set_style(name, &cells.to_string());
        }
    }
}

pub(super) struct Layer(HtmlElement);

impl Layer {
    pub(super) fn new(well: &HtmlElement) -> Self {
        let layer = well.find(".effects");
        for kind in ["animationend", "animationcancel"] {
            dom::listen(&layer, kind, |event: &Event| {
                if let Some(effect) = dom::target_within(event, ".effects > *") {
                    remove(&effect);
                }
            });
        }
        Self(layer)
    }

    pub(super) fn add(&self, class: &str, area: Area) -> HtmlElement {
        if self.0.child_element_count() >= MOST_AT_ONCE {
            remove(&self.0.find("*"));
        }
        let effect = self.0.add("div");
        effect.set_class_name(class);
        area.apply_to(&effect);
        effect
    }

    pub(super) fn clear(&self) {
        for effect in self.0.find_all(":scope > *") {
            remove(&effect);
        }
    }
}

pub(super) fn remove(effect: &HtmlElement) {
    if effect.class_name() == "slab"
        && let Some(well) = effect.within(".well")
    {
        for cell in well.find_all(&format!("[{ON_SLAB}]")) {
            cell.set_flag(ON_SLAB, false);
        }
    }
    effect.remove();
}
