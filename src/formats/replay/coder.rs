//! An adaptive binary range coder. It writes bytes that never change afterwards, so a game can be
//! recorded, and saved, as it is played.

use std::sync::Arc;

const CERTAIN: u32 = 1 << 16;
/// How far a chance stays from certainty, and how slowly it comes to adapt.
const MARGIN: u32 = 64;
const MOST_SEEN: u16 = 60;

/// The chance that a bit is 1, learnt from the bits so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chance {
    of_one: u16,
    seen: u16,
}

impl Chance {
    pub(super) const EVEN: Self = Self { of_one: (CERTAIN / 2) as u16, seen: 0 };

    fn learn(&mut self, bit: bool) {
        let (chance, weight) = (u32::from(self.of_one), u32::from(self.seen) + 2);
        let moved =
            if bit { chance + (CERTAIN - chance) / weight } else { chance - chance / weight };
        *self = Self {
            of_one: moved.clamp(MARGIN, CERTAIN - MARGIN) as u16,
            seen: (self.seen + 1).min(MOST_SEEN),
        };
    }
}

/// Chances for a number's length in bits.
pub(super) type Lengths = [Chance; 64];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Range {
    low: u32,
    high: u32,
}

impl Range {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The last value that stands for a 1.
    fn split(self, chance: Chance) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance.of_one)) >> 16) as u32
    }

    fn narrow(&mut self, chance: &mut Chance, bit: bool) {
        let split = self.split(*chance);
        *self = if bit { Self { high: split, ..*self } } else { Self { low: split + 1, ..*self } };
        chance.learn(bit);
    }

    /// Shifts out the top byte once both ends agree on it.
    fn shift(&mut self) -> Option<u8> {
        let byte = (self.low >> 24 == self.high >> 24).then_some((self.low >> 24) as u8)?;
        *self = Self { low: self.low << 8, high: self.high << 8 | 0xFF };
        Some(byte)
    }
}

/// Writing and reading take the same steps: a writer codes `value` and returns it, and a reader
/// ignores `value` and returns what it read.
pub(super) trait Coder {
    fn bit(&mut self, chance: &mut Chance, value: bool) -> bool;
}

impl dyn Coder + '_ {
    /// A value below `tree.len()`, which is a power of two. Each bit depends on those above it.
    pub(super) fn symbol(&mut self, tree: &mut [Chance], value: u8) -> u8 {
        let mut node = 1;
        for place in (0..tree.len().ilog2()).rev() {
            node = node * 2 + usize::from(self.bit(&mut tree[node], value >> place & 1 == 1));
        }
        (node - tree.len()) as u8
    }

    /// A value below 2⁶³: its length, and then its bits after the leading 1 at even chances.
    pub(super) fn number(&mut self, lengths: &mut Lengths, value: u64) -> u64 {
        let length = self.symbol(lengths, (u64::BITS - value.leading_zeros()) as u8);
        let places = (0..length.saturating_sub(1)).rev();
        places.fold(u64::from(length > 0), |read, place| {
            read * 2 + u64::from(self.bit(&mut { Chance::EVEN }, value >> place & 1 == 1))
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Encoder {
    range: Range,
    pub(super) bytes: Vec<u8>,
}

impl Encoder {
    pub(super) fn new() -> Self {
        Self { range: Range::WHOLE, bytes: Vec::new() }
    }

    /// The bytes that would close the stream here.
    pub(super) fn closing(&self) -> [u8; 4] {
        self.range.low.to_be_bytes()
    }
}

impl Coder for Encoder {
    fn bit(&mut self, chance: &mut Chance, value: bool) -> bool {
        self.range.narrow(chance, value);
        self.bytes.extend(std::iter::from_fn(|| self.range.shift()));
        value
    }
}

#[derive(Clone)]
pub(super) struct Decoder {
    range: Range,
    bytes: Arc<[u8]>,
    read: usize,
    window: u32,
}

impl Decoder {
    pub(super) fn new(bytes: Arc<[u8]>) -> Self {
        let mut decoder = Self { range: Range::WHOLE, bytes, read: 0, window: 0 };
        for _ in 0..4 {
            decoder.pull();
        }
        decoder
    }

    /// Past the end a decoder makes up zeros, and what it returns means nothing.
    pub(super) fn has_overrun(&self) -> bool {
        self.read > self.bytes.len()
    }

    /// An encoder that has written all that this has read. It must not have overrun.
    pub(super) fn to_encoder(&self) -> Encoder {
        let settled = self.read - size_of_val(&self.window);
        Encoder { range: self.range, bytes: self.bytes[..settled].to_vec() }
    }

    fn pull(&mut self) {
        self.window = self.window << 8 | u32::from(self.bytes.get(self.read).copied().unwrap_or(0));
        self.read += 1;
    }
}

impl Coder for Decoder {
    fn bit(&mut self, chance: &mut Chance, _: bool) -> bool {
        let bit = self.window <= self.range.split(*chance);
        self.range.narrow(chance, bit);
        while self.range.shift().is_some() {
            self.pull();
        }
        bit
    }
}
