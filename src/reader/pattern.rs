//! Queues such as `IOLJSZT`, and patterns such as `I,[SZ]p2,*p4`. The solver reads them.

use std::borrow::Cow;

use super::Message;
use crate::blocks::Kind;
use crate::formats::fumen::QUIZ;
use crate::formats::pasted;

/// Shorter runs of these letters are often words: "LISTS", "TOOLS".
const SHORTEST_AMONG_WORDS: usize = 7;
const SHORTEST_ALONE: usize = 4;
/// With the bars of a chat's spoiler.
const QUOTES: &str = "`'\"|";
/// Those that can stand around a pattern, and not at its ends.
const STOPS: [char; 7] = ['.', ',', '?', '(', ')', '<', '>'];

/// The words beside it that could be more of it count too, so that none with a mistake is passed over.
pub(super) fn find<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    let is_gap = |sign: char| {
        sign.is_whitespace()
            || QUOTES.contains(sign)
            || pasted::is_of_spaceless_script(sign)
            || !sign.is_ascii() && pasted::is_punctuation(sign)
    };
    let words = message.letter()?.split(is_gap).filter(|word| !word.is_empty());
    let (mut first, mut last, mut run) = (None, None, None);
    let mut is_in_pattern = false;
    let mut rest = words.clone().peekable();
    while let Some(word) = rest.next() {
        let is_pronoun = word == "I" && rest.peek().is_some_and(|next| !could_be_part(next));
        if is_pattern(word) || could_be_part(word) && !is_pronoun {
            run = run.or(Some(word));
            is_in_pattern |= is_pattern(word);
        } else {
            (run, is_in_pattern) = (None, false);
        }
        if is_in_pattern {
            (first, last) = (first.or(run), Some(word));
        }
    }
    if is_lone_queue(words.clone()) {
        (first, last) = (words.clone().next(), words.clone().next_back());
    }
    Some(trimmed(message.span(first?, last?)).into())
}

/// For a field that takes nothing but a queue. `None` if there is anything else in it.
pub(crate) fn pieces_of(text: &str) -> Option<Vec<Kind>> {
    let is_gap =
        |sign| char::is_whitespace(sign) || pasted::is_punctuation(sign) && !"#*[]".contains(sign);
    let signs = pasted::plain(text.to_owned()).replace(is_gap, "");
    let quiz = signs.strip_prefix(QUIZ).map(|rest| rest.replace(['[', ']'], ""));
    quiz.unwrap_or(signs).chars().map(Kind::from_letter).collect()
}

/// Without the punctuation of its sentence. A `!` is the pattern's own only after a set.
fn trimmed(text: &str) -> &str {
    let core = text.trim_start_matches(STOPS);
    let bare = core.trim_end_matches(|sign| STOPS.contains(&sign) || sign == '!');
    let is_of_set = bare.ends_with(['*', ']']) && core[bare.len()..].starts_with('!');
    &core[..bare.len() + usize::from(is_of_set)]
}

fn is_pattern(word: &str) -> bool {
    let word = trimmed(word);
    let has_draw =
        word.as_bytes().windows(3).any(|it| matches!(it, [b'*' | b']', b'p', b'1'..=b'7']));
    let is_queue = word.chars().all(|sign| is_capital_piece(sign) || sign == ',')
        && word.matches(is_capital_piece).count() >= SHORTEST_AMONG_WORDS;
    let has_set = has_draw || word.contains("*!") || word.contains("]!");
    is_queue || has_set && could_be_part(word) || word.starts_with(QUIZ)
}

/// In small letters it must have a set, or be too long for a word of those letters.
fn could_be_part(word: &str) -> bool {
    let word = trimmed(word);
    let is_piece = |sign| Kind::from_letter(sign).is_some();
    let strangers =
        word.chars().filter(|&it| !is_piece(it) && !"*[]^!,;p1234567".contains(it)).count();
    let length = word.chars().count();
    let is_in_capitals = word.contains(is_capital_piece) && !word.contains(char::is_lowercase);
    (is_in_capitals || word.contains(['*', '['])) && 3 * strangers <= length && !word.ends_with(':')
        || length >= SHORTEST_AMONG_WORDS && strangers <= 1 && word.contains(is_piece)
}

/// One word, or single letters, with nothing else.
fn is_lone_queue<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let (mut count, mut pieces, mut has_small_letters) = (0, 0, false);
    for word in words {
        count += 1;
        for sign in word.chars().filter(|&sign| sign != ',') {
            if Kind::from_letter(sign).is_none() {
                return false;
            }
            pieces += 1;
            has_small_letters |= sign.is_lowercase();
        }
    }
    let least = if has_small_letters { SHORTEST_AMONG_WORDS } else { SHORTEST_ALONE };
    pieces >= least && (count == 1 || count == pieces)
}

fn is_capital_piece(sign: char) -> bool {
    sign.is_ascii_uppercase() && Kind::from_letter(sign).is_some()
}
