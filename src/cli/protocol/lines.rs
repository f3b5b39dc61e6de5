//! From a stream of bytes to messages, in bounded memory whatever the other side sends.

use std::io::{BufRead, Read};

use serde::de::DeserializeOwned;

use super::{LineError, from_line};

/// A `start` takes about 2,000 bytes.
pub(super) const MAX_LINE: usize = 1_000_000;

/// One item for each line that is not blank, until the stream ends or fails.
pub(crate) fn messages<Message: DeserializeOwned>(
    mut stream: impl BufRead,
) -> impl Iterator<Item = Result<Message, LineError>> {
    let mut is_within_long_line = false;
    std::iter::from_fn(move || {
        loop {
            if std::mem::take(&mut is_within_long_line) {
                stream.skip_until(b'\n').ok()?;
            }
            let mut bytes = Vec::new();
            stream.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
            if *bytes.last()? != b'\n' && bytes.len() > MAX_LINE {
                is_within_long_line = true;
                return Some(Err(LineError::TooLong));
            }
            let Ok(line) = str::from_utf8(&bytes) else { return Some(Err(LineError::NotUtf8)) };
            let line = line.trim_start_matches('\u{feff}').trim();
            if !line.is_empty() {
                return Some(from_line(line));
            }
        }
    })
}
