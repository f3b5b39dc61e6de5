//! Everything that a player has stored, as lines of text. Each line has a checksum of its own, so
//! damage costs only the line that it is in.

use super::crc::crc32;
use super::history::Entry;
use super::replay::{Replay, ReplayError};

/// Some 200,000 Sprints.
pub(crate) const MAX_TEXT: usize = 300_000_000;

const TITLE: &str = "fourfall-backup";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BackupError {
    NotABackup,
    CutOff,
    Damaged,
    Newer,
    TooLong,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Backup<'a> {
    /// Settings and records, by their keys.
    pub(crate) values: Vec<(&'a str, &'a str)>,
    /// Each with the text of its replay.
    pub(crate) games: Vec<(Entry, &'a str)>,
    /// Lines that were damaged or missing.
    pub(crate) skipped: u32,
}

pub(crate) fn is_backup(text: &str) -> bool {
    trimmed(text).starts_with(TITLE)
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}')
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

    /// `kind` is `value` or `game`. What could not be read back is left out.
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

impl<'a> Backup<'a> {
    pub(crate) fn read(text: &'a str) -> Result<Self, BackupError> {
        if text.len() > MAX_TEXT {
            return Err(BackupError::TooLong);
        }
        let mut lines = text.split(['\n', '\r']).map(trimmed).filter(|line| !line.is_empty());
        let title = lines.next().filter(|line| is_backup(line)).ok_or(BackupError::NotABackup)?;
        let last = lines.next_back().ok_or(BackupError::CutOff)?;
        let number_after =
            |word, line: &str| verified(line)?.strip_prefix(word)?.trim_start().parse::<u32>().ok();
        match number_after(TITLE, title) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(BackupError::Newer),
            _ => return Err(BackupError::Damaged),
        }
        let records = number_after("end", last).ok_or(BackupError::CutOff)?;

        let mut backup = Self::default();
        for line in lines.filter_map(verified) {
            match line.split_once(' ') {
                Some(("value", record)) => backup.values.extend(record.split_once(' ')),
                Some(("game", record)) => backup.games.extend(read_game(record)?),
                _ => {}
            }
        }
        backup.skipped = records.saturating_sub((backup.values.len() + backup.games.len()) as u32);
        Ok(backup)
    }
}

/// `None` if the game is damaged.
fn read_game(record: &str) -> Result<Option<(Entry, &str)>, BackupError> {
    let Some((entry, text)) = record.rsplit_once(' ') else { return Ok(None) };
    match (Entry::from_text(entry), Replay::from_text(text)) {
        (_, Err(ReplayError::Newer)) => Err(BackupError::Newer),
        (Some(entry), Ok(replay))
            if (entry.time, entry.lines) == (replay.result.time, replay.result.lines) =>
        {
            Ok(Some((entry, text)))
        }
        _ => Ok(None),
    }
}
