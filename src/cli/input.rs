//! What an argument stands for: a file, gzipped or not, or the text itself. The reader says what that is.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use crate::formats::fumen::Fumen;
use crate::formats::pasted;
use crate::formats::replay::{MAX_TEXT, ReplayError};
use crate::moves::{Field, WIDTH};
use crate::reader::{self, FieldError, Found, Kind, MOST_UNPACKED, read_off_site};
use crate::solver::Pattern;
use crate::study::fumens;
use crate::text::Excerpt;

/// Room for the longest replay in UTF-16, with line breaks.
const MOST_BYTES: usize = 4 * MAX_TEXT;
const GZIP: [u8; 2] = [0x1f, 0x8b];

pub(super) const BOARD_HELP: &str = "Rows of 10 down to the floor, with '/', spaces or lines between; \
    '.' or '_' is empty, and '#', 'X' or a piece's letter filled. Or a fumen, or a file with either";

pub(super) fn wrong_kind(kind: Kind, taker: &str, wanted: &str) -> String {
    format!("this is {}, and {taker} takes {wanted}", kind.noun())
}

/// `None` if there is no such file.
pub(super) fn file(path: &Path) -> Result<Option<String>, String> {
    if !path.exists() {
        return Ok(None);
    }
    let text = File::open(path).and_then(|mut file| text_of(&mut file));
    text.map(Some).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

fn piped(stdin: &mut dyn Read) -> Result<String, String> {
    text_of(stdin).map_err(|error| format!("cannot read the input: {error}"))
}

pub(super) fn text_of(stream: &mut dyn Read) -> io::Result<String> {
    let mut bytes = at_most(MOST_BYTES, stream, "it has")?;
    if bytes.starts_with(&GZIP) {
        let unpacked = at_most(MOST_UNPACKED, &mut MultiGzDecoder::new(&*bytes), "it unpacks to");
        bytes = unpacked.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => error,
            _ => io::Error::other("it is gzipped, and damaged or cut off"),
        })?;
    }
    // Notepad and PowerShell may save a text as UTF-16. `decode` follows their byte order mark.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if text.trim().is_empty() {
        Err(io::Error::other("it is empty"))
    } else {
        Ok(text.into_owned())
    }
}

fn at_most(most: usize, stream: &mut dyn Read, verb: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if stream.take(most as u64 + 1).read_to_end(&mut bytes)? > most {
        let words = format!("{verb} more than the limit of {most} bytes");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, words));
    }
    Ok(bytes)
}

/// One of ours, or a game from TETR.IO. `-` is standard input.
pub(super) fn replay(
    argument: &Path,
    stdin: &mut dyn Read,
    command: &str,
) -> Result<Found, String> {
    const OURS: &[Kind] = &[Kind::Review, Kind::Replay];
    let stored = match argument == Path::new("-") {
        true => Some(piped(stdin)?),
        false => file(argument)?,
    };
    let found = match stored {
        Some(text) => {
            read_off_site(text, OURS).ok_or_else(|| ReplayError::NotAReplay.to_string())?
        }
        None => {
            let text = argument.to_string_lossy();
            read_off_site(text.to_string(), OURS).ok_or_else(|| {
                format!(
                    "{} is not a file, a link with \"#replay=\" or a replay's text",
                    Excerpt(&text)
                )
            })?
        }
    };
    match found.kind {
        Kind::Replay | Kind::Review | Kind::TetrioGame => Ok(found),
        kind => Err(wrong_kind(kind, command, "a replay of Fourfall or of TETR.IO")),
    }
}

pub(super) const DRAWABLE: &str = "a fumen, a replay, a study, an exercise or a board";

/// `-` is standard input.
pub(super) fn drawable(argument: &str, stdin: &mut dyn Read) -> Result<Found, String> {
    let text = match argument {
        "-" => piped(stdin)?,
        _ => file_or_text(argument)?,
    };
    let rows = only_rows(&text).map(|text| Found { kind: Kind::Board, text });
    let wanted =
        [Kind::Fumen, Kind::Review, Kind::Replay, Kind::Study, Kind::Exercise, Kind::Board];
    rows.or_else(|| read_off_site(text, &wanted)).ok_or_else(|| {
        format!(
            "found nothing to draw in {}, as a file or as text; draw takes {DRAWABLE}",
            Excerpt(argument)
        )
    })
}

/// Some rows are too plain to be found among words, and yet a board when they are all there is.
fn only_rows(text: &str) -> Option<String> {
    let rows = reader::rows_of(text);
    (rows.len() >= WIDTH && rows.chars().all(|it| "#./IJLOSTZ".contains(it))).then_some(rows)
}

fn file_or_text(argument: &str) -> Result<String, String> {
    Ok(pasted::plain(file(Path::new(argument))?.unwrap_or_else(|| argument.to_owned())))
}

/// The value of `--board`.
pub(super) fn field(argument: Option<&str>) -> Result<Field, String> {
    // A lone dash is how lists of counts write the empty board.
    let argument = argument.filter(|&it| it != "-").unwrap_or_default();
    let (text, is_file) = (file_or_text(argument)?, Path::new(argument).exists());
    reader::field(text).map_err(|error| match error {
        FieldError::OtherKind(kind) => wrong_kind(kind, "--board", "a board or a fumen"),
        FieldError::NotFound(_) if is_file => format!("found no board or fumen in {argument}"),
        FieldError::NotFound(_) => format!("found no file {}; as a {error}", Excerpt(argument)),
        _ => error.to_string(),
    })
}

/// What a fumen builds from its first page on, or else rows, for `Build` to check.
pub(super) fn picture(argument: &str) -> Result<String, String> {
    let text = file_or_text(argument)?;
    if let Some(rows) = only_rows(&text) {
        return Ok(rows);
    }
    match read_off_site(text, &[Kind::Fumen, Kind::Board]) {
        Some(Found { kind: Kind::Fumen, text }) => {
            let fumen = Fumen::read(&text).map_err(|error| error.to_string())?;
            fumens::picture(&fumen).ok_or("it builds more than 21 pieces or 16 rows".into())
        }
        Some(Found { kind: Kind::Board, text }) => Ok(text),
        Some(Found { kind, .. }) => Err(wrong_kind(kind, "cover", "a fumen or a board")),
        None => {
            Err(format!("found no fumen or board in {}, as a file or as text", Excerpt(argument)))
        }
    }
}

pub(super) fn pattern(argument: &str, command: &str) -> Result<Pattern, String> {
    // First, so that a file that happens to be named `T` changes nothing.
    if let Ok(pattern) = Pattern::parse(argument) {
        return Ok(pattern);
    }
    let parse = |text: &str| Pattern::parse(text).map_err(|error| error.to_string());
    let text = file_or_text(argument)?;
    parse(&text).or_else(|refusal| match read_off_site(text, &[Kind::Pattern]) {
        Some(Found { kind: Kind::Pattern, text }) => parse(&text),
        Some(Found { kind, .. }) => Err(wrong_kind(kind, command, "a queue or a pattern")),
        None => Err(refusal),
    })
}
