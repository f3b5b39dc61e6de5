//! Boards as people write them: with `/`, spaces or lines between the rows, `#`, `X`, `G` or a piece's
//! letter for a cell, and `.` or `_` for none.

use std::borrow::Cow;

use super::Message;
use crate::blocks::Kind;
use crate::formats::pasted;
use crate::moves::WIDTH;

/// A word of fewer signs is more likely a word than a row with a mistake.
const SHORTEST_ROW: usize = 7;
/// What word processors and phones make of three dots.
const ELLIPSIS: (char, &str) = ('…', "...");

pub(super) fn sound<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    mistyped(message).filter(|rows| is_sound(rows))
}

pub(super) fn mistyped<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    let (first, last) = ends_of_rows(message.letter()?)?;
    let mut written = message.span(first, last);
    if let Some((above, line)) = written.rsplit_once("\n\n")
        && line.trim().bytes().all(|sign| sign == b'_')
    {
        written = above;
    }
    let boards =
        paragraphs(written, message).into_iter().map(|paragraph| in_paragraph(paragraph, message));
    let mut boards = boards.skip_while(Option::is_none);
    let board = boards.next()??;
    // They may be one board or two. The empty row has them refused.
    let below = boards.next().flatten().filter(|rows| is_sound(rows));
    Some(below.map_or(board.clone(), |below| format!("{board}//{below}").into()))
}

/// A blank line ends one, unless there is one after every row, as some mail has.
fn paragraphs<'a>(written: &'a str, message: &'a Message) -> Vec<&'a str> {
    let lines = Vec::from_iter(written.lines().map(str::trim));
    let is_double_spaced =
        !ends_in_its_first_line(written) && lines.windows(2).all(|pair| pair.contains(&""));
    let blank_lines = 1 + usize::from(is_double_spaced);
    let starts = lines.windows(blank_lines + 1).filter_map(|window| {
        let (line, above) = window.split_last()?;
        (!line.is_empty() && above.iter().all(|it| it.is_empty())).then_some(*line)
    });
    let (mut paragraphs, mut rest) = (Vec::new(), written);
    for start in starts {
        let next = message.span(start, &written[written.len()..]);
        paragraphs.push(&rest[..rest.len() - next.len()]);
        rest = next;
    }
    paragraphs.push(rest);
    paragraphs
}

/// As one with slashes does, unless it has been wrapped.
fn ends_in_its_first_line(written: &str) -> bool {
    let (line, rest) = written.split_once('\n').unwrap_or((written, ""));
    let goes_on = line.trim_end().ends_with('/') || rest.trim_start().starts_with('/');
    line.contains('/') && !goes_on && is_sound(&rows_of(line))
}

/// Every word from the first row to the last counts, so that no row with a mistake is passed over.
fn in_paragraph<'a>(paragraph: &str, message: &Message) -> Option<Cow<'a, str>> {
    let (first, last) = ends_of_rows(paragraph)?;
    let written = message.span(first, last).trim_matches(['*', '?']);
    let mut rows = rows_of(written);
    let has_full_stop = rows.rsplit('/').next()?.len() == WIDTH + 1 && rows.ends_with('.');
    if has_full_stop && !message.is_only(written) {
        rows.pop();
    }
    // One row of letters and dots may be "LOL......." or "XOXO......".
    let is_drawn = written.matches(['#', 'X']).count() >= 2
        && (written.contains('#') || !rows.contains(char::is_alphabetic));
    let is_stack = rows.contains('/') && is_sound(&rows) && rows.contains(is_filled);
    let is_board = (is_drawn || is_stack) && rows.contains('.') && is_mostly_cells(written);
    is_board.then_some(rows.into())
}

