//! Plays notes through Web Audio. There are no audio files.
//!
//! A few voices play all the notes. Nodes made for each note would cost more on every move, and
//! collecting a minute's worth of them would hold the page up for a frame.

use web_sys::{AudioContext, AudioParam, OscillatorType};

use super::{dom, inbox};
use crate::app::Message;
use crate::app::context::{Note, SoundEffect};

/// How much of full scale one note at full volume takes, leaving room for chords.
const HEADROOM: f32 = 0.4;
const MOST_VOICES: usize = 16;
/// In seconds. A voice that began at once, in the middle of its wave, would click.
const ATTACK: f64 = 0.003;
/// In seconds, so that the last notes are heard out.
const LAST_NOTE: f64 = 0.8;

#[derive(Default)]
pub(crate) struct Synth {
    /// `None` until the first sound, and where the browser has none.
    context: Option<AudioContext>,
    voices: Vec<Voice>,
}

struct Voice {
    detune: AudioParam,
    gain: AudioParam,
    /// On the context's clock.
    busy_until: f64,
}

impl Synth {
    pub(crate) fn perform(&mut self, effect: SoundEffect) {
        if effect == SoundEffect::Resume && self.context.is_none() {
            self.context = AudioContext::new().ok();
            inbox::send(Message::SoundOpened);
        }
        let Some(context) = &self.context else { return };
        // The game goes on without a sound that fails.
        let _ = match effect {
            SoundEffect::Resume => context.resume().ok().map(drop),
            SoundEffect::Play(note) => play(note, &mut self.voices, context),
            SoundEffect::AwaitSilence => await_silence(context),
            SoundEffect::Suspend => context.suspend().ok().map(drop),
        };
    }
}

/// A source that plays to nobody is a timer on the context's own clock.
fn await_silence(context: &AudioContext) -> Option<()> {
    let timer = context.create_oscillator().ok()?;
    timer.set_onended(Some(&dom::callback(Box::new(|_| inbox::send(Message::SoundFaded)))));
    timer.start().ok()?;
    timer.stop_with_when(context.current_time() + LAST_NOTE).ok()
}

/// If no voice is free, the note that would end first gives way.
fn play(note: Note, voices: &mut Vec<Voice>, context: &AudioContext) -> Option<()> {
    let now = context.current_time();
    if voices.iter().all(|voice| voice.busy_until > now) && voices.len() < MOST_VOICES {
        voices.push(Voice::new(context)?);
    }
    voices.iter_mut().min_by(|a, b| a.busy_until.total_cmp(&b.busy_until))?.play(note, now)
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
