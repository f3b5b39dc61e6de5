//! The options of `new Game()`.

use wasm_bindgen::prelude::*;

use super::values::{self, Checked, Fields};
use crate::blocks::{
    ENDLESS, Game, Handling, Input, MAX_GOAL, MAX_STARTING_LEVEL, MODES, Mode, Options, Setup,
    SetupError,
};
use crate::time::Micros;

#[wasm_bindgen(typescript_custom_section)]
const OPTIONS: &str = r#"
export interface GameOptions {
    /** "classic" (the default), "rush", "compact", "wide", "marathon", "sprint", "ultra" or "dig". Case and spaces do not matter. */
    mode?: string;
    /** 0 to 2^32-1; random if left out. */
    seed?: number;
    /** Pieces dealt first: "TIL". A digit picks the spawn orientation: "T2I0". */
    queue?: string;
    /** Settled rows down to the floor, with "/" between them. "." is empty; '#' or a piece letter is filled. */
    board?: string;
    /** Lines to clear, in Marathon (Infinity is endless), Sprint and Dig. */
    goal?: number;
    /** The starting level in Marathon, 1 to 20. */
    level?: number;
    /** For the modern modes. Times are 0 to 1000 ms; sdf is 1 to 100, or Infinity. */
    handling?: { das?: number; arr?: number; sdf?: number; dcd?: number; guard?: number };
}
"#;

pub(super) fn start_game(options: &JsValue) -> Checked<Game> {
    let keys = ["mode", "seed", "queue", "board", "goal", "level", "handling"];
    let fields = Fields::new("options", options, &keys)?;
    let refusal = |error: SetupError| values::error(&error.to_string());
    let mode = fields.read("mode", values::text)?;
    let mode = mode.as_deref().map_or(Ok(&MODES[0]), Mode::named).map_err(refusal)?;
    let options = Options {
        seed: fields.seed()?,
        queue: fields.read("queue", values::text)?.unwrap_or_default(),
        board: fields.read("board", values::text)?.unwrap_or_default(),
        goal: fields.read("goal", |key, value| {
            Ok(up_to_or_infinite(key, value, MAX_GOAL)?.unwrap_or(ENDLESS))
        })?,
        level: fields
            .read("level", |key, value| values::whole_number(key, value, 1, MAX_STARTING_LEVEL))?,
    };
    let handling = fields.read("handling", read_handling)?;
    let mut game = Game::new(&Setup::new(mode, &options).map_err(refusal)?);
    game.apply(Input::Handling(handling.unwrap_or_default()));
    Ok(game)
}

fn up_to_or_infinite(name: &str, value: &JsValue, max: u32) -> Checked<Option<u32>> {
    if value.as_f64() == Some(f64::INFINITY) {
        return Ok(None);
    }
    values::whole_number(name, value, 1, max).map(Some)
}

fn read_handling(name: &str, value: &JsValue) -> Checked<Handling> {
    let fields = Fields::new(name, value, &["das", "arr", "sdf", "dcd", "guard"])?;
    let time = |key, default: Micros| {
        let read = |key: &str, value: &JsValue| {
            let time = value.as_f64().and_then(Handling::time_from_ms);
            time.ok_or_else(|| {
                values::expected(&format!("{name}.{key}"), "a time from 0 to 1000 ms", value)
            })
        };
        fields.read(key, read).map(|time| time.unwrap_or(default))
    };
    let sdf = fields.read("sdf", |_, value| {
        up_to_or_infinite("handling.sdf", value, Handling::MAX_SDF.into())
    })?;
    let default = Handling::DEFAULT;
    Ok(Handling {
        das: time("das", default.das)?,
        arr: time("arr", default.arr)?,
        sdf: sdf.map_or(default.sdf, |factor| factor.map(|factor| factor as u8)),
        dcd: time("dcd", default.dcd)?,
        guard: time("guard", default.guard)?,
    })
}