/// As the option `board` has them. What is no cell stays, for that option's check to name.
pub(crate) fn rows_of(text: &str) -> String {
    let text = text.replace(ELLIPSIS.0, ELLIPSIS.1);
    // Where slashes end the rows, a line break may have fallen anywhere.
    let end = if text.contains('/') { '/' } else { '\n' };
    let mut rows = Vec::new();
    for part in text.trim_matches(|it| it == end || is_gap(it)).split(end) {
        let (mut row, mut cells) = (String::new(), 0);
        for word in words_of(part) {
            let more = word.chars().count();
            if cells > 0 && cells + more > WIDTH {
                rows.push(std::mem::take(&mut row));
                cells = 0;
            }
            row.extend(word.chars().map(|sign| cell_of(sign).unwrap_or(sign)));
            cells += more;
        }
        if cells > 0 || end == '/' {
            rows.push(row);
        }
    }
    rows.join("/")
}

/// The first and the last line or word that looks like rows.
fn ends_of_rows(text: &str) -> Option<(&str, &str)> {
    let (mut first, mut last, mut may_go_on) = (None, None, false);
    for line in text.lines() {
        let mut note = |part| (first, last) = (first.or(Some(part)), Some(part));
        if is_line_of_rows(line, may_go_on) {
            note(line);
        } else {
            for word in words_of(line) {
                if is_word_of_rows(word) {
                    note(word);
                }
            }
        }
        may_go_on = last.is_some_and(|part| part.contains('/') && line.ends_with(part));
    }
    first.zip(last)
}

/// Its cells may have spaces between them, or be the last few of a row that was wrapped.
fn is_line_of_rows(line: &str, may_go_on: bool) -> bool {
    let is_spelt_out = words_of(line).all(|word| word.chars().count() == 1);
    let is_plain_cell = |sign: char| cell_of(sign).is_some() && !sign.is_lowercase();
    let has_only_cells = signs_of(line).all(is_plain_cell) && signs_of(line).next().is_some();
    let is_enough = may_go_on || line.contains('#') || signs_of(line).count() >= SHORTEST_ROW;
    (has_only_cells && is_enough || is_spelt_out && is_mostly_cells(line)) && !is_rule(line)
}

fn is_word_of_rows(word: &str) -> bool {
    word.contains(['#', '.', '_', 'X', ELLIPSIS.0]) && is_mostly_cells(word) && !is_rule(word)
}

fn is_mostly_cells(text: &str) -> bool {
    let (mut signs, mut strangers) = (0, 0);
    for sign in signs_of(text) {
        signs += 1;
        strangers += usize::from(cell_of(sign).is_none());
    }
    signs >= SHORTEST_ROW && 5 * strangers <= signs
}

/// Such as the line that mail draws above a signature.
fn is_rule(text: &str) -> bool {
    let text = text.trim();
    text.len() > 2 * WIDTH && text.bytes().all(|byte| byte == text.as_bytes()[0])
}

fn is_sound(rows: &str) -> bool {
    rows.split('/').all(|row| row.len() == WIDTH && row.chars().all(|it| cell_of(it).is_some()))
}

fn is_filled(sign: char) -> bool {
    cell_of(sign).is_some_and(|cell| cell != '.')
}

fn cell_of(sign: char) -> Option<char> {
    match sign {
        '.' | '_' => Some('.'),
        '#' | 'X' | 'x' | 'G' => Some('#'),
        _ => Kind::from_letter(sign).map(Kind::letter),
    }
}

/// All that could be cells.
fn signs_of(text: &str) -> impl Iterator<Item = char> {
    let signs = text.chars().filter(|&sign| sign != '/' && !is_gap(sign));
    signs.flat_map(|sign| match sign == ELLIPSIS.0 {
        true => std::iter::repeat_n('.', ELLIPSIS.1.len()),
        false => std::iter::repeat_n(sign, 1),
    })
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// A `?` or a `*` among cells is a mistake to report.
fn is_gap(sign: char) -> bool {
    sign.is_whitespace()
        || pasted::is_of_spaceless_script(sign)
        || pasted::is_punctuation(sign) && !['.', '?', '*', ELLIPSIS.0].contains(&sign)
}
