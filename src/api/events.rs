//! A game's events as plain objects.

use wasm_bindgen::prelude::*;

use super::{placements, values};
use crate::public::{Event, Lock};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** Later releases may add types. */
export type GameEvent =
    | { type: "shifted" | "turned" | "fell" | "held" | "garbageRose" | "levelRose" | "finished" | "lost" }
    | {
        type: "locked";
        /** Where it locked, before any row cleared. */
        placement: Placement;
        /** The y of each row that it cleared, from the floor up. */
        rows: number[];
        /** How many pieces in a row cleared just before this one did. */
        combo: number;
        /** How many quads and spins in a row came just before this one. */
        backToBack: number;
        perfectClear: boolean;
        /** In lines. */
        attack: number;
        /** What is left of the attack for a rival, once it has cancelled the garbage that waits. */
        sent: number;
    };
"#;

pub(super) fn to_array(events: &[Event]) -> JsValue {
    values::parsed(&values::json_array(events.iter().map(to_json)))
}

fn to_json(event: &Event) -> String {
    let name = match event {
        Event::Locked(lock) => return of_lock(lock),
        Event::Shifted => "shifted",
        Event::Turned => "turned",
        Event::Fell => "fell",
        Event::Held => "held",
        Event::GarbageRose => "garbageRose",
        Event::LevelRose => "levelRose",
        Event::Finished => "finished",
        Event::Lost => "lost",
    };
    format!(r#"{{"type":"{name}"}}"#)
}

fn of_lock(lock: &Lock) -> String {
    let Lock { combo, back_to_back, is_perfect_clear, attack, sent, .. } = lock;
    let placement = placements::to_json(lock.placement);
    let rows = values::json_array(lock.rows.iter().map(i8::to_string));
    format!(
        r#"{{"type":"locked","placement":{placement},"rows":{rows},"combo":{combo},"backToBack":{back_to_back},"perfectClear":{is_perfect_clear},"attack":{attack},"sent":{sent}}}"#
    )
}
