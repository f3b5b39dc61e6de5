//! What the game sounds like, as notes.

use super::{Context, Effect, SoundEffect};
use crate::blocks::{Clear, Ending, Event, Spin};
use crate::engine::{Engine, GameMode, Totals};

/// Beethoven's "Ode to Joy" (1824), from the C above middle C. The `g` is the G below.
const MELODY: &[u8] = b"EEFGGFEDCCDEEDDEEFGGFEDCCDEDCCDDECDEFECDEFEDCDgEEFGGFEDCCDEDCC";
/// A major chord from that C, upwards.
const CHORD: [i8; 6] = [3, 7, 10, 15, 19, 22];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Note {
    /// Semitones above the A at 440 Hz.
    pub(crate) pitch: i8,
    pub(crate) delay_ms: u16,
    pub(crate) length_ms: u16,
    /// From 0 to 1.
    pub(crate) loudness: f32,
}

/// The sounds that no event of a game stands for.
#[derive(Clone, Copy)]
pub(crate) enum Cue {
    Count,
    Go,
    /// Lets the player hear a new volume.
    Sample,
    Win,
    Lose,
}

impl Context {
    /// Call this for a gesture: browsers allow no sound before one.
    pub(crate) fn wake_sound(&mut self) {
        self.is_sound_awake = true;
        self.emit(Effect::Sound(SoundEffect::Resume));
    }

    /// Stops the audio thread, once the notes under way have died.
    pub(crate) fn rest_sound(&mut self) {
        if std::mem::take(&mut self.is_sound_awake) {
            self.emit(Effect::Sound(SoundEffect::AwaitSilence));
        }
    }

    pub(crate) fn sound_has_faded(&mut self) {
        if !self.is_sound_awake {
            self.emit(Effect::Sound(SoundEffect::Suspend));
        }
    }

    pub(crate) fn play_cue(&mut self, cue: Cue) {
        match cue {
            Cue::Count => self.play_notes(&[3], 0, 160, 0.5),
            Cue::Go => self.play_notes(&[15], 0, 160, 0.5),
            Cue::Sample => self.play_notes(&CHORD[..3], 45, 260, 0.6),
            Cue::Win => self.play_notes(&CHORD, 70, 400, 0.6),
            Cue::Lose => self.play_notes(&[-5, -9, -14, -21], 100, 350, 0.7),
        }
    }

    /// Plays what has happened in a game since its totals were `before`.
    pub(crate) fn play_game(
        &mut self,
        mode: GameMode,
        engine: &Engine,
        before: Totals,
        events: &[Vec<Event>; 2],
    ) {
        let totals = engine.totals();
        match engine.duel().map(|duel| duel.bot_level()) {
            Some(Some(_)) if totals.score > before.score => self.play_cue(Cue::Win),
            Some(None) => self.play_events(&events[1], mode),
            _ => {}
        }
        match engine.blocks() {
            Some(_) => self.play_events(&events[0], mode),
            None if totals.is_over && !before.is_over => self.play_cue(Cue::Lose),
            None if totals.pieces > before.pieces => self.play_melody(totals.pieces - 1),
            None => {}
        }
    }

    fn play_events(&mut self, events: &[Event], mode: GameMode) {
        // Several shifts at one wake would only sound louder.
        if !mode.is_small() && events.contains(&Event::Shifted) {
            self.play_notes(&[12], 0, 25, 0.1);
        }
        for event in events {
            match event {
                Event::GarbageRose => self.play_notes(&[-24, -19], 45, 130, 0.7),
                Event::Turned if !mode.is_small() => self.play_notes(&[19], 0, 45, 0.14),
                Event::Held => self.play_notes(&[7, 2], 35, 70, 0.25),
                Event::Locked(lock) => self.play_lock(lock.clear, mode),
                Event::GivenBack(_) => self.play_notes(&[-11, -12], 70, 140, 0.6),
                Event::LevelRose => self.play_notes(&[15, 22, 27], 110, 300, 0.4),
                Event::Ended(Ending::Finished | Ending::TimeUp) => self.play_cue(Cue::Win),
                Event::Ended(_) => self.play_cue(Cue::Lose),
                Event::Shifted
                | Event::Turned
                | Event::Fell
                | Event::DelayEnded
                | Event::Edited => {}
            }
        }
    }

    /// A note for each row, higher as a combo grows.
    fn play_lock(&mut self, clear: Clear, mode: GameMode) {
        self.play_notes(&[-21], 0, 110, 0.8);
        let notes = if clear.perfect {
            CHORD.len()
        } else {
            usize::from(clear.rows) + usize::from(clear.spin != Spin::None)
        };
        let rise = if mode.is_small() { 0 } else { clear.combo.min(12) as i8 };
        self.play_notes(&CHORD.map(|pitch| pitch + rise)[..notes], 45, 260, 0.6);
    }

    fn play_melody(&mut self, index: u32) {
        let pitch = match MELODY[index as usize % MELODY.len()] {
            b'C' => 3,
            b'D' => 5,
            b'E' => 7,
            b'F' => 8,
            b'G' => 10,
            _ => -2,
        };
        self.play_notes(&[pitch], 0, 800, 1.0);
        self.play_notes(&[pitch - 12], 0, 500, 0.35);
    }

    /// One after another.
    fn play_notes(&mut self, pitches: &[i8], gap_ms: u16, length_ms: u16, loudness: f32) {
        let loudness = loudness * self.settings.gain();
        if self.is_sound_awake && loudness > 0.0 {
            for (index, &pitch) in (0..).zip(pitches) {
                let note = Note { pitch, delay_ms: index * gap_ms, length_ms, loudness };
                self.emit(Effect::Sound(SoundEffect::Play(note)));
            }
        }
    }
}
