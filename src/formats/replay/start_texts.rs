//! The mode, the queue and the board, with which a stream of any format begins. A few bytes can
//! hold a million letters, so they are read in slices, and only once.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use super::coder::Decoder;
use super::model::Model;
use crate::blocks::MAX_OPTION_LENGTH;

pub(super) struct StartTexts {
    pub(super) decoder: Decoder,
    pub(super) model: Box<Model>,
    texts: [String; 3],
    /// The count of texts whose length has been read.
    begun: usize,
    letters_left: u64,
}

impl StartTexts {
    fn new(bytes: Arc<[u8]>) -> Self {
        let (decoder, model) = (Decoder::new(bytes), Model::new());
        Self { decoder, model, texts: Default::default(), begun: 0, letters_left: 0 }
    }

    /// True once there is no more to read.
    pub(super) fn read(&mut self, mut most_letters: usize) -> bool {
        while !self.is_damaged() {
            if self.letters_left > 0 {
                if most_letters == 0 {
                    return false;
                }
                let letter = self.model.letter(&mut self.decoder, 0);
                self.texts[self.begun - 1].push(letter.into());
                self.letters_left -= 1;
                most_letters -= 1;
            } else if self.begun < self.texts.len() {
                self.letters_left = self.model.number(&mut self.decoder, 0);
                self.begun += 1;
            } else {
                break;
            }
        }
        true
    }

    /// Reads whatever is left of them. `None` if they are damaged.
    pub(super) fn finish(&mut self) -> Option<&[String; 3]> {
        self.read(usize::MAX);
        if self.is_damaged() { None } else { Some(&self.texts) }
    }

    fn is_damaged(&self) -> bool {
        self.letters_left > MAX_OPTION_LENGTH as u64 || self.decoder.has_overrun()
    }
}

/// A stream's bytes. Its copies share what has been read of its texts.
#[derive(Clone)]
pub(super) struct Stream {
    bytes: Arc<[u8]>,
    texts: Arc<Mutex<Option<StartTexts>>>,
}

impl Stream {
    pub(super) fn with_texts<T>(&self, work: impl FnOnce(&mut StartTexts) -> T) -> T {
        let mut texts = self.texts.lock().unwrap_or_else(PoisonError::into_inner);
        work(texts.get_or_insert_with(|| StartTexts::new(self.bytes.clone())))
    }
}

impl From<&[u8]> for Stream {
    fn from(bytes: &[u8]) -> Self {
        Self { bytes: bytes.into(), texts: Arc::default() }
    }
}

impl Deref for Stream {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl PartialEq for Stream {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.bytes.fmt(f)
    }
}
