//! The music: an original tune, whose pace and parts grow with the stage, and which gives way to
//! a tense figure while the stack is high.

use super::Wave::{Noise, Sawtooth, Sine, Square, Triangle};
use super::phrases::pitch_of;
use super::{Cue, Note};

/// Each bar's chord, as its root and its third, and its tune in quavers. `-` holds, and `.` rests.
const BARS: [(i8, i8, &[u8; 8]); 16] = [
    (0, 3, b"a-.CE-.G"),
    (-4, 4, b"A-G-E.C."),
    (3, 4, b"G-.EC-.D"),
    (-2, 4, b"D--.b.g."),
    (0, 3, b"a-.CE-.G"),
    (-4, 4, b"A-G-A.F."),
    (-2, 4, b"G-.DG-.A"),
    (-5, 3, b"E---...."),
    (-4, 4, b"C.C.F-EC"),
    (-2, 4, b"D.D.G-FD"),
    (0, 3, b"E-A-G.E."),
    (3, 4, b"G--EC--."),
    (5, 3, b"F.F.A-FD"),
    (-4, 4, b"C-.aC-F-"),
    (-2, 4, b"D-.bD-G-"),
    (-5, 4, b"E---h-b-"),
];
const STEPS_A_BAR: usize = 8;
/// In beats a minute, of two steps each.
const FIRST_TEMPO: u32 = 100;
const TEMPO_A_STAGE: u32 = 4;
const TOP_STAGE: u32 = 14;
const DANGER_TEMPO: u32 = 28;
/// Longer than the game's longest sleep, so that the synthesiser never runs dry.
const LOOK_AHEAD_MS: f64 = 350.0;

const KICK: Note = Note::new(Sine, -21, 160, 0.13).bent(-16);
const SNARE: Note = Note::new(Noise, -7, 150, 0.05);
const HAT: Note = Note::new(Noise, 12, 45, 0.025);

/// A quaver. Each follows the one before without a gap.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub(crate) notes: Vec<Note>,
    pub(crate) length_ms: u16,
}

#[derive(Default)]
pub(crate) struct Music {
    steps_played: usize,
    /// The stamp at which those end.
    ends_at: f64,
    /// It ends only with a bar, so that a stack at the limit does not make the music stutter.
    is_tense: bool,
}

impl Music {
    /// Its first half bar.
    pub(crate) fn sample() -> impl Iterator<Item = Step> {
        let mut music = Self::default();
        (0..STEPS_A_BAR / 2).filter_map(move |_| Some(music.next(music.ends_at, 0, false)?.0))
    }

    /// The next step, if it is time to hand it over, and any warning that goes with it. A warning
    /// is no part of the music, and is heard without it.
    pub(crate) fn next(
        &mut self,
        now: f64,
        stage: u32,
        is_in_danger: bool,
    ) -> Option<(Step, Option<Cue>)> {
        if self.ends_at > now + LOOK_AHEAD_MS {
            return None;
        }
        let (bar, place) = (self.steps_played / STEPS_A_BAR, self.steps_played % STEPS_A_BAR);
        let was_tense = self.is_tense;
        self.is_tense = is_in_danger || was_tense && place > 0;
        let warning = match (was_tense, self.is_tense) {
            (false, true) => Some(Cue::Danger),
            (true, true) if place.is_multiple_of(4) => Some(Cue::Heartbeat),
            _ => None,
        };
        let tempo = FIRST_TEMPO
            + TEMPO_A_STAGE * stage.min(TOP_STAGE)
            + DANGER_TEMPO * u32::from(self.is_tense);
        let length_ms = (30_000 / tempo) as u16;
        let notes =
            if self.is_tense { tense(bar, place) } else { calm(bar, place, stage, length_ms) };
        self.steps_played += 1;
        self.ends_at = self.ends_at.max(now) + f64::from(length_ms);
        Some((Step { notes: notes.into_iter().flatten().collect(), length_ms }, warning))
    }
}

/// The tune, the chord, the bass and the drums.
type Parts = [Option<Note>; 4];

fn calm(bar: usize, place: usize, stage: u32, step_ms: u16) -> Parts {
    let (root, third, tune) = BARS[bar % BARS.len()];
    // Every other time round, the chords have the first half to themselves.
    let is_interlude = bar / (BARS.len() / 2) % 4 == 2;
    let held = tune[place + 1..].iter().take_while(|&&sign| sign == b'-').count() as u16;
    let (wave, loudness) = if stage < 5 { (Triangle, 0.1) } else { (Square, 0.05) };
    let lead = |pitch| Note::new(wave, pitch, (held + 2) * step_ms * 3 / 2, loudness);
    let chord_tone = root - 12 + [0, 7, 12, 12 + third][place % 4];
    let bass = match place {
        0 | 3 => Some(0),
        6 => Some(7),
        _ => (stage >= 4).then_some(12 * (place as i8 % 2)),
    };
    let drum = match place {
        0 | 4 if stage >= 3 => Some(KICK),
        2 | 6 if stage >= 3 => Some(SNARE),
        _ => (stage >= 1 && place % 2 == 1).then_some(HAT),
    };
    [
        if is_interlude { None } else { pitch_of(tune[place]).map(lead) },
        (stage >= 2 || is_interlude).then(|| Note::new(Sine, chord_tone, 3 * step_ms, 0.05)),
        bass.map(|above| Note::new(Triangle, root - 24 + above, 3 * step_ms, 0.11)),
        drum,
    ]
}

/// Semitones, over a bass that creeps upwards.
fn tense(bar: usize, place: usize) -> Parts {
    let root = [0, 0, 1, 2][bar % 4];
    [
        Some(Note::new(Square, root + 7 + place as i8 % 2, 170, 0.04)),
        (place == 0).then(|| Note::new(Sawtooth, root - 6, 1400, 0.05)),
        Some(Note::new(Sawtooth, root - 24, 240, 0.08)),
        Some(if place.is_multiple_of(2) { KICK } else { HAT }),
    ]
}
