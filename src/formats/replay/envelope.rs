//! A replay as text. The outer layer is the same in every version, so that any version can tell
//! a replay that is cut off from one that is damaged or newer.

use super::{FORMAT_VERSION, MAX_INPUTS, MAX_TEXT, RULES_VERSION, Replay, ReplayError};
use crate::engine::Standing;
use crate::formats::crc::crc32;
use crate::formats::pasted;
use crate::time::MAX_TIME;

const PREFIX: &str = "FF";
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// The body's length in four bytes, and two bytes of their checksum.
const HEADER: usize = 6;
const CHECKSUM: usize = 4;

impl Replay {
    pub(crate) fn to_text(&self) -> Result<String, ReplayError> {
        let Standing { time, score, lines, pieces, is_over } = self.result;
        let mut body = vec![FORMAT_VERSION, RULES_VERSION];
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

    /// Takes the text as it comes out of a chat, alone or in a link.
    pub(crate) fn from_text(text: &str) -> Result<Self, ReplayError> {
        // Twice the limit leaves room for line breaks.
        if text.len() > 2 * MAX_TEXT {
            return Err(ReplayError::TooLong);
        }
        let text = pasted::clean(text);
        let text =
            text.rsplit(['#', '=']).next().unwrap_or_default().trim_matches(pasted::is_punctuation);
        match unseal(text)?[..] {
            [FORMAT_VERSION, RULES_VERSION, ref rest @ ..] => read_body(rest),
            [format, rules, ..] if format > FORMAT_VERSION || rules > RULES_VERSION => {
                Err(ReplayError::Newer)
            }
            _ => Err(ReplayError::Damaged),
        }
    }
}

fn read_body(body: &[u8]) -> Result<Replay, ReplayError> {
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
    let result = Standing {
        // Ticks can carry a game a little past the time that `advance` allows.
        time: number(2 * MAX_TIME)?,
        score: number(u64::MAX)?,
        lines: number(u32::MAX.into())? as u32,
        pieces: number(u32::MAX.into())? as u32,
        is_over: number(1)? == 1,
    };
    Ok(Replay { result, inputs, stream: bytes.as_slice().into() })
}

fn header(length: usize) -> Vec<u8> {
    let length = (length as u32).to_le_bytes();
    [&length, &crc32(&length).to_le_bytes()[..2]].concat()
}

pub(in crate::formats) fn seal(body: &[u8]) -> String {
    let mut text = PREFIX.to_owned();
    for group in [&header(body.len()), body, &crc32(body).to_le_bytes()].concat().chunks(3) {
        let bits =
            (0..3).fold(0, |bits, index| bits << 8 | usize::from(*group.get(index).unwrap_or(&0)));
        text.extend(
            (0..=group.len()).map(|index| char::from(DIGITS[bits >> (18 - 6 * index) & 63])),
        );
    }
    text
}

pub(in crate::formats) fn unseal(text: &str) -> Result<Vec<u8>, ReplayError> {
    let digits = text.strip_prefix(PREFIX).ok_or(ReplayError::NotAReplay)?;
    if text.len() > MAX_TEXT {
        return Err(ReplayError::TooLong);
    }
    let (mut bytes, mut bits, mut count) = (Vec::new(), 0_u32, 0);
    for digit in digits.bytes() {
        let value = DIGITS.iter().position(|&known| known == digit).ok_or(ReplayError::Damaged)?;
        (bits, count) = (bits << 6 | value as u32, count + 6);
        if count >= 8 {
            count -= 8;
            bytes.push((bits >> count) as u8);
        }
    }
    let (head, rest) = bytes.split_first_chunk::<HEADER>().ok_or(ReplayError::CutOff)?;
    let length = u32::from_le_bytes([head[0], head[1], head[2], head[3]]) as usize;
    if header(length) != head {
        return Err(ReplayError::Damaged);
    }
    let body = rest
        .get(..length)
        .filter(|_| rest.len() - length >= CHECKSUM)
        .ok_or(ReplayError::CutOff)?;
    // One comparison covers the checksum, anything after it, and the last digit's spare bits.
    (seal(body) == text).then(|| body.to_vec()).ok_or(ReplayError::Damaged)
}
