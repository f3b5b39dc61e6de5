//! The `Tiles` class.

use wasm_bindgen::prelude::*;

use super::values::{self, Checked, Fields};
use crate::tiles::{self, Input, LANES, MAX_SPEED, ROWS};
use crate::time;

#[wasm_bindgen(typescript_custom_section)]
const OPTIONS: &str = r#"
export interface TilesOptions {
    /** 0 to 2^32-1; random if left out. */
    seed?: number;
    /** Units every 20 ms, where a row is 115: a whole number from 1 (the default) to 115. */
    speed?: number;
}
"#;

/// A game of tapping black tiles. Its clock moves only when `tick` or `advance` moves it.
#[wasm_bindgen]
pub struct Tiles {
    engine: tiles::Game,
}

#[wasm_bindgen]
impl Tiles {
    /// Starts a game with its first row about to enter. A bad option throws an `Error` with its key.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "TilesOptions")] options: JsValue,
    ) -> Result<Tiles, JsValue> {
        let fields = Fields::new("options", &options, &["seed", "speed"])?;
        let speed = fields.read("speed", read_speed)?.unwrap_or(1);
        Ok(Self { engine: tiles::Game::new(fields.seed()?, speed) })
    }

    /// Runs the clock for 20 ms.
    pub fn tick(&mut self) {
        self.engine.tick();
    }

    /// Runs the clock for `ms` milliseconds, rounded to a microsecond.
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: JsValue,
    ) -> Result<(), JsValue> {
        self.engine.advance_to(values::time_after(self.engine.now(), &ms)?);
        Ok(())
    }

    /// "KeyD", "KeyF", "KeyJ" and "KeyK" tap their lane in the lowest black row. False for others.
    pub fn key(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | number")] code: JsValue,
    ) -> Result<bool, JsValue> {
        let Some(lane) = tiles::lane_of_key(&values::key_code(&code)?) else { return Ok(false) };
        self.engine.apply(Input::Lane(lane));
        Ok(true)
    }

    /// Taps a tile of `grid()`.
    pub fn tap(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] row: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] lane: JsValue,
    ) -> Result<(), JsValue> {
        let row = values::whole_number("row", &row, 0, (ROWS - 1).into())? as u8;
        let lane = values::whole_number("lane", &lane, 0, (LANES - 1).into())? as u8;
        self.engine.apply(Input::Tap { row, lane });
        Ok(())
    }

    /// A copy of the 5 rows of 4, top first: 0 white, 1 tapped, 2 black.
    pub fn grid(&self) -> Vec<u8> {
        self.engine.grid().as_flattened().iter().map(|&tile| tile as u8).collect()
    }

    /// Units every 20 ms, where a row is 115: a whole number from 1 to 115.
    #[wasm_bindgen(getter)]
    pub fn speed(&self) -> u8 {
        self.engine.speed()
    }

    /// Changes the speed, unless the game is over.
    #[wasm_bindgen(setter)]
    pub fn set_speed(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] speed: JsValue,
    ) -> Result<(), JsValue> {
        self.engine.apply(Input::Speed(read_speed("speed", &speed)?));
        Ok(())
    }

    /// How much of row 0 has entered, from 0 to 1.
    #[wasm_bindgen(getter)]
    pub fn offset(&self) -> f64 {
        self.engine.offset()
    }

    /// The black tiles tapped so far.
    #[wasm_bindgen(getter)]
    pub fn score(&self) -> u32 {
        self.engine.score()
    }

    /// The game's clock in milliseconds. It may be fractional, and stops at the end.
    #[wasm_bindgen(getter, js_name = timeMs)]
    pub fn time_ms(&self) -> f64 {
        time::to_ms(self.engine.now())
    }

    /// Whether the game has ended.
    #[wasm_bindgen(getter)]
    pub fn over(&self) -> bool {
        self.engine.ending().is_some()
    }
}

fn read_speed(name: &str, value: &JsValue) -> Checked<u8> {
    values::whole_number(name, value, 1, MAX_SPEED.into()).map(|speed| speed as u8)
}
