//! Plays notes through Web Audio.
//!
//! A few voices play all the notes. Nodes made for each note would cost more on every move, and
//! collecting a minute's worth of them would hold the page up for a frame.

use web_sys::{
    AudioContext, AudioParam, AudioScheduledSourceNode, BiquadFilterNode, OscillatorType,
};

use super::inbox;
use crate::app::Message;
use crate::app::context::{Event, SoundEffect};
use crate::app::sound::{Note, Step, Wave};
use crate::dom;

const MOST_VOICES_A_WAVE: usize = 12;
/// Takes the edge off the square and the sawtooth.
const HIGHEST_HZ: f32 = 6000.0;
const NOISE_SAMPLES: u32 = 16_000;
/// In seconds, like every time here. A voice that began at once, in the middle of its wave, would click.
const ATTACK: f64 = 0.003;
/// So that the last notes are heard out.
const LAST_NOTE: f64 = 1.8;
/// Music that starts afresh leaves this for the next steps to come late by.
const MUSIC_LEAD: f64 = 0.05;
/// It is further ahead only if the device's clock stands still.
const MOST_MUSIC_AHEAD: f64 = 1.0;

/// Closed until the first sound, and where the browser has none.
#[derive(Default)]
pub(crate) struct Synth(Option<Device>);

struct Device {
    context: AudioContext,
    output: BiquadFilterNode,
    voices: Vec<Voice>,
    /// Like all times here, on the context's clock.
    music_ends: f64,
}

struct Voice {
    wave: Wave,
    detune: AudioParam,
    gain: AudioParam,
    busy_until: f64,
}

impl Synth {
    pub(crate) fn perform(&mut self, effect: SoundEffect) {
        if effect == SoundEffect::Resume && self.0.is_none() {
            self.0 = Device::open();
            inbox::send(Event::SoundOpened.into());
        }
        let Some(device) = &mut self.0 else { return };
        // The game goes on without a sound that fails.
        let _ = match effect {
            SoundEffect::Resume => device.context.resume().ok().map(drop),
            SoundEffect::Play(notes) => device.play(&notes, device.context.current_time()),
            SoundEffect::Step(step) => device.play_step(&step),
            SoundEffect::AwaitSilence => device.await_silence(),
            SoundEffect::Suspend => device.context.suspend().ok().map(drop),
        };
    }
}

impl Device {
    fn open() -> Option<Self> {
        let context = AudioContext::new().ok()?;
        let output = context.create_biquad_filter().ok()?;
        output.frequency().set_value(HIGHEST_HZ);
        output.connect_with_audio_node(&context.destination()).ok()?;
        Some(Self { context, output, voices: Vec::new(), music_ends: 0.0 })
    }

    /// A source that plays to nobody is a timer on the context's own clock.
    fn await_silence(&self) -> Option<()> {
        let timer = self.context.create_oscillator().ok()?;
        timer.set_onended(Some(&dom::callback(Box::new(|_| inbox::send(Message::SoundFaded)))));
        timer.start().ok()?;
        timer.stop_with_when(self.context.current_time() + LAST_NOTE).ok()
    }

    /// The device's clock keeps the beat, because the page's timers cannot.
    fn play_step(&mut self, step: &Step) -> Option<()> {
        let now = self.context.current_time();
        let begin = if self.music_ends > now { self.music_ends } else { now + MUSIC_LEAD };
        (begin < now + MOST_MUSIC_AHEAD).then_some(())?;
        self.music_ends = begin + seconds(step.length_ms);
        self.play(&step.notes, begin)
    }

    fn play(&mut self, notes: &[Note], from: f64) -> Option<()> {
        for &note in notes {
            let begin = from + seconds(note.delay_ms);
            self.voice_for(note.wave, begin)?.play(note, begin)?;
        }
        Some(())
    }

    /// If none is free, the note that would end first gives way.
    fn voice_for(&mut self, wave: Wave, begin: f64) -> Option<&mut Voice> {
        let kin = || self.voices.iter().filter(|voice| voice.wave == wave);
        if kin().all(|voice| voice.busy_until > begin) && kin().count() < MOST_VOICES_A_WAVE {
            let voice = self.new_voice(wave)?;
            self.voices.push(voice);
        }
        let kin = self.voices.iter_mut().filter(|voice| voice.wave == wave);
        kin.min_by(|a, b| a.busy_until.total_cmp(&b.busy_until))
    }

    fn new_voice(&self, wave: Wave) -> Option<Voice> {
        let (source, detune) = match wave {
            Wave::Sine => self.oscillator(OscillatorType::Sine),
            Wave::Triangle => self.oscillator(OscillatorType::Triangle),
            Wave::Square => self.oscillator(OscillatorType::Square),
            Wave::Sawtooth => self.oscillator(OscillatorType::Sawtooth),
            Wave::Noise => self.noise(),
        }?;
        let envelope = self.context.create_gain().ok()?;
        envelope.gain().set_value(0.0);
        source.connect_with_audio_node(&envelope).ok()?;
        envelope.connect_with_audio_node(&self.output).ok()?;
        source.start().ok()?;
        Some(Voice { wave, detune, gain: envelope.gain(), busy_until: 0.0 })
    }

    fn oscillator(&self, shape: OscillatorType) -> Option<(AudioScheduledSourceNode, AudioParam)> {
        let oscillator = self.context.create_oscillator().ok()?;
        oscillator.set_type(shape);
        let detune = oscillator.detune();
        Some((oscillator.into(), detune))
    }

    fn noise(&self) -> Option<(AudioScheduledSourceNode, AudioParam)> {
        let sample = |_| (2.0 * js_sys::Math::random() - 1.0) as f32;
        let samples: Vec<_> = (0..NOISE_SAMPLES).map(sample).collect();
        let second = self.context.create_buffer(1, NOISE_SAMPLES, NOISE_SAMPLES as f32).ok()?;
        second.copy_to_channel(&samples, 0).ok()?;
        let source = self.context.create_buffer_source().ok()?;
        source.set_buffer(Some(&second));
        source.set_loop(true);
        let detune = source.detune();
        Some((source.into(), detune))
    }
}

impl Voice {
    fn play(&mut self, note: Note, begin: f64) -> Option<()> {
        let (length, cents) = (seconds(note.length_ms), |pitch: i8| f32::from(pitch) * 100.0);
        if std::mem::replace(&mut self.busy_until, begin + length) > begin {
            self.detune.cancel_scheduled_values(begin).ok()?;
            self.gain.cancel_scheduled_values(begin).ok()?;
        }
        self.detune.set_value_at_time(cents(note.pitch), begin).ok()?;
        if note.bend != 0 {
            let bent = cents(note.pitch + note.bend);
            self.detune.linear_ramp_to_value_at_time(bent, begin + length / 2.0).ok()?;
        }
        self.gain.set_value_at_time(0.0, begin).ok()?;
        self.gain.linear_ramp_to_value_at_time(note.loudness, begin + ATTACK).ok()?;
        // Six time constants leave the note 52 dB down when the voice is free again.
        self.gain.set_target_at_time(0.0, begin + ATTACK, length / 6.0).ok().map(drop)
    }
}

fn seconds(ms: u16) -> f64 {
    f64::from(ms) / 1000.0
}
