//! Undoes what chats, mail and address bars do to text on its way here.

use crate::text::has_no_width;

/// Marks that may stand around a text in a sentence, and are in no format's alphabet.
const PUNCTUATION: &str = ".,;:!?\"'`()[]<>*|…“”‘’«»。，！？）（";

pub(super) fn is_punctuation(symbol: char) -> bool {
    PUNCTUATION.contains(symbol)
}

/// Without percent-escapes, spaces, line breaks or invisible marks. A `+` stays as it is.
pub(super) fn clean(text: &str) -> String {
    without(text, |symbol| symbol.is_whitespace() || has_no_width(symbol))
}

/// The same, but with its spaces and line breaks.
pub(super) fn clean_words(text: &str) -> String {
    without(text, has_no_width)
}

fn without(text: &str, is_unwanted: fn(char) -> bool) -> String {
    let mut text = text.to_owned();
    // Twice, for a link that was wrapped in another.
    for _ in 0..2 {
        text.retain(|symbol| !is_unwanted(symbol));
        text = unescape(&text);
    }
    text.retain(|symbol| !is_unwanted(symbol));
    text
}

/// Decodes the `%41` escapes of ASCII, and leaves all else as it is.
fn unescape(text: &str) -> String {
    let mut parts = text.split('%');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let digit = |index| char::from(*part.as_bytes().get(index)?).to_digit(16);
        let (symbol, rest) = match digit(0).zip(digit(1)) {
            Some((high @ 0..8, low)) => (char::from((high * 16 + low) as u8), &part[2..]),
            _ => ('%', part),
        };
        plain.push(symbol);
        plain.push_str(rest);
    }
    plain
}
