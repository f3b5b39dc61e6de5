//! The `Tiles` class.

use wasm_bindgen::prelude::*;

use super::values::{self, Checked, Fields};
use crate::blocks::Options;
use crate::engine::{self, GameMode, GameSpec};
use crate::session::Session;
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
    session: Session,
}

#[wasm_bindgen]
impl Tiles {
    /// Starts a game with its first row about to enter. A bad option throws an `Error` with its key.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "TilesOptions")] options: JsValue,
    ) -> Result<Tiles, JsValue> {
        let fields = Fields::new("options", &options, &["seed", "speed"])?;
        let level = fields.read("speed", read_speed)?.map(u32::from);
        let options = Options { seed: fields.seed()?, level, ..Options::default() };
        Ok(Self {
            session: Session::new(GameSpec { mode: GameMode::Tiles, options })
                .map_err(values::refusal)?,
        })
    }

    /// Runs the clock for 20 ms.
    pub fn tick(&mut self) {
        self.session.tick();
    }

    /// Runs the clock for `ms` milliseconds, rounded to a microsecond.
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: JsValue,
    ) -> Result<(), JsValue> {
        self.session.advance_to(values::time_after(self.engine().now(), &ms)?);
        Ok(())
    }

    /// "KeyD", "KeyF", "KeyJ" and "KeyK" tap their lane in the lowest black row. False for others.
    pub fn key(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | number")] code: JsValue,
    ) -> Result<bool, JsValue> {
        let Some(lane) = tiles::lane_of_key(&values::key_code(&code)?) else { return Ok(false) };
        self.apply(Input::Lane(lane));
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
        self.apply(Input::Tap { row, lane });
        Ok(())
    }

    /// A copy of the 5 rows of 4, top first: 0 white, 1 tapped, 2 black.
    pub fn grid(&self) -> Vec<u8> {
        self.engine().grid().as_flattened().iter().map(|&tile| tile as u8).collect()
    }

    /// The whole game so far, as URL-safe text.
    pub fn replay(&self) -> Result<String, JsValue> {
        self.session.replay().to_text().map_err(values::refusal)
    }

    /// The game as it stood when `replay` was called.
    #[wasm_bindgen(js_name = fromReplay)]
    pub fn from_replay(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Result<Tiles, JsValue> {
        let session = values::session(&text)?;
        match session.spec().mode {
            GameMode::Tiles => Ok(Self { session }),
            mode if mode.is_contest() => Err(values::error(values::OF_A_DUEL)),
            GameMode::Blocks(mode) => {
                Err(values::error(&format!("replay: it is of {}; use Game.fromReplay", mode.name)))
            }
        }
    }

    /// Units every 20 ms, where a row is 115: a whole number from 1 to 115.
    #[wasm_bindgen(getter)]
    pub fn speed(&self) -> u8 {
        self.engine().speed()
    }

    /// Changes the speed, unless the game is over.
    #[wasm_bindgen(setter)]
    pub fn set_speed(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] speed: JsValue,
    ) -> Result<(), JsValue> {
        self.apply(Input::Speed(read_speed("speed", &speed)?));
        Ok(())
    }

    /// How much of row 0 has entered, from 0 to 1.
    #[wasm_bindgen(getter)]
    pub fn offset(&self) -> f64 {
        self.engine().offset()
    }

    /// The black tiles tapped so far.
    #[wasm_bindgen(getter)]
    pub fn score(&self) -> u32 {
        self.engine().score()
    }

    /// The game's clock in milliseconds. It may be fractional, and stops at the end.
    #[wasm_bindgen(getter, js_name = timeMs)]
    pub fn time_ms(&self) -> f64 {
        time::to_ms(self.engine().now())
    }

    /// Whether the game has ended.
    #[wasm_bindgen(getter)]
    pub fn over(&self) -> bool {
        self.engine().ending().is_some()
    }
}

impl Tiles {
    fn engine(&self) -> &tiles::Game {
        self.session.engine().tiles().expect("checked by both constructors")
    }

    fn apply(&mut self, input: Input) {
        self.session.apply(&engine::Input::Tiles(input));
    }
}

fn read_speed(name: &str, value: &JsValue) -> Checked<u8> {
    values::whole_number(name, value, 1, MAX_SPEED.into()).map(|speed| speed as u8)
}
