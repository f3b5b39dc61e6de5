//! The page's address, which names the game on it.

use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::choice::{self, Choice};
use crate::blocks::Options;
use crate::engine::GameMode;
use crate::formats::history::goal_text;
use crate::page::browser::dom;
use crate::page::ui::{notice, strings};
use crate::text::shortened;

const KEYS: [&str; 5] = ["mode", "seed", "queue", "goal", "level"];

fn parameters() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&dom::window().location().search().ok()?).ok()
}

/// With whether the address spells the choice out. A bad parameter gives a notice and the default
/// game. Unknown ones are someone else's.
pub(crate) fn choice() -> (Choice, bool) {
    let parameters = parameters();
    let parameter = |key: &str| parameters.as_ref()?.get(key);
    if KEYS.iter().all(|key| parameter(key).is_none()) {
        return (Choice::remembered(choice::last_played().unwrap_or(GameMode::DEFAULT)), false);
    }
    let choice = parse(&parameter).unwrap_or_else(|key| {
        let value = shortened(&parameter(key).unwrap_or_default());
        notice::show(&strings::text_with(&format!("link.{key}"), &[("value", &value)]));
        Choice::remembered(GameMode::DEFAULT)
    });
    (choice, true)
}

/// A link means the same to everyone, but for the speed of Tiles. The error is the key at fault.
fn parse(parameter: &dyn Fn(&str) -> Option<String>) -> Result<Choice, &'static str> {
    let number = |key| parameter(key).map(|text| text.trim().parse().or(Err(key))).transpose();
    let pick = parameter("mode")
        .map_or(Some(GameMode::DEFAULT), |name| GameMode::named(&name))
        .ok_or("mode")?;
    let seed = number("seed")?;
    let options = Options {
        seed: seed.unwrap_or_default(),
        queue: parameter("queue").unwrap_or_default(),
        goal: parameter("goal").map(|text| choice::parse_goal(&text).ok_or("goal")).transpose()?,
        level: number("level")?.or_else(|| {
            Choice::remembered(pick).start.options.level.filter(|_| pick == GameMode::Tiles)
        }),
        ..Options::default()
    };
    let choice = Choice::new(pick, options, seed.is_some());
    choice.deal().map_err(|error| error.key()).map(|_| choice)
}

/// Rewrites the address, so that a reload or a copy of it opens what is on the page.
pub(crate) fn show(choice: &Choice) {
    const LONGEST_QUEUE: usize = 100;
    let (Some(parameters), Ok(history)) = (parameters(), dom::window().history()) else { return };
    let options = &choice.start.options;
    // A queue means little without the board and hold that go with it, which an address lacks.
    let is_whole = options.board.is_empty() && options.hold.is_none();
    let values = [
        Some(choice.pick().name().to_owned()),
        choice.is_seed_chosen.then(|| options.seed.to_string()),
        Some(options.queue.clone())
            .filter(|queue| is_whole && (1..=LONGEST_QUEUE).contains(&queue.len())),
        options.goal.map(goal_text),
        options.level.map(|level| level.to_string()),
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
