//! Other programs' files, told apart by their marks alone, because the page has no reader of JSON.

use std::borrow::Cow;

use super::Message;

const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];
/// What lz-string makes of `{"c":`, with which every replay of Jstris's begins.
const JSTRIS_CODE: &str = "N4IgxiBc";

pub(super) fn zip<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    message.text.starts_with("PK\u{3}\u{4}").then_some("".into())
}

/// Any mark at all may turn up in such bytes by chance.
pub(super) fn binary<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    let start = || message.text.chars().take(1000);
    let odd = ['\0', char::REPLACEMENT_CHARACTER];
    odd.iter().all(|&sign| start().any(|it| it == sign)).then_some("".into())
}

/// The layout of today has `replay`, after `gamemode`. The older one has `endcontext` and `ismulti`.
pub(super) fn tetrio_game<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    json_with(message, &["\"replay\":{", "\"gamemode\":", "\"endcontext\":", "\"ismulti\":"])
}

pub(super) fn tetrio_settings<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    json_with(message, &["\"handling\":{", "\"controls\":{"])
}

pub(super) fn tetrio_link<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    has_any(message.joined(), &["tetr.io/#R:", "tetr.io/#r:"]).then_some("".into())
}

pub(super) fn jstris<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    let is_code_or_link = has_any(message.joined(), &[JSTRIS_CODE, "jstris.jezevec10.com/replay"]);
    json_with(message, &["\"softDropId\":"]).or(is_code_or_link.then_some("".into()))
}

pub(super) fn json<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    json_with(message, &["\":"])
}

fn has_any(text: &str, marks: &[&str]) -> bool {
    marks.iter().any(|mark| text.contains(mark))
}

/// The marks have no spaces.
fn json_with<'a>(message: &'a Message, marks: &[&str]) -> Option<Cow<'a, str>> {
    let json = message.json.get_or_init(|| Json::in_text(message.text)).as_ref()?;
    has_any(&json.without_spaces, marks).then_some(json.text.as_str().into())
}

/// From its first brace to the end of the message.
pub(super) struct Json {
    text: String,
    without_spaces: String,
}

impl Json {
    fn in_text(text: &str) -> Option<Self> {
        let (start, quote) = text.match_indices('{').find_map(|(start, _)| {
            let next = text[start + 1..].trim_start().chars().next()?;
            (next == '"' || CURLY_QUOTES.contains(&next)).then_some((start, next))
        })?;
        // JSON needs no line break, and mail puts them even into its words and numbers.
        let mut text: String = text[start..].lines().map(str::trim).collect();
        if quote != '"' {
            text = text.replace(CURLY_QUOTES, "\"");
        }
        Some(Self { without_spaces: text.replace(' ', ""), text })
    }
}
