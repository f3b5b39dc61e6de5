//! Text that people typed.

use std::fmt;

pub(crate) fn without_spaces(text: &str) -> String {
    text.chars().filter(|symbol| !symbol.is_whitespace()).collect()
}

/// Whether `typed` is `name`, in any case and with any spaces.
pub(crate) fn is_named(typed: &str, name: &str) -> bool {
    without_spaces(typed).eq_ignore_ascii_case(name)
}

/// The start of a text, short enough for a message.
pub(crate) fn shortened(text: &str) -> String {
    const LIMIT: usize = 32;
    let ellipsis = text.chars().nth(LIMIT).map(|_| '…');
    text.chars().take(LIMIT).chain(ellipsis).collect()
}

/// Displays a text shortened and in quotes.
pub(crate) struct Excerpt<'a>(pub(crate) &'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{}\"", shortened(self.0))
    }
}

/// A soft hyphen, a byte order mark, or a mark for joining, breaking or direction.
pub(crate) fn has_no_width(symbol: char) -> bool {
    matches!(symbol, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Cut to size, and without what would not show or would turn the text around it.
pub(crate) fn as_name(text: &str, longest: usize) -> String {
    let turns = |symbol| matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spaced = text.trim().chars().map(|it| if it.is_whitespace() { ' ' } else { it });
    let shown = spaced.filter(|&it| !it.is_control() && !has_no_width(it) && !turns(it));
    shown.take(longest).collect::<String>().trim().to_owned()
}
