//! The page's address, which names the game on it.

use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::choice::{Choice, Pick};
use super::{dom, notice, strings};
use crate::text::shortened;

/// A bad parameter gives a notice and the default game. Unknown ones are someone else's.
pub(super) fn choice() -> Choice {
    let query = dom::window().location().search().unwrap_or_default();
    let parameters = UrlSearchParams::new_with_str(&query).ok();
    let parameter = |key: &str| parameters.as_ref()?.get(key);
    parse(&parameter).unwrap_or_else(|key| {
        let value = shortened(&parameter(key).unwrap_or_default());
        notice::show(&strings::text_with(&format!("link.{key}"), &[("value", &value)]));
        Choice::remembered(Pick::DEFAULT)
    })
}

/// The error is the parameter at fault.
fn parse(parameter: &dyn Fn(&str) -> Option<String>) -> Result<Choice, &'static str> {
    let seed = parameter("seed").map(|seed| seed.trim().parse().or(Err("seed"))).transpose()?;
    let queue = parameter("queue");
    let pick = match parameter("mode") {
        Some(name) => Pick::named(&name).ok_or("mode")?,
        // A link that sets up a game means the same to everyone.
        None if seed.is_some() || queue.is_some() => Pick::DEFAULT,
        None => Pick::last_played(),
    };
    let choice = Choice { seed, queue: queue.unwrap_or_default(), ..Choice::remembered(pick) };
    choice.check().map(|()| choice)
}

/// Rewrites the address, so that a reload or a copy of it opens the mode that was picked.
pub(super) fn show(pick: Pick) {
    if let Ok(history) = dom::window().history() {
        let _ = history.replace_state_with_url(
            &JsValue::NULL,
            "",
            Some(&format!("?mode={}", pick.name())),
        );
    }
}
