//! Plays notes through Web Audio. There are no audio files.

use std::cell::{Cell, OnceCell};

use web_sys::{AudioContext, OscillatorNode, OscillatorType};

use super::dom;

/// How much of full scale one note at full volume takes, leaving room for chords.
const HEADROOM: f32 = 0.4;

#[derive(Clone, Copy)]
pub(crate) struct Note {
    /// Semitones above the A at 440 Hz.
    pub(crate) pitch: i8,
    pub(crate) delay_ms: u16,
    pub(crate) length_ms: u16,
    /// From 0 to 1.
    pub(crate) loudness: f32,
}

thread_local! {
    static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
    static IS_AWAKE: Cell<bool> = const { Cell::new(false) };
    static ON_LAST_NOTE: js_sys::Function = dom::callback(Box::new(|_| sleep_unless_woken()));
}

fn context() -> Option<AudioContext> {
    CONTEXT.with(|context| context.get().cloned().flatten())
}

/// Call this from a gesture: browsers allow no sound before one.
pub(crate) fn wake() {
    CONTEXT.with(|context| {
        let _ = context.get_or_init(|| AudioContext::new().ok()).as_ref().map(AudioContext::resume);
    });
    IS_AWAKE.set(true);
}

/// Stops the audio thread, once the notes under way have died.
pub(crate) fn sleep() {
    let rest = Note { pitch: 0, delay_ms: 0, length_ms: 800, loudness: 0.0 };
    if let Some(oscillator) = start(rest) {
        ON_LAST_NOTE.with(|callback| oscillator.set_onended(Some(callback)));
    }
    IS_AWAKE.set(false);
}

fn sleep_unless_woken() {
    if !IS_AWAKE.get() {
        let _ = context().map(|context| context.suspend());
    }
}

pub(crate) fn play(note: Note) {
    start(note);
}

fn start(note: Note) -> Option<OscillatorNode> {
    let context = context().filter(|_| IS_AWAKE.get())?;
    let (oscillator, envelope) = (context.create_oscillator().ok()?, context.create_gain().ok()?);
    let begin = context.current_time() + f64::from(note.delay_ms) / 1000.0;
    let length = f64::from(note.length_ms) / 1000.0;
    oscillator.set_type(OscillatorType::Triangle);
    oscillator.detune().set_value(f32::from(note.pitch) * 100.0);
    let gain = envelope.gain();
    gain.set_value(note.loudness * HEADROOM);
    // Six time constants leave the note 52 dB down when it is cut.
    gain.set_target_at_time(0.0, begin, length / 6.0).ok()?;
    oscillator
        .connect_with_audio_node(&envelope)
        .ok()?
        .connect_with_audio_node(&context.destination())
        .ok()?;
    oscillator.start_with_when(begin).ok()?;
    oscillator.stop_with_when(begin + length).ok()?;
    Some(oscillator)
}
