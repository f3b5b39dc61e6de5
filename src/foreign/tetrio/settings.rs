//! The handling and the keys of a `.ttc` file, under our names.

use serde_json::Value;

use super::file::Object;
use super::key_codes::from_capitals;
use super::options::{FRAMES_A_SECOND, Fields, INFINITE_SDF, LEAST_SOFT_DROP};
use crate::blocks::Handling;
use crate::foreign::{Feature, Foreign, ForeignSettings, Refusal};

/// Their name, ours, and the keys of the presets `guideline` and `wasd`.
const ACTIONS: [(&str, &str, [&str; 2]); 9] = [
    ("moveLeft", "left", ["ArrowLeft Numpad4", "KeyA Numpad4"]),
    ("moveRight", "right", ["ArrowRight Numpad6", "KeyD Numpad6"]),
    ("softDrop", "softDrop", ["ArrowDown Numpad2", "KeyW Numpad8"]),
    ("hardDrop", "hardDrop", ["Space Numpad8", "KeyS Numpad5"]),
    ("rotateCCW", "anticlockwise", ["ControlLeft KeyZ Numpad3 Numpad7", "ArrowLeft Numpad7"]),
    ("rotateCW", "clockwise", ["ArrowUp KeyX Numpad1 Numpad5 Numpad9", "ArrowRight Numpad9"]),
    ("rotate180", "halfTurn", ["KeyA", "ArrowUp Numpad2"]),
    ("hold", "hold", ["ShiftLeft KeyC Numpad0", "ShiftLeft NumpadEnter"]),
    ("retry", "restart", ["KeyR", "KeyR"]),
];
const MOST_FRAMES: f64 = 20.0;
const SAFE_LOCK_FRAMES: f64 = 7.0;
const MOST_KEYS: usize = 8;

pub(super) fn read(handling: Option<Object>, controls: Option<Object>) -> Result<Foreign, Refusal> {
    if handling.is_none() && controls.is_none() {
        return Err(Refusal::Unknown);
    }
    let keys = controls.map(|controls| read_keys(Fields(&controls))).transpose()?;
    let handling = read_handling(Fields(&handling.unwrap_or_default()))?;
    Ok(Foreign::Settings(ForeignSettings { handling, keys: keys.unwrap_or_default() }))
}

fn read_handling(it: Fields) -> Result<Vec<(String, String)>, Refusal> {
    let in_ms = |frames: f64| ((frames * 10_000.0 / FRAMES_A_SECOND).round() / 10.0).to_string();
    let sdf = it.amount("sdf", INFINITE_SDF)?.map(|factor| factor.round().max(1.0));
    let guard = it.switch("safelock")?.map(|is_on| if is_on { SAFE_LOCK_FRAMES } else { 0.0 });
    let found = [
        ("das", it.amount("das", MOST_FRAMES)?.map(in_ms)),
        ("arr", it.amount("arr", MOST_FRAMES)?.map(in_ms)),
        ("dcd", it.amount("dcd", MOST_FRAMES)?.map(in_ms)),
        ("guard", guard.map(in_ms)),
        (
            "sdf",
            sdf.filter(|&factor| factor < INFINITE_SDF).map(|it| soft_drop_factor(it).to_string()),
        ),
        ("sdf-infinite", sdf.map(|factor| (factor == INFINITE_SDF).to_string())),
    ];
    Ok(found.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?))).collect())
}

/// With a preset, `custom` is stale.
fn read_keys(it: Fields) -> Result<Vec<(String, Vec<String>)>, Refusal> {
    let preset = match it.word("style")?.unwrap_or("guideline") {
        "guideline" => Some(0),
        "wasd" => Some(1),
        "custom" => None,
        _ => return Err(Refusal::Unsupported(Feature::KeyLayout)),
    };
    let custom = if preset.is_none() { it.object("custom")? } else { None };
    let keys_of = |(theirs, ours, presets): (&str, &str, [&str; 2])| {
        let codes = match preset {
            Some(preset) => presets[preset].split(' ').map(str::to_owned).collect(),
            None => {
                let listed = custom?.0.get(theirs)?.as_array()?.iter().filter_map(Value::as_str);
                listed.filter(|code| !code.is_empty()).take(MOST_KEYS).map(from_capitals).collect()
            }
        };
        Some((ours.to_owned(), codes))
    };
    Ok(ACTIONS.into_iter().filter_map(keys_of).collect())
}

/// Our factor for the same speed. Ours multiplies the standard gravity of a row a second, and theirs a
/// speed that is three times that.
fn soft_drop_factor(sdf: f64) -> f64 {
    (sdf * LEAST_SOFT_DROP * FRAMES_A_SECOND).round().min(Handling::MAX_SDF.into())
}
