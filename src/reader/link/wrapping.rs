//! Joins the links that mail has broken over lines. A link has no checksum, so what tells the rest of
//! one from a word of the sender's is the part that it was broken in.

use super::{LONGEST, NAME, PICTURE, Site, is_gap, name_of, starts_with_hex, unescaped};
use crate::blocks::NamedRules;
use crate::engine::GameMode;
use crate::formats::pasted;

/// Those at which mail programs wrap.
const WIDTHS: [usize; 6] = [70, 72, 74, 76, 78, 80];
/// Each break has the link so far looked at again.
const MOST_BREAKS: usize = 40;
/// That of the codes that the page makes up.
const ROOM_CODE: usize = 12;

/// A line's end, after what may be the start of a link.
struct Break<'a> {
    /// Without its escapes.
    link: &'a str,
    /// The first word of the next line.
    more: &'a str,
    is_more_alone: bool,
    /// Whether the line is as long as a wrapped one would be.
    is_line_full: bool,
}

pub(super) fn undone(text: &str, site: Site) -> String {
    let width = text.lines().map(|line| line.trim().chars().count()).max().unwrap_or(0);
    let (mut joined, mut is_line_full) = (String::new(), false);
    // Where the last word of `joined` begins, and how many lines have been added to it.
    let (mut start, mut breaks) = (0, 0);
    for line in text.lines().map(str::trim) {
        let word = &joined[start..];
        if breaks < MOST_BREAKS && word.len() < LONGEST && goes_on(word, line, is_line_full, site) {
            breaks += 1;
        } else {
            joined.push('\n');
            (start, breaks) = (joined.len(), 0);
        }
        if let Some(space) = line.rfind(' ') {
            (start, breaks) = (joined.len() + space + 1, 0);
        }
        joined.push_str(line);
        is_line_full = WIDTHS.contains(&width) && line.chars().count() == width;
    }
    joined
}

fn goes_on(word: &str, line: &str, is_line_full: bool, site: Site) -> bool {
    let escaped = word.rsplit(is_gap).next().unwrap_or_default();
    if !escaped.contains([':', '?', '#', '%']) {
        return false;
    }
    let link = unescaped(escaped);
    let more = line.split(is_gap).next().unwrap_or_default();
    let is_more_alone = !line.contains(' ');
    let has_mark = link.trim_end_matches(pasted::is_punctuation).contains(['?', '#']);
    let is_link = link.contains("://") || has_mark || link == "?" || escaped.contains("%3");
    let is_another = more.contains("://") || has_mark && more.contains('?');
    let is_in_brackets = word.rsplit('>').next().is_some_and(|it| it.contains('<'));
    let has_more = is_in_brackets || more.contains(char::is_alphanumeric) || link.contains(PICTURE);
    if !is_link || is_another || !has_more {
        return false;
    }
    let is_in_escape =
        escaped.bytes().rev().take(2).any(|byte| byte == b'%') || link.ends_with('%');
    let has_escape = more.split('%').skip(1).any(starts_with_hex);
    let more = more.trim_end_matches(pasted::is_punctuation);
    is_in_brackets
        || is_in_escape
        || has_escape
        || Break { link: &link, more, is_more_alone, is_line_full }.is_within_link(site)
}

impl Break<'_> {
    fn is_within_link(&self, site: Site) -> bool {
        let Self { link, more, .. } = *self;
        let Some(mark) = link.rfind(['?', '#']) else {
            return more.contains(['?', '#']) || self.is_line_full;
        };
        let is_in_fragment = link[mark..].starts_with('#');
        let field = link[mark + 1..].rsplit('&').next().unwrap_or_default();
        match field.split_once('=') {
            _ if is_in_fragment && more.contains('#') => false,
            None if is_in_fragment => (site.has_page)(name_of(&[field, more].concat())),
            None | Some((_, "")) => true,
            Some(_) if more.contains('&') && more.contains('=') => true,
            Some(_) if more.contains('#') => {
                let page = name_of(more.rsplit('#').next().unwrap_or_default());
                (site.has_page)(page) || self.is_line_full
            }
            Some((name, value)) => self.is_within_value(name, value),
        }
    }

    fn is_within_value(&self, name: &str, value: &str) -> bool {
        let (more, whole) = (self.more, [value, self.more].concat());
        let is_number = |text: &str| text.bytes().all(|it| it.is_ascii_digit() || it == b'.');
        let is_capitalised =
            more.starts_with(char::is_uppercase) && more.chars().skip(1).all(char::is_lowercase);
        match name {
            "mode" => GameMode::named(&whole).is_some(),
            "rules" if !value.contains(NAME) => {
                NamedRules::parse(&whole).is_ok()
                    || NamedRules::parse(value).is_err()
                    || more.starts_with(['_', '-'])
            }
            "queue" => {
                (more.len() > 1 || self.is_more_alone)
                    && more.chars().all(|it| "IJLOSTZ0123".contains(it))
            }
            "room" => self.is_line_full && value.len() < ROOM_CODE && !is_capitalised,
            _ if is_number(value) => is_number(more) && (self.is_more_alone || self.is_line_full),
            _ => self.is_line_full && !is_capitalised,
        }
    }
}
