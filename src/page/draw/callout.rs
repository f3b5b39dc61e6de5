//! Words on the board: special clears, a new level, and the finesse trainer's advice.

use crate::blocks::{Clear, Press, Side, Spin, Turn};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{text, text_with};

const FADE: &str = r#"{"opacity":[1,1,1,0]}"#;
const FADE_MS: f64 = 1500.0;

pub(crate) fn clear() {
    dom::by_id("callout").set_text("");
    advise(None);
}

/// Names what was special about a lock, and the level that it brought, if any.
pub(crate) fn announce(clear: Clear, new_level: Option<u32>) {
    let rows = if clear.rows > 0 { text(&format!("clear.{}", clear.rows)) } else { String::new() };
    let name = match clear.spin {
        Spin::Full => Some(text_with("clear.spin", &[("rows", &rows)])),
        Spin::Mini => Some(text_with("clear.mini", &[("rows", &rows)])),
        Spin::None => (clear.rows == 4).then_some(rows),
    };
    let lines = [
        clear.perfect.then(|| text("clear.perfect")),
        name,
        clear.back_to_back.then(|| text("clear.backToBack")),
        (clear.combo > 0).then(|| text_with("clear.combo", &[("count", &clear.combo.to_string())])),
        new_level.map(|level| text_with("clear.level", &[("level", &level.to_string())])),
    ];
    if lines.iter().any(Option::is_some) {
        let callout = dom::by_id("callout");
        callout.set_text("");
        lines.iter().flatten().for_each(|line| callout.add("p").set_text(line));
        callout.animate(&dom::json(FADE), &FADE_MS.into());
    }
}

/// Shows the shortest presses for a piece that was given back, until it is placed.
pub(crate) fn advise(presses: Option<&[Press]>) {
    let advice = dom::by_id("advice");
    advice.set_hidden(presses.is_none());
    let list = advice.find("ol");
    list.set_text("");
    for name in presses.unwrap_or_default().iter().map(name_of).chain(["action.hardDrop"]) {
        list.add("li").set_text(&text(name));
    }
}

fn name_of(press: &Press) -> &'static str {
    match press {
        Press::ToWall(Side::Left) => "finesse.leftWall",
        Press::ToWall(Side::Right) => "finesse.rightWall",
        Press::Tap(Side::Left) => "finesse.left",
        Press::Tap(Side::Right) => "finesse.right",
        Press::Turn(Turn::Clockwise) => "action.clockwise",
        Press::Turn(Turn::Anticlockwise) => "action.anticlockwise",
        Press::Turn(Turn::Half) => "action.halfTurn",
    }
}
