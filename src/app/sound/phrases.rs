//! The notes of each sound. They keep to the music's key, A minor, or to its relative, C major.

use super::Wave::{Noise, Sawtooth, Sine, Square, Triangle};
use super::{Cue, Note};

/// Beethoven's "Ode to Joy" (1824), from the C above middle C. The `g` is the G below.
const ODE_TO_JOY: &[u8] = b"EEFGGFEDCCDEEDDEEFGGFEDCCDEDCCDDECDEFECDEFEDCDgEEFGGFEDCCDEDCC";
/// Both in semitones from their root.
const MAJOR: [i8; 7] = [0, 4, 7, 12, 16, 19, 24];
const MINOR: [i8; 5] = [0, 3, 7, 12, 15];
/// A combo climbs this pentatonic scale, and stays at its top.
const COMBO_SCALE: [i8; 14] = [-5, -2, 0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24, 27];
/// The C above middle C.
const C: i8 = 3;

impl Cue {
    pub(crate) fn notes(self) -> Vec<Note> {
        let note = Note::new;
        match self {
            Self::Count => vec![note(Square, 0, 220, 0.1)],
            Self::Go => note(Square, 12, 420, 0.07).run(&[0, 7], 0),
            Self::Shift => vec![note(Triangle, 12, 25, 0.05)],
            Self::Rotate => vec![note(Triangle, 17, 60, 0.07).bent(5)],
            Self::Twist => note(Square, 19, 70, 0.06).run(&[0, 10], 30),
            Self::Hold => note(Sine, 7, 110, 0.14).bent(-3).run(&[0, -7], 45),
            Self::Lock => vec![note(Triangle, -7, 70, 0.14).bent(-5)],
            Self::HardDrop => vec![note(Sine, -16, 190, 0.3).bent(-14), note(Noise, -14, 80, 0.1)],
            Self::Clear(rows @ ..4) => note(Triangle, C, 320, 0.18).run(&MAJOR[..=rows.into()], 50),
            Self::Clear(_) => [
                note(Square, C, 480, 0.06).run(&MAJOR[..6], 40),
                vec![note(Triangle, C - 24, 900, 0.17), note(Noise, 0, 600, 0.06).bent(-18)],
            ]
            .concat(),
            Self::Spin(rows) => [
                vec![note(Sawtooth, -17, 280, 0.13).bent(24)],
                note(Sawtooth, 5, 420, 0.14).after(90).run(&MINOR[..=rows.min(4).into()], 70),
            ]
            .concat(),
            Self::Combo(count) => {
                let pitch = COMBO_SCALE[(count as usize).clamp(1, COMBO_SCALE.len()) - 1];
                note(Sine, pitch, 460, 0.11).after(30).run(&[12, 0], 0)
            }
            Self::Chain => note(Sine, 31, 260, 0.07).after(160).run(&[0, 5, 0, 5], 55),
            Self::Surge => note(Sawtooth, -29, 900, 0.07).bent(29).run(&[0, 7], 40),
            Self::AllClear => [
                note(Triangle, C, 500, 0.12).run(&MAJOR, 55),
                note(Square, C + 12, 1100, 0.05).after(440).run(&MAJOR[..4], 12),
                vec![note(Sine, C - 24, 1100, 0.2).after(440)],
            ]
            .concat(),
            Self::AttackSent => vec![note(Noise, -20, 380, 0.08).bent(24).after(40)],
            Self::AttackReceived => note(Square, -5, 200, 0.08).bent(-6).run(&[0, -1], 100),
            Self::GarbageRose => {
                vec![note(Sawtooth, -33, 300, 0.16).bent(5), note(Noise, -30, 260, 0.14).after(20)]
            }
            Self::Fault => note(Sawtooth, -11, 150, 0.12).run(&[0, -1], 80),
            Self::Edit => vec![note(Sine, 10, 50, 0.08).bent(-7)],
            Self::LevelUp => note(Square, 10, 380, 0.06).after(220).run(&[0, 5, 9, 12, 17], 85),
            Self::Danger => note(Square, 6, 330, 0.07).bent(-1).run(&[0, -6, 0, -6], 150),
            Self::Heartbeat => note(Triangle, -26, 220, 0.2).bent(-7).run(&[0, -2], 170),
            Self::Win => [
                note(Square, C - 5, 300, 0.07).after(100).run(&[0, 5, 9], 110),
                note(Triangle, C, 900, 0.09).after(430).run(&[0, 7, 12], 0),
            ]
            .concat(),
            Self::Lose => [
                note(Triangle, -5, 420, 0.2).bent(-1).run(&[0, -4, -7, -12], 140),
                vec![note(Noise, -18, 900, 0.1).bent(-24)],
            ]
            .concat(),
            Self::NewBest => {
                note(Sine, C + 12, 500, 0.12).after(700).run(&[0, 7, 4, 12, 7, 16, 19], 65)
            }
            Self::Tile(index) => {
                let pitch = pitch_of(ODE_TO_JOY[index as usize % ODE_TO_JOY.len()]).unwrap_or(0);
                vec![note(Triangle, pitch, 800, 0.4), note(Triangle, pitch - 12, 500, 0.14)]
            }
        }
    }
}

/// Small letters run up from middle C, with `h` for G sharp, and capitals an octave higher.
pub(super) fn pitch_of(letter: u8) -> Option<i8> {
    let semitones = b"c.d.ef.gha.b".iter().position(|&it| it == letter.to_ascii_lowercase());
    let octave = if letter.is_ascii_uppercase() { C } else { C - 12 };
    if letter.is_ascii_alphabetic() { semitones.map(|it| octave + it as i8) } else { None }
}
