//! The live region, which tells a screen reader what the board shows.

use crate::dom::{self, ElementExt};

pub(crate) fn say(sentences: &[String]) {
    let region = dom::by_id("announcer");
    // Fresh nodes are read out even if they say what the last ones did.
    region.set_text("");
    for sentence in sentences.iter().filter(|sentence| !sentence.is_empty()) {
        region.add("p").set_text(sentence);
    }
}
