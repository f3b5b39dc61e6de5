//! What stands by a name in a room: a team's colour and shape, a bot's mark, and the signal.

use web_sys::HtmlElement;

use crate::dom::ElementExt;
use crate::page::ui::strings::{counted, text};

pub(super) fn team_name(team: u8) -> String {
    text(&format!("room.team.{team}"))
}

/// `within` has a `bdi`, a `.team` and a `.bot`.
pub(super) fn draw_name(within: &HtmlElement, name: &str, team: Option<u8>, is_bot: bool) {
    within.find("bdi").update_text(name);
    let mark = within.find(".team");
    mark.set_attr("data-team", &team.map(|it| it.to_string()).unwrap_or_default());
    label(&mark, team.map(team_name));
    label(&within.find(".bot"), is_bot.then(|| text("room.bot")));
}

/// Three bars, of which a longer round trip lights fewer. `None` is for someone who is away.
pub(super) fn draw_signal(signal: &HtmlElement, delay_ms: Option<u32>) {
    const SLOWEST_MS: [u32; 3] = [u32::MAX, 300, 120];
    let bars = SLOWEST_MS.iter().filter(|&&slowest| delay_ms.is_some_and(|it| it <= slowest));
    let words = delay_ms.map_or_else(|| text("room.away"), |ms| counted("room.delay", ms));
    signal.set_attr("data-bars", &bars.count().to_string());
    signal.set_attr("aria-label", &words);
    signal.set_attr("title", &words);
}

/// Isolated, or a name that reads from the right would take the words around it along.
pub(super) fn isolated<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(names.into_iter().map(|name| format!("\u{2068}{name}\u{2069}"))).join(", ")
}

fn label(mark: &HtmlElement, words: Option<String>) {
    mark.set_hidden(words.is_none());
    for attribute in ["aria-label", "title"] {
        mark.set_attr(attribute, words.as_deref().unwrap_or_default());
    }
}
