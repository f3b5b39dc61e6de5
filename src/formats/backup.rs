//! Everything that a player has stored, as lines of text. Each line has a checksum of its own, so
//! damage costs only the line that it is in.

use std::ops::Range;

use super::crc::crc32;
use super::history::Entry;
use super::replay::{Replay, ReplayError};
use crate::text::has_no_width;
use crate::time::Micros;

/// Some 200,000 Sprints.
pub(crate) const MAX_TEXT: usize = 300_000_000;

const TITLE: &str = "fourfall-backup";
const VERSION: u32 = 2;
const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// Every setting, ranking and puzzle, and decades of daily games. Further ones are skipped.
const MOST_VALUES: usize = 20_000;
const LONGEST_VALUE: usize = 10_000;
/// Some 20 ms in a browser. A line counts as a little longer than it is.
const BYTES_A_SLICE: usize = 200_000;
const BYTES_A_LINE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BackupError {
    NotABackup,
    CutOff,
    Damaged,
    Newer,
    TooLong,
}

/// One that is read a little at a time.
#[derive(Debug, Default)]
pub(crate) struct Backup {
    /// Settings and records, by their keys.
    pub(crate) values: Vec<(String, String)>,
    /// Each with where its replay is in the text.
    pub(crate) games: Vec<(BackedUpGame, Range<usize>)>,
    text: String,
    unread: Range<usize>,
    /// How many records its last line counts.
    promised: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BackedUpGame {
    Finished(Box<Entry>),
    /// With the name that it is saved under, and its time.
    UnderWay(String, Micros),
}

pub(crate) fn is_backup(text: &str) -> bool {
    trimmed(text).starts_with(TITLE)
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || has_no_width(symbol))
}

/// A line without its checksum, if that is right.
fn verified(line: &str) -> Option<&str> {
    let (content, checksum) = line.rsplit_once(' ')?;
    (checksum.parse() == Ok(crc32(content.as_bytes()))).then_some(content)
}

/// Writes a backup a line at a time.
pub(crate) struct Writer {
    text: String,
    records: u32,
}

impl Writer {
    pub(crate) fn new() -> Self {
        let mut writer = Self { text: String::new(), records: 0 };
        writer.line(&format!("{TITLE} {VERSION}"));
        writer
    }

    fn line(&mut self, content: &str) {
        self.text += &format!("{content} {}\n", crc32(content.as_bytes()));
    }

    /// `kind` is `value`, `game` or `save`. What could not be read back is left out.
    pub(crate) fn record(&mut self, kind: &str, key: &str, value: &str) {
        if !key.contains(char::is_control) && !value.contains(char::is_control) {
            self.line(&format!("{kind} {key} {value}"));
            self.records += 1;
        }
    }

    pub(crate) fn finish(mut self) -> Result<String, BackupError> {
        self.line(&format!("end {}", self.records));
        (self.text.len() <= MAX_TEXT).then_some(self.text).ok_or(BackupError::TooLong)
    }
}

impl Backup {
    /// Checks its first and last lines.
    pub(crate) fn open(text: String) -> Result<Self, BackupError> {
        if text.len() > MAX_TEXT {
            return Err(BackupError::TooLong);
        } else if !is_backup(&text) {
            return Err(BackupError::NotABackup);
        }
        let text = with_plain_spaces(text);
        let (start, end) = (text.len() - text.trim_start().len(), text.trim_end().len());
        let line_ends = text[start..end].find(LINE_ENDS).zip(text[start..end].rfind(LINE_ENDS));
        let (first, last) = line_ends.ok_or(BackupError::CutOff)?;
        let unread = start + first..start + last;
        let number_after = |word, line: &str| {
            verified(line.trim())?.strip_prefix(word)?.trim_start().parse::<u32>().ok()
        };
        match number_after(TITLE, &text[..unread.start]) {
            Some(1..=VERSION) => {}
            Some(version) if version > VERSION => return Err(BackupError::Newer),
            _ => return Err(BackupError::Damaged),
        }
        let promised = number_after("end", &text[unread.end..]).ok_or(BackupError::CutOff)?;
        Ok(Self { text, unread, promised, ..Self::default() })
    }

    /// Reads one slice of the lines, and says whether that was the last.
    pub(crate) fn work(&mut self) -> Result<bool, BackupError> {
        let mut work = 0;
        while work < BYTES_A_SLICE && !self.unread.is_empty() {
            let rest = &self.text[self.unread.clone()];
            let length = rest.find(LINE_ENDS).unwrap_or(rest.len());
            self.read_line(self.unread.start..self.unread.start + length)?;
            self.unread.start += length + 1;
            work += length + BYTES_A_LINE;
        }
        Ok(self.unread.is_empty())
    }

    pub(crate) fn percent(&self) -> u8 {
        (self.unread.start as u64 * 100 / self.text.len() as u64) as u8
    }

    /// Lines that were damaged or missing.
    pub(crate) fn skipped(&self) -> u32 {
        self.promised.saturating_sub((self.values.len() + self.games.len()) as u32)
    }

    pub(crate) fn replay(&self, place: &Range<usize>) -> &str {
        &self.text[place.clone()]
    }

    fn read_line(&mut self, place: Range<usize>) -> Result<(), BackupError> {
        let line = self.text[place.clone()].trim_start();
        let Some(content) = verified(line.trim_end()) else { return Ok(()) };
        let Some((kind, record)) = content.split_once(' ') else { return Ok(()) };
        if kind == "value" {
            let fits = self.values.len() < MOST_VALUES && record.len() <= LONGEST_VALUE;
            if fits && let Some((key, value)) = record.split_once(' ') {
                self.values.push((key.to_owned(), value.to_owned()));
            }
        } else if let Some((name, replay)) = record.rsplit_once(' ') {
            let end = place.end - line.len() + content.len();
            self.games
                .extend(read_game(kind, name, replay)?.map(|it| (it, end - replay.len()..end)));
        }
        Ok(())
    }
}

/// Mail and word processors put in spaces of their own, and marks of no width.
fn with_plain_spaces(text: String) -> String {
    if text.bytes().all(|byte| byte.is_ascii() && byte != b'\t') {
        return text;
    }
    let is_space = |symbol: char| symbol.is_whitespace() && !LINE_ENDS.contains(&symbol);
    let visible = text.chars().filter(|&symbol| !has_no_width(symbol));
    visible.map(|symbol| if is_space(symbol) { ' ' } else { symbol }).collect()
}

/// `None` if the game is damaged.
fn read_game(kind: &str, name: &str, replay: &str) -> Result<Option<BackedUpGame>, BackupError> {
    let result = match Replay::from_text(replay) {
        Ok(replay) => replay.result,
        Err(ReplayError::Newer) => return Err(BackupError::Newer),
        Err(_) => return Ok(None),
    };
    let agrees = |entry: &Entry| (entry.time, entry.lines) == (result.time, result.lines);
    Ok(match kind {
        "game" => Entry::from_text(name).filter(agrees).map(Box::new).map(BackedUpGame::Finished),
        "save" => Some(BackedUpGame::UnderWay(name.to_owned(), result.time)),
        _ => None,
    })
}
