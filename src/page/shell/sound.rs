//! What the game sounds like.

use crate::blocks::{Clear, Ending, Event, Feel, Spin};
use crate::engine::{Engine, Totals};
use crate::page::browser::synth::{self, Note};
use crate::page::preferences::settings;

/// Beethoven's "Ode to Joy" (1824), from the C above middle C. The `g` is the G below.
const MELODY: &[u8] = b"EEFGGFEDCCDEEDDEEFGGFEDCCDEDCCDDECDEFECDEFEDCDgEEFGGFEDCCDEDCC";
/// A major chord from that C, upwards.
const CHORD: [i8; 6] = [3, 7, 10, 15, 19, 22];

/// Plays pitches one after another.
fn run(pitches: &[i8], gap_ms: u16, length_ms: u16, loudness: f32) {
    let loudness = loudness * settings::get().gain();
    if loudness > 0.0 {
        for (index, &pitch) in (0..).zip(pitches) {
            synth::play(Note { pitch, delay_ms: index * gap_ms, length_ms, loudness });
        }
    }
}

fn melody_note(index: u32) {
    let pitch = match MELODY[index as usize % MELODY.len()] {
        b'C' => 3,
        b'D' => 5,
        b'E' => 7,
        b'F' => 8,
        b'G' => 10,
        _ => -2,
    };
    run(&[pitch], 0, 800, 1.0);
    run(&[pitch - 12], 0, 500, 0.35);
}

pub(crate) fn count(is_go: bool) {
    run(&[if is_go { 15 } else { 3 }], 0, 160, 0.5);
}

fn win() {
    run(&CHORD, 70, 400, 0.6);
}

fn lose() {
    run(&[-5, -9, -14, -21], 100, 350, 0.7);
}

/// Lets the player hear a new volume.
pub(crate) fn sample() {
    synth::wake();
    run(&CHORD[..3], 45, 260, 0.6);
    synth::sleep();
}

/// Plays what has happened in a game since it stood as `before`.
pub(crate) fn follow(engine: &Engine, before: &Totals, [events, of_second]: &[Vec<Event>; 2]) {
    let standing = engine.totals();
    match engine.duel().map(|duel| duel.bot_level()) {
        Some(Some(_)) if standing.score > before.score => win(),
        Some(None) => play_events(of_second, Feel::Modern),
        _ => {}
    }
    match engine.blocks() {
        Some(game) => play_events(events, game.mode().feel),
        None if standing.is_over && !before.is_over => lose(),
        None if standing.pieces > before.pieces => melody_note(standing.pieces - 1),
        None => {}
    }
}

fn play_events(events: &[Event], feel: Feel) {
    // Several shifts at one wake would only sound louder.
    if feel == Feel::Modern && events.contains(&Event::Shifted) {
        run(&[12], 0, 25, 0.1);
    }
    for event in events {
        match event {
            Event::GarbageRose => run(&[-24, -19], 45, 130, 0.7),
            Event::Turned if feel == Feel::Modern => run(&[19], 0, 45, 0.14),
            Event::Held => run(&[7, 2], 35, 70, 0.25),
            Event::Locked(lock) => play_lock(lock.clear, feel),
            Event::GivenBack(_) => run(&[-11, -12], 70, 140, 0.6),
            Event::LevelRose => run(&[15, 22, 27], 110, 300, 0.4),
            Event::Ended(Ending::Finished | Ending::TimeUp) => win(),
            Event::Ended(_) => lose(),
            Event::Shifted | Event::Turned | Event::Fell | Event::Edited => {}
        }
    }
}

/// A note for each row, higher as a combo grows.
fn play_lock(clear: Clear, feel: Feel) {
    run(&[-21], 0, 110, 0.8);
    let notes = if clear.perfect {
        CHORD.len()
    } else {
        usize::from(clear.rows) + usize::from(clear.spin != Spin::None)
    };
    let rise = if feel == Feel::Modern { clear.combo.min(12) as i8 } else { 0 };
    run(&CHORD.map(|pitch| pitch + rise)[..notes], 45, 260, 0.6);
}
