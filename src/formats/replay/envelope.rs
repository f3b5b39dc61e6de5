//! A replay as text. The outer layer is the same in every version, so that any version can tell
//! a replay that is cut off from one that is damaged or newer.

use base64ct::{Base64UrlUnpadded, Encoding};

use super::{FORMAT_VERSION, MAX_INPUTS, MAX_TEXT, RULES_VERSION, Replay, ReplayError};
use crate::engine::Totals;
use crate::formats::crc::crc32;
use crate::formats::pasted;
use crate::time::MAX_TIME;

pub(crate) const PREFIX: &str = "FF";
/// The body's length in four bytes, and two bytes of their checksum.
const HEADER: usize = 6;
const CHECKSUM: usize = 4;

impl Replay {
    pub(crate) fn to_text(&self) -> Result<String, ReplayError> {
        let Totals { time, score, lines, pieces, is_over } = self.result;
        let mut body = self.versions.to_vec();
        for mut number in
            [self.inputs.into(), time, score, lines.into(), pieces.into(), is_over.into()]
        {
            while number >= 0x80 {
                body.push(number as u8 | 0x80);
                number >>= 7;
            }
            body.push(number as u8);
        }
        body.extend_from_slice(&self.stream);
        let text = seal(&body);
        (self.inputs <= MAX_INPUTS && text.len() <= MAX_TEXT)
            .then_some(text)
            .ok_or(ReplayError::TooLong)
    }

    /// Takes the text as it comes out of a chat, alone, in a link or among words.
    pub(crate) fn from_text(text: &str) -> Result<Self, ReplayError> {
        // Twice the limit leaves room for line breaks.
        if text.len() > 2 * MAX_TEXT {
            return Err(ReplayError::TooLong);
        }
        match unseal(cut_out(&pasted::clean(text)))?[..] {
            [format @ 1..=FORMAT_VERSION, rules @ 1..=RULES_VERSION, ref rest @ ..] => {
                read_body([format, rules], rest)
            }
            [format, rules, ..] if format > FORMAT_VERSION || rules > RULES_VERSION => {
                Err(ReplayError::Newer)
            }
            _ => Err(ReplayError::Damaged),
        }
    }
}

/// Where the first sound header is in a text without spaces, and the length that it gives its replay.
pub(crate) fn find(text: &str) -> Option<(usize, usize)> {
    (0..text.len()).find_map(|start| {
        let digits = text.get(start..)?.strip_prefix(PREFIX)?;
        let mut head = [0; HEADER];
        Base64UrlUnpadded::decode(digits.get(..HEADER * 4 / 3)?, &mut head).ok()?;
        let bytes = HEADER + CHECKSUM + length_in(&head)?.min(MAX_TEXT);
        Some((start, PREFIX.len() + (bytes * 4).div_ceil(3)))
    })
}

/// What the first sound header takes in, or else the likeliest part, for an error to be about.
fn cut_out(text: &str) -> &str {
    let found = match find(text) {
        Some((start, length)) => text.get(start..start + length).unwrap_or(&text[start..]),
        None => text.rsplit(['#', '=', ':']).next().unwrap_or_default(),
    };
    found.trim_matches(pasted::is_punctuation)
}

/// The body's, if the header is sound.
fn length_in(head: &[u8; HEADER]) -> Option<usize> {
    let length = u32::from_le_bytes([head[0], head[1], head[2], head[3]]) as usize;
    (header(length) == head).then_some(length)
}

fn read_body(versions: [u8; 2], body: &[u8]) -> Result<Replay, ReplayError> {
    let mut bytes = body.iter();
    let mut number = |max: u64| {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let Some(byte) = bytes.next() else { break };
            number |= u64::from(byte & 0x7F) << shift;
            if byte & 0x80 == 0 {
                return if number <= max { Ok(number) } else { Err(ReplayError::TooLong) };
            }
        }
        Err(ReplayError::Damaged)
    };
    let inputs = number(MAX_INPUTS.into())? as u32;
    let result = Totals {
        // Ticks can carry a game a little past the time that `advance` allows.
        time: number(2 * MAX_TIME)?,
        score: number(u64::MAX)?,
        lines: number(u32::MAX.into())? as u32,
        pieces: number(u32::MAX.into())? as u32,
        is_over: number(1)? == 1,
    };
    Ok(Replay { result, versions, inputs, stream: bytes.as_slice().into() })
}

fn header(length: usize) -> Vec<u8> {
    let length = (length as u32).to_le_bytes();
    [&length, &crc32(&length).to_le_bytes()[..2]].concat()
}

pub(in crate::formats) fn seal(body: &[u8]) -> String {
    let bytes = [&header(body.len()), body, &crc32(body).to_le_bytes()].concat();
    PREFIX.to_owned() + &Base64UrlUnpadded::encode_string(&bytes)
}

pub(in crate::formats) fn unseal(text: &str) -> Result<Vec<u8>, ReplayError> {
    let digits = text.strip_prefix(PREFIX).ok_or(ReplayError::NotAReplay)?;
    if text.len() > MAX_TEXT {
        return Err(ReplayError::TooLong);
    }
    // A text that is cut off may end within a group of four digits, which is not valid base64.
    let groups = [digits.as_bytes(), &b"AAA"[..3 - (digits.len() + 3) % 4]].concat();
    let mut bytes = vec![0; groups.len()];
    Base64UrlUnpadded::decode(groups, &mut bytes).map_err(|_| ReplayError::Damaged)?;
    bytes.truncate(digits.len() * 3 / 4);
    let (head, rest) = bytes.split_first_chunk::<HEADER>().ok_or(ReplayError::CutOff)?;
    let length = length_in(head).ok_or(ReplayError::Damaged)?;
    let (body, tail) = rest.split_at_checked(length).ok_or(ReplayError::CutOff)?;
    if tail.len() < CHECKSUM {
        return Err(ReplayError::CutOff);
    }
    // One comparison covers the checksum, anything after it, and the last digit's spare bits.
    (seal(body) == text).then(|| body.to_vec()).ok_or(ReplayError::Damaged)
}
