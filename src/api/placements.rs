//! A placement as a plain object.

use wasm_bindgen::prelude::*;

use super::values::{self, Checked, Fields};
use crate::public::{Orientation, Placement, Spin};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Piece = "I" | "J" | "L" | "O" | "S" | "T" | "Z";

/** A piece where it locks, as the Tetris Bot Protocol names it. x counts from 0 at the left wall, and y from 0 at the floor. */
export interface Placement {
    piece: Piece;
    orientation: "north" | "east" | "south" | "west";
    /** With y, the cell that it turns about. */
    x: number;
    y: number;
    spin: "none" | "mini" | "full";
    /** The [x, y] of all four. */
    cells: [number, number][];
}
"#;

const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];
const SPINS: [&str; 3] = ["none", "mini", "full"];
/// No field is as wide or as high.
const FARTHEST: u32 = 99;

pub(super) fn to_json(placement: Placement) -> String {
    let (piece, (x, y)) = (placement.piece().letter(), placement.centre());
    let (orientation, spin) =
        (ORIENTATIONS[placement.orientation() as usize], SPINS[placement.spin() as usize]);
    let cells = values::json_array(placement.cells().map(|(x, y)| format!("[{x},{y}]")));
    format!(
        r#"{{"piece":"{piece}","orientation":"{orientation}","x":{x},"y":{y},"spin":"{spin}","cells":{cells}}}"#
    )
}

pub(super) fn to_array(placements: Vec<Placement>) -> JsValue {
    values::parsed(&values::json_array(placements.into_iter().map(to_json)))
}

/// Other fields are ignored, since a bot may have noted its score there.
pub(super) fn read(value: &JsValue) -> Checked<Placement> {
    let fields = Fields::of_any("placement", value)?;
    let name = |key: &str| format!("placement.{key}");
    let word = |key, words| fields.require(key, |key, it| values::one_of(&name(key), it, words));
    let number =
        |key| fields.require(key, |key, it| values::whole_number(&name(key), it, 0, FARTHEST));
    Ok(Placement::new(
        fields.require("piece", |key, it| values::piece(&name(key), it))?,
        Orientation::ALL[word("orientation", &ORIENTATIONS)?],
        (number("x")? as i8, number("y")? as i8),
        Spin::ALL[word("spin", &SPINS)?],
    ))
}
