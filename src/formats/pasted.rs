//! Undoes what chats, mail and address bars do to text on its way here.

/// Marks that may stand around a text in a sentence, and are in no format's alphabet.
const PUNCTUATION: &str = ".,;:!?\"'`()[]<>*|…“”‘’«»。，！？）（";

pub(super) fn is_punctuation(symbol: char) -> bool {
    PUNCTUATION.contains(symbol)
}

/// Without percent-escapes, spaces, line breaks or invisible marks. A `+` stays as it is.
pub(super) fn clean(text: &str) -> String {
    let is_invisible = |symbol: char| {
        symbol.is_whitespace()
            || matches!(symbol, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let mut text = text.to_owned();
    // Twice, for a link that was wrapped in another.
    for _ in 0..2 {
        text.retain(|symbol| !is_invisible(symbol));
        text = unescape(&text);
    }
    text.retain(|symbol| !is_invisible(symbol));
    text
}

/// Decodes the `%41` escapes of ASCII, and leaves all else as it is.
pub(super) fn unescape(text: &str) -> String {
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
