//! Renders every sound as the page's synthesiser plays it, but for its filter.
//! `tests/browser/sound.spec.js` renders a game through the real one.

use std::f32::consts::TAU;

use super::*;
use crate::random::{Random, Stream};

const RATE: f32 = 16_000.0;

fn every_cue() -> Vec<Cue> {
    use Cue::*;
    let mut cues = vec![Count, Go, Shift, Rotate, Twist, Hold, Lock, HardDrop, Chain, Surge];
    cues.extend([AllClear, AttackSent, AttackReceived, GarbageRose, Fault, Edit, LevelUp]);
    cues.extend([Danger, Heartbeat, Win, Lose, NewBest, Tile(0)]);
    cues.extend((1..=4).map(Clear).chain((0..=3).map(Spin)).chain((1..=14).map(Combo)));
    cues
}

fn level_at(note: &Note, time: f32) -> f32 {
    let age = time - f32::from(note.delay_ms) / 1000.0;
    if age < 0.0 { 0.0 } else { note.loudness * (-6000.0 * age / f32::from(note.length_ms)).exp() }
}

fn render(notes: &[Note]) -> Vec<f32> {
    let (mut samples, mut random) = (vec![0.0; 2 * RATE as usize], Random::new(1, Stream::Lanes));
    for note in notes {
        let (mut phase, mut noise) = (0.0_f32, 0.0);
        let first = (f32::from(note.delay_ms) / 1000.0 * RATE).ceil() as usize;
        for (age, index) in (first..samples.len()).enumerate() {
            let bent = (2000.0 * age as f32 / RATE / f32::from(note.length_ms)).min(1.0);
            let speed = ((f32::from(note.pitch) + bent * f32::from(note.bend)) / 12.0).exp2();
            phase += speed * if note.wave == Wave::Noise { 1.0 } else { 440.0 / RATE };
            if phase >= 1.0 {
                (phase, noise) = (phase.fract(), random.below(2001) as f32 / 1000.0 - 1.0);
            }
            samples[index] += level_at(note, index as f32 / RATE)
                * match note.wave {
                    Wave::Sine => (TAU * phase).sin(),
                    Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                    Wave::Square => (0.5 - phase).signum(),
                    Wave::Sawtooth => 2.0 * phase - 1.0,
                    Wave::Noise => noise,
                };
        }
    }
    samples
}

fn peak(notes: &[Note]) -> f32 {
    render(notes).into_iter().map(f32::abs).fold(0.0, f32::max)
}

/// The strength of each semitone in each 50 ms, scaled to a length of 1.
fn spectrogram(samples: &[f32]) -> Vec<f32> {
    let strength = |window: &[f32], pitch: i8| {
        let turn = 2.0 * (TAU * 440.0 * (f32::from(pitch) / 12.0).exp2() / RATE).cos();
        let (a, b) = window.iter().fold((0.0, 0.0), |(a, b), sample| (sample + turn * a - b, a));
        (a * a + b * b - turn * a * b).abs().sqrt()
    };
    let windows = samples.chunks(RATE as usize / 20);
    let all: Vec<_> =
        windows.flat_map(|it| (-36..48).map(move |pitch| strength(it, pitch))).collect();
    let length = all.iter().map(|it| it * it).sum::<f32>().sqrt();
    all.iter().map(|it| it / length).collect()
}

/// So many steps, as notes on one time line.
fn music(steps: usize, stage: u32, is_in_danger: bool) -> (Vec<Note>, u16) {
    let (mut music, mut notes, mut time) = (Music::default(), Vec::new(), 0);
    for _ in 0..steps {
        let (step, _) = music.next(time.into(), stage, is_in_danger).unwrap();
        notes.extend(step.notes.into_iter().map(|note| note.after(time)));
        time += step.length_ms;
    }
    (notes, time)
}

#[test]
fn every_sound_is_heard_and_leaves_room_for_others() {
    for cue in every_cue() {
        let peak = peak(&cue.notes());
        assert!((0.04..0.6).contains(&peak), "{cue:?}: {peak}");
    }
}

#[test]
fn the_greatest_feats_do_not_clip_over_the_loudest_music() {
    use Cue::*;
    for feat in [Clear(4), Spin(3), AllClear] {
        for is_in_danger in [false, true] {
            let cues = [HardDrop, feat, Combo(9), Chain, AttackSent, LevelUp];
            let notes = [cues.map(Cue::notes).concat(), music(10, 20, is_in_danger).0].concat();
            assert!(peak(&notes) < 1.0, "{feat:?}: {}", peak(&notes));
        }
    }
}

#[test]
fn no_two_sounds_are_alike() {
    let all: Vec<_> =
        every_cue().into_iter().map(|it| (it, spectrogram(&render(&it.notes())))).collect();
    let mut alike = Vec::new();
    for (index, (cue, ours)) in all.iter().enumerate() {
        for (other, theirs) in &all[..index] {
            let likeness: f32 = ours.iter().zip(theirs).map(|(a, b)| a * b).sum();
            // A clear is the smaller one of its kind, with one more note.
            let is_kin = std::mem::discriminant(cue) == std::mem::discriminant(other);
            if likeness > if is_kin { 0.95 } else { 0.8 } {
                alike.push((cue, other, likeness));
            }
        }
    }
    assert_eq!(alike, []);
}

#[test]
fn a_combo_climbs_and_any_count_has_a_note() {
    let pitch = |count| Cue::Combo(count).notes()[0].pitch;
    assert!((1..14).all(|count| pitch(count) < pitch(count + 1)));
    assert_eq!(pitch(u32::MAX), pitch(14));
}

#[test]
fn the_music_quickens_and_fills_with_the_stage_and_with_danger() {
    let stages = [0, 1, 2, 3, 4].map(|stage| music(32, stage, false));
    assert!(stages.is_sorted_by(|a, b| a.0.len() < b.0.len() && a.1 > b.1));
    assert!(music(32, 0, true).1 < stages[4].1);
    assert_eq!(music(32, u32::MAX, false).1, music(32, 14, false).1);
}

#[test]
fn danger_is_announced_once_and_lasts_to_the_end_of_a_bar() {
    let mut music = Music::default();
    let warnings = "..!.!!.........!".chars().zip(0..).map(|(danger, step)| {
        match music.next(f64::from(step) * 1000.0, 0, danger == '!').unwrap().1 {
            Some(Cue::Danger) => 'D',
            Some(_) => 'h',
            None => '.',
        }
    });
    assert_eq!(String::from_iter(warnings), "..D.h..........D");
}
