//! Every board's markup is a copy of the main board's. That one stands in `index.html` itself,
//! because programs may look for its ids before this module has loaded.

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlTemplateElement};

use super::{Options, Role};
use crate::page::browser::dom::{self, ElementExt};

/// Call this before anything is drawn on the main board.
pub(crate) fn keep_template() {
    let template = dom::by_id("board").unchecked_into::<HtmlTemplateElement>().content();
    for id in ["well", "held", "previews"] {
        let copy = dom::copy_of(&dom::by_id(id));
        for part in copy.find_all("[id]") {
            let _ = part.remove_attribute("id");
        }
        let _ = template.append_child(&copy);
    }
}

pub(super) fn fill(well: &HtmlElement, Options { role, panels }: &Options) {
    let parts_of_well = match role {
        Role::Mine => return,
        Role::Rival | Role::Trial => "#well > :not(.overlay)",
        Role::Diagram => "#well > .field",
    };
    copy_into(well, parts_of_well);
    if let Some(panels) = panels {
        copy_into(&panels.held, "#held > *");
        copy_into(&panels.previews, "#previews > *");
    }
}

/// Ahead of what `host` has of its own.
fn copy_into(host: &HtmlElement, selector: &str) {
    let template = dom::by_id("board").unchecked_into::<HtmlTemplateElement>().content();
    let own = host.first_child();
    for part in dom::elements_of(template.query_selector_all(selector)) {
        let _ = host.insert_before(&dom::copy_of(&part), own.as_ref());
    }
}
