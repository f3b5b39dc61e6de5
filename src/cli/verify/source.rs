//! Finds the game that an argument stands for: a file, standard input, a link or the text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::foreign::{self, tetrio};
use crate::formats::backup;
use crate::formats::replay::{MAX_TEXT, Replay, ReplayError};
use crate::text::Excerpt;

/// Room for the longest replay in UTF-16, with line breaks.
const MAX_BYTES: usize = 4 * MAX_TEXT;

pub(super) enum Source {
    Replay(Replay),
    Tetrio(tetrio::Game),
}

pub(super) fn load(argument: &Path, input: &mut dyn Read) -> Result<Source, String> {
    let unreadable = |error| format!("cannot read {}: {error}", argument.display());
    let bytes = if argument == Path::new("-") {
        read(input).map_err(unreadable)?
    } else if argument.exists() {
        File::open(argument).and_then(|mut file| read(&mut file)).map_err(unreadable)?
    } else {
        return from_argument(&argument.to_string_lossy()).map(Source::Replay);
    };
    // Notepad and PowerShell may save a text as UTF-16. `decode` follows their byte order mark.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let replay = match bytes.len() {
        0 => return Err("replay: it is empty".into()),
        _ if foreign::is_json(&text) => {
            return tetrio::play(&text).map(Source::Tetrio).map_err(|error| error.to_string());
        }
        1..=MAX_BYTES => from_file(&text),
        _ => Err(ReplayError::TooLong),
    };
    replay.map(Source::Replay).map_err(|error| error.to_string())
}

/// A backup holds many replays, and a result of the first would pass for that of the file.
fn from_file(text: &str) -> Result<Replay, ReplayError> {
    if backup::is_backup(text) { Err(ReplayError::NotAReplay) } else { Replay::from_text(text) }
}

fn from_argument(text: &str) -> Result<Replay, String> {
    Replay::from_text(text).map_err(|error| match error {
        ReplayError::NotAReplay => {
            format!("{} is not a file, a link with \"#replay=\" or a replay's text", Excerpt(text))
        }
        _ => error.to_string(),
    })
}

fn read(stream: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
