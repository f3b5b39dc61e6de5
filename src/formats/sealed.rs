//! A small value as text that is stored or shared: in base64url, a version, the value in postcard's
//! encoding, and a checksum.

use base64ct::{Base64UrlUnpadded, Encoding};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::crc::{crc32, crc32_after};
use super::pasted;

const VERSION: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SealError {
    Damaged,
    Newer,
}

pub(crate) fn seal(value: &impl Serialize) -> String {
    // It fails only for a sequence of unknown length, and our values have none.
    let mut bytes = postcard::to_allocvec(&(VERSION, value)).unwrap_or_default();
    bytes.extend(crc32(&bytes).to_le_bytes());
    Base64UrlUnpadded::encode_string(&bytes)
}

/// The length of the sealed value that `text` begins with, whatever follows it. Its checksum tells.
pub(crate) fn length_at_start(text: &str) -> Option<usize> {
    let digits = pasted::base64_at_start(text);
    let groups = [digits, &"AAA"[..3 - (digits.len() + 3) % 4]].concat();
    let (bytes, mut sum) = (Base64UrlUnpadded::decode_vec(&groups).ok()?, 0);
    for (count, next) in (1_usize..).zip(bytes.windows(5)) {
        sum = crc32_after(sum, &next[..1]);
        if next[1..] == sum.to_le_bytes() {
            return Some(((count + 4) * 4).div_ceil(3)).filter(|&length| length <= digits.len());
        }
    }
    None
}

pub(crate) fn unseal<T: DeserializeOwned>(text: &str) -> Result<T, SealError> {
    let bytes = Base64UrlUnpadded::decode_vec(text).or(Err(SealError::Damaged))?;
    let checked = bytes.split_last_chunk().filter(|(body, sum)| crc32(body).to_le_bytes() == **sum);
    match checked.and_then(|(body, _)| body.split_first()) {
        Some((&VERSION, body)) => postcard::from_bytes(body).or(Err(SealError::Damaged)),
        Some((&version, _)) if version > VERSION => Err(SealError::Newer),
        _ => Err(SealError::Damaged),
    }
}
