//! The dialog that waits while a long replay, a backup or an exercise is opened.

use super::controls::Drawing;
use crate::app::screens::opening::Opening;
use crate::dom::{self, ElementExt};

pub(super) fn mount() -> impl FnMut(&Opening, Drawing) {
    |opening, _| {
        let bar = dom::by_id("opening-progress");
        match opening.percent {
            Some(percent) => bar.set_attr("value", &percent.to_string()),
            None => bar.set_flag("value", false),
        }
        dom::by_id("opening-note").set_hidden(!opening.is_backup);
    }
}
