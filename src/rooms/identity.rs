//! Who someone is, in a way that outlasts their tab and the server.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const LONGEST_CODE: usize = 32;
/// Without those that are mistaken for each other. Twelve of them are 60 bits.
const CODE_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const CODE_LENGTH: usize = 12;

/// A browser's, for one room. Only it and the room know it.
pub(crate) type Secret = u128;

/// Anyone may know it. It takes the browser's secret to claim it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// A hash of its secret.
    pub(crate) browser: u64,
    /// Tells the tabs and the bots of one browser apart.
    pub(crate) tab: u32,
}

impl Identity {
    pub(crate) fn of(secret: Secret, tab: u32) -> Self {
        let hash: [u8; 32] = Sha256::digest(secret.to_le_bytes()).into();
        Self { browser: u64::from_le_bytes(hash.as_chunks().0[0]), tab }
    }

    /// That of a room which this browser makes. So even a server that has just started knows the maker.
    pub(crate) fn own_code(self) -> String {
        let letter = |index| char::from(CODE_LETTERS[(self.browser >> (5 * index)) as usize % 32]);
        (0..CODE_LENGTH).map(letter).collect()
    }
}

pub(crate) fn new_secret(mut random: impl FnMut() -> u32) -> Secret {
    (0..4).fold(0, |secret, _| secret << 32 | Secret::from(random()))
}

/// In lower case, because a proxy picks a room's server by the letters of its address.
pub(crate) fn parse_code(text: &str) -> Option<String> {
    let code = text.trim();
    let is_plain = code.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-' || it == b'_');
    (is_plain && (1..=LONGEST_CODE).contains(&code.len())).then(|| code.to_ascii_lowercase())
}
