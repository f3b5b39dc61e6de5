//! What the game sounds like, as notes for the page's synthesiser. There are no audio files.

mod cue;
mod music;
mod phrases;
#[cfg(test)]
mod tests;

pub(crate) use cue::{Cue, cues_of};
pub(crate) use music::{Music, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Square,
    Sawtooth,
    /// Its pitch is the speed at which it is played: lower is duller.
    Noise,
}

/// It begins at once, and dies away over its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Note {
    pub(crate) wave: Wave,
    /// Semitones above the A at 440 Hz.
    pub(crate) pitch: i8,
    /// The semitones that it bends by, over half of its length.
    pub(crate) bend: i8,
    pub(crate) delay_ms: u16,
    pub(crate) length_ms: u16,
    /// Its peak, as a share of full scale.
    pub(crate) loudness: f32,
}

impl Note {
    const fn new(wave: Wave, pitch: i8, length_ms: u16, loudness: f32) -> Self {
        Self { wave, pitch, bend: 0, delay_ms: 0, length_ms, loudness }
    }

    const fn bent(self, bend: i8) -> Self {
        Self { bend, ..self }
    }

    const fn after(self, delay_ms: u16) -> Self {
        Self { delay_ms, ..self }
    }

    /// Copies of it, one after another, so many semitones higher.
    fn run(self, steps: &[i8], gap_ms: u16) -> Vec<Self> {
        let copy = |(index, step): (u16, &i8)| Self {
            pitch: self.pitch + step,
            delay_ms: self.delay_ms + index * gap_ms,
            ..self
        };
        (0..).zip(steps).map(copy).collect()
    }
}

/// The notes at a volume from 0 to 1.
pub(crate) fn at_gain(mut notes: Vec<Note>, gain: f32) -> Vec<Note> {
    notes.retain_mut(|note| {
        note.loudness *= gain;
        note.loudness > 0.0
    });
    notes
}
