//! Plays notes through Web Audio. There are no audio files.
//!
//! A few voices play all the notes. Nodes made for each note would cost more on every move, and
//! collecting a minute's worth of them would hold the page up for a frame.

use std::cell::{Cell, OnceCell, RefCell};

use web_sys::{AudioContext, AudioParam, OscillatorType};

use super::dom;

/// How much of full scale one note at full volume takes, leaving room for chords.
const HEADROOM: f32 = 0.4;
const MOST_VOICES: usize = 16;
/// In seconds. A voice that began at once, in the middle of its wave, would click.
const ATTACK: f64 = 0.003;
/// In seconds, so that the last notes are heard out.
const LAST_NOTE: f64 = 0.8;

#[derive(Clone, Copy)]
pub(crate) struct Note {
    /// Semitones above the A at 440 Hz.
    pub(crate) pitch: i8,
    pub(crate) delay_ms: u16,
    pub(crate) length_ms: u16,
    /// From 0 to 1.
    pub(crate) loudness: f32,
}

struct Voice {
    detune: AudioParam,
    gain: AudioParam,
    /// On the context's clock.
    busy_until: f64,
}

thread_local! {
    static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
    static VOICES: RefCell<Vec<Voice>> = const { RefCell::new(Vec::new()) };
    static IS_AWAKE: Cell<bool> = const { Cell::new(false) };
    static ON_LAST_NOTE: js_sys::Function = dom::callback(Box::new(|_| sleep_unless_woken()));
}

fn with_context(action: &mut dyn FnMut(&AudioContext) -> Option<()>) {
    CONTEXT.with(|context| action(context.get()?.as_ref()?));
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
    if IS_AWAKE.replace(false) {
        // A source that plays to nobody is a timer on the context's own clock.
        with_context(&mut |context| {
            let timer = context.create_oscillator().ok()?;
            ON_LAST_NOTE.with(|callback| timer.set_onended(Some(callback)));
            timer.start().ok()?;
            timer.stop_with_when(context.current_time() + LAST_NOTE).ok()
        });
    }
}

fn sleep_unless_woken() {
    if !IS_AWAKE.get() {
        with_context(&mut |context| context.suspend().ok().map(drop));
    }
}

/// If no voice is free, the note that would end first gives way.
pub(crate) fn play(note: Note) {
    if !IS_AWAKE.get() {
        return;
    }
    with_context(&mut |context| {
        let now = context.current_time();
        VOICES.with_borrow_mut(|voices| {
            if voices.iter().all(|voice| voice.busy_until > now) && voices.len() < MOST_VOICES {
                voices.push(Voice::new(context)?);
            }
            voices.iter_mut().min_by(|a, b| a.busy_until.total_cmp(&b.busy_until))?.play(note, now)
        })
    });
}

impl Voice {
    fn new(context: &AudioContext) -> Option<Self> {
        let (oscillator, envelope) =
            (context.create_oscillator().ok()?, context.create_gain().ok()?);
        oscillator.set_type(OscillatorType::Triangle);
        envelope.gain().set_value(0.0);
        oscillator.connect_with_audio_node(&envelope).ok()?;
        envelope.connect_with_audio_node(&context.destination()).ok()?;
        oscillator.start().ok()?;
        Some(Self { detune: oscillator.detune(), gain: envelope.gain(), busy_until: 0.0 })
    }

    fn play(&mut self, note: Note, now: f64) -> Option<()> {
        let begin = now + f64::from(note.delay_ms) / 1000.0;
        let length = f64::from(note.length_ms) / 1000.0;
        if std::mem::replace(&mut self.busy_until, begin + length) > now {
            self.detune.cancel_scheduled_values(begin).ok()?;
            self.gain.cancel_scheduled_values(begin).ok()?;
        }
        self.detune.set_value_at_time(f32::from(note.pitch) * 100.0, begin).ok()?;
        self.gain.set_value_at_time(0.0, begin).ok()?;
        self.gain.linear_ramp_to_value_at_time(note.loudness * HEADROOM, begin + ATTACK).ok()?;
        // Six time constants leave the note 52 dB down when the voice is free again.
        self.gain.set_target_at_time(0.0, begin + ATTACK, length / 6.0).ok().map(drop)
    }
}
