//! What the game sounds like, and whether it is muted.

use std::cell::Cell;

use super::dom::{self, ElementExt};
use super::storage;
use super::synth::{self, Note};

/// Beethoven's "Ode to Joy" (1824), from the C above middle C. The `g` is the G below.
const MELODY: &[u8] = b"EEFGGFEDCCDEEDDEEFGGFEDCCDEDCCDDECDEFECDEFEDCDgEEFGGFEDCCDEDCC";

thread_local! {
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn start() {
    set_muted(storage::read("muted", |text| text.parse().ok()).unwrap_or(false));
}

pub(super) fn toggle_mute() {
    set_muted(!IS_MUTED.get());
    storage::write("muted", &IS_MUTED.get().to_string());
}

fn set_muted(is_muted: bool) {
    IS_MUTED.set(is_muted);
    dom::by_id("mute").set_state("aria-pressed", is_muted);
}

fn play(note: Note) {
    if !IS_MUTED.get() {
        synth::play(note);
    }
}

pub(super) fn melody_note(index: u32) {
    let pitch = match MELODY[index as usize % MELODY.len()] {
        b'C' => 3,
        b'D' => 5,
        b'E' => 7,
        b'F' => 8,
        b'G' => 10,
        _ => -2,
    };
    play(Note { pitch, delay_ms: 0, length_ms: 800, loudness: 0.7 });
    play(Note { pitch: pitch - 12, delay_ms: 0, length_ms: 500, loudness: 0.25 });
}
