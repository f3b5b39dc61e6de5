//! The `Game` class.

use wasm_bindgen::prelude::*;

use super::options;
use super::values::{self, Checked};
use crate::blocks::{self, Action, Cell};
use crate::engine::Input;
use crate::formats::fumen;
use crate::keys::HeldKeys;
use crate::session::Session;
use crate::time;

/// A falling-block game. Its clock moves only when `tick` or `advance` moves it.
#[wasm_bindgen]
pub struct Game {
    session: Session,
    held: HeldKeys<Action>,
}

#[wasm_bindgen]
impl Game {
    /// Starts a game with its first piece in play. A bad option throws an `Error` with its key.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "GameOptions")] options: JsValue,
    ) -> Result<Game, JsValue> {
        Ok(Self { session: options::start_game(&options)?, held: HeldKeys::default() })
    }

    /// Runs the clock to the next gravity step or lock, if one is coming.
    pub fn tick(&mut self) {
        self.run(Session::tick);
    }

    /// Runs the clock for `ms` milliseconds, rounded to a microsecond.
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: JsValue,
    ) -> Result<(), JsValue> {
        let target = values::time_after(self.engine().now(), &ms)?;
        self.run(|session| session.skip_to(target));
        Ok(())
    }

    /// Presses and releases a key: "ArrowLeft", or the legacy 37. False if the key is unbound.
    pub fn key(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | number")] code: JsValue,
    ) -> Result<bool, JsValue> {
        self.key_down(code.clone())?;
        self.key_up(code)
    }

    /// Presses a key and holds it, so that it may repeat. False if the key is unbound.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | number")] code: JsValue,
    ) -> Result<bool, JsValue> {
        let Some((code, action)) = self.binding(&code)? else { return Ok(false) };
        if self.held.press(&code, action, self.time_ms()) {
            self.run(|session| session.apply(&Input::Blocks(blocks::Input::Press(action))));
        }
        Ok(true)
    }

    /// Releases a key. False if the key is unbound.
    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | number")] code: JsValue,
    ) -> Result<bool, JsValue> {
        let Some((code, _)) = self.binding(&code)? else { return Ok(false) };
        if let Some(action) = self.held.release(&code) {
            self.run(|session| session.apply(&Input::Blocks(blocks::Input::Release(action))));
        }
        Ok(true)
    }

    /// A copy of the visible rows, top first: 0 none, 1 done, 2 current.
    pub fn grid(&self) -> Vec<u8> {
        numbered(&self.engine().grid())
    }

    /// A piece to come, 4×4, its cells 2. All 0 where the mode shows none.
    pub fn next(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] index: JsValue,
    ) -> Result<Vec<u8>, JsValue> {
        let index = if index.is_undefined() {
            0
        } else {
            values::whole_number("index", &index, 0, u32::MAX)?
        };
        Ok(numbered(&self.engine().preview_grid(self.engine().preview(index as usize))))
    }

    /// The held piece, like `next`.
    pub fn hold(&self) -> Vec<u8> {
        numbered(&self.engine().preview_grid(self.engine().held()))
    }

    /// The whole game so far, as URL-safe text.
    pub fn replay(&self) -> Result<String, JsValue> {
        self.session.replay().to_text().map_err(values::refusal)
    }

    /// The game as it stood when `replay` was called, with the same keys down.
    #[wasm_bindgen(js_name = fromReplay)]
    pub fn from_replay(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Result<Game, JsValue> {
        let session = values::session(&text)?;
        if session.spec().mode.is_contest() {
            return Err(values::error(values::OF_A_DUEL));
        }
        let game = session
            .engine()
            .blocks()
            .ok_or_else(|| values::error("replay: it is of Tiles; use Tiles.fromReplay"))?;
        let mut held = HeldKeys::default();
        for action in Action::ALL.into_iter().filter(|&action| game.is_holding(action)) {
            held.press(action.default_keys()[0], action, 0.0);
        }
        Ok(Self { session, held })
    }

    /// The settled cells as a fumen, with the hold and queue in its comment.
    pub fn fumen(&self) -> Result<String, JsValue> {
        fumen::write_position(self.engine()).map_err(values::refusal)
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u8 {
        self.engine().rules().field.width
    }

    /// The number of visible rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u8 {
        self.engine().rules().field.height
    }

    /// The points so far.
    #[wasm_bindgen(getter)]
    pub fn score(&self) -> f64 {
        self.engine().score() as f64
    }

    /// The rows cleared so far.
    #[wasm_bindgen(getter)]
    pub fn lines(&self) -> u32 {
        self.engine().lines()
    }

    /// The lines of attack so far, before cancelling.
    #[wasm_bindgen(getter)]
    pub fn attack(&self) -> u32 {
        self.engine().stats().attack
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

impl Game {
    fn engine(&self) -> &blocks::Game {
        self.session.engine().blocks().expect("checked by both constructors")
    }

    fn binding(&self, code: &JsValue) -> Checked<Option<(String, Action)>> {
        let code = values::key_code(code)?;
        let action =
            blocks::default_action(&code).filter(|&action| self.engine().rules().allows(action));
        Ok(action.map(|action| (code, action)))
    }

    fn run(&mut self, change: impl FnOnce(&mut Session)) {
        change(&mut self.session);
        // Nobody listens here, and unread events would pile up.
        self.session.take_events();
    }
}

fn numbered(cells: &[Cell]) -> Vec<u8> {
    let number = |cell: &Cell| match cell {
        Cell::Empty | Cell::Ghost(_) | Cell::Target => 0,
        Cell::Done(_) => 1,
        Cell::Current(_) => 2,
    };
    cells.iter().map(number).collect()
}
