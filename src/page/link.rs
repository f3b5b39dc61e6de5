//! The page's address, which names the game on it.

use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::choice::{self, Choice, Pick};
use super::{dom, notice, strings};
use crate::text::shortened;

const KEYS: [&str; 5] = ["mode", "seed", "queue", "goal", "level"];

fn parameters() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&dom::window().location().search().ok()?).ok()
}

/// A bad parameter gives a notice and the default game. Unknown ones are someone else's.
pub(super) fn choice() -> Choice {
    let parameters = parameters();
    let parameter = |key: &str| parameters.as_ref()?.get(key);
    if KEYS.iter().all(|key| parameter(key).is_none()) {
        return Choice::remembered(Pick::last_played().unwrap_or(Pick::DEFAULT));
    }
    parse(&parameter).unwrap_or_else(|key| {
        let value = shortened(&parameter(key).unwrap_or_default());
        notice::show(&strings::text_with(&format!("link.{key}"), &[("value", &value)]));
        Choice::remembered(Pick::DEFAULT)
    })
}

/// A link means the same to everyone, but for the speed of Tiles. The error is the key at fault.
fn parse(parameter: &dyn Fn(&str) -> Option<String>) -> Result<Choice, &'static str> {
    let number = |key| parameter(key).map(|text| text.trim().parse().or(Err(key))).transpose();
    let pick =
        parameter("mode").map_or(Some(Pick::DEFAULT), |name| Pick::named(&name)).ok_or("mode")?;
    let choice = Choice {
        pick,
        seed: number("seed")?,
        queue: parameter("queue").unwrap_or_default(),
        goal: parameter("goal").map(|text| choice::parse_goal(&text).ok_or("goal")).transpose()?,
        level: number("level")?
            .or_else(|| Choice::remembered(pick).level.filter(|_| pick.mode().is_none())),
    };
    choice.check().map(|()| choice)
}

/// Rewrites the address, so that a reload or a copy of it opens what is on the page.
pub(super) fn show(choice: &Choice) {
    let (Some(parameters), Ok(history)) = (parameters(), dom::window().history()) else { return };
    let values = [
        Some(choice.pick.name().to_owned()),
        choice.seed.map(|seed| seed.to_string()),
        Some(choice.queue.clone()).filter(|queue| !queue.is_empty()),
        choice.goal.map(choice::goal_name),
        choice.level.map(|level| level.to_string()),
    ];
    for (key, value) in KEYS.into_iter().zip(values) {
        value.map_or_else(|| parameters.delete(key), |value| parameters.set(key, &value));
    }
    let _ = history.replace_state_with_url(
        &JsValue::NULL,
        "",
        Some(&format!("?{}", String::from(parameters.to_string()))),
    );
}
