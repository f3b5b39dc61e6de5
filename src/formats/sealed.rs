//! A small value as text that is stored or shared: in base64url, a version, the value in postcard's
//! encoding, and a checksum.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::crc::crc32;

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
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(crate) fn unseal<T: DeserializeOwned>(text: &str) -> Result<T, SealError> {
    let bytes = URL_SAFE_NO_PAD.decode(text).or(Err(SealError::Damaged))?;
    let checked = bytes.split_last_chunk().filter(|(body, sum)| crc32(body).to_le_bytes() == **sum);
    match checked.and_then(|(body, _)| body.split_first()) {
        Some((&VERSION, body)) => postcard::from_bytes(body).or(Err(SealError::Damaged)),
        Some((&version, _)) if version > VERSION => Err(SealError::Newer),
        _ => Err(SealError::Damaged),
    }
}
