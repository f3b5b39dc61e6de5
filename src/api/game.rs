//! The `Game` class.

use wasm_bindgen::prelude::*;

use super::values::{self, Checked};
use super::{events, options, placements};
use crate::blocks::{self, Action, Cell, Input, MOST_GARBAGE};
use crate::formats::fumen;
use crate::keys::HeldKeys;
use crate::{public, time};

/// A falling-block game. Its clock moves only when `tick` or `advance` moves it.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Game {
    game: public::Game,
    held: HeldKeys<Action>,
}

#[wasm_bindgen]
impl Game {
    /// Starts a game with its first piece in play. A bad option throws an `Error` with its key.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "GameOptions")] options: JsValue,
    ) -> Result<Game, JsValue> {
        Ok(Self {
            game: public::Game::of(options::start_game(&options)?),
            held: HeldKeys::default(),
        })
    }

    /// Runs the clock to the next gravity step or lock, if one is coming.
    pub fn tick(&mut self) {
        self.game.tick();
    }

    /// Runs the clock for `ms` milliseconds, rounded to a microsecond.
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ms: JsValue,
    ) -> Result<(), JsValue> {
        let target = values::time_after(self.engine().now(), &ms)?;
        self.game.advance_to(target);
        Ok(())
    }

    /// Presses and releases a key: "ArrowLeft", or the legacy 37. False if the key is unbound.
    pub fn key(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | number")] code: JsValue,
    ) -> Result<bool, JsValue> {
        self.work_key(&code, true, true)
    }

    /// Presses a key and holds it, so that it may repeat. False if the key is unbound.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | number")] code: JsValue,
    ) -> Result<bool, JsValue> {
        self.work_key(&code, true, false)
    }

    /// Releases a key. False if the key is unbound.
    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | number")] code: JsValue,
    ) -> Result<bool, JsValue> {
        self.work_key(&code, false, true)
    }

    /// A copy of the visible rows, top first: 0 none, 1 done, 2 current.
    pub fn grid(&self) -> Vec<u8> {
        numbered(&self.engine().grid())
    }

    /// A sign for each cell of `grid`: "." is empty, "#" garbage, a capital that piece, and a small
    /// letter its ghost.
    pub fn colours(&self) -> String {
        let sign = |cell| match cell {
            public::Cell::Empty => '.',
            public::Cell::Done(None) => '#',
            public::Cell::Done(Some(piece)) | public::Cell::Current(piece) => piece.letter(),
            public::Cell::Ghost(piece) => piece.letter().to_ascii_lowercase(),
        };
        self.game.grid().into_iter().map(sign).collect()
    }

    /// The whole stack, with any rows above the visible ones, as the `board` option takes it.
    pub fn board(&self) -> String {
        self.game.board()
    }

    /// A game of its own that stands as this one does, to try moves on.
    #[wasm_bindgen(js_name = clone)]
    pub fn duplicate(&self) -> Game {
        self.clone()
    }

    /// The piece in play, the held one, and those to come that the mode shows.
    #[wasm_bindgen(
        unchecked_return_type = "{ current: Piece | null; hold: Piece | null; next: Piece[] }"
    )]
    pub fn pieces(&self) -> JsValue {
        let quoted = |piece: public::Piece| format!("\"{}\"", piece.letter());
        let [current, hold] =
            [self.game.piece(), self.game.hold()].map(|it| it.map_or("null".to_owned(), quoted));
        let next = values::json_array(self.game.previews().into_iter().map(quoted));
        values::parsed(&format!(r#"{{"current":{current},"hold":{hold},"next":{next}}}"#))
    }

    /// What the last call that could change the game did, in order: its last 1,000 events at the most.
    #[wasm_bindgen(unchecked_return_type = "GameEvent[]")]
    pub fn events(&self) -> JsValue {
        events::to_array(self.game.events())
    }

    /// Wherever keys can lock the piece in play from where it is now, and then the piece that hold
    /// would bring.
    #[wasm_bindgen(unchecked_return_type = "Placement[]")]
    pub fn placements(&self) -> JsValue {
        placements::to_array(self.game.placements())
    }

    /// Lets go of all keys, and plays the placement, with hold if it needs that. An illegal one throws.
    pub fn place(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Omit<Placement, 'cells'>")] placement: JsValue,
    ) -> Result<(), JsValue> {
        self.game.place(placements::read(&placement)?).map_err(values::refusal)?;
        self.held.clear();
        Ok(())
    }

    /// Takes an attack of 0 to 999 lines. What is not cancelled rises when a piece clears nothing.
    pub fn garbage(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] lines: JsValue,
    ) -> Result<(), JsValue> {
        self.game.garbage(values::whole_number("garbage", &lines, 0, MOST_GARBAGE)?);
        Ok(())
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
        self.game.session().replay().to_text().map_err(values::refusal)
    }

    /// The game as it stood when `replay` was called, with the same keys down.
    #[wasm_bindgen(js_name = fromReplay)]
    pub fn from_replay(
        #[wasm_bindgen(unchecked_param_type = "string")] text: JsValue,
    ) -> Result<Game, JsValue> {
        let game = values::solo_game(values::session(&text)?)?;
        let mut held = HeldKeys::default();
        for action in Action::ALL.into_iter().filter(|&action| game.engine().is_holding(action)) {
            held.press(action.default_keys()[0], action, 0.0);
        }
        Ok(Self { game, held })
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
        self.game.attack()
    }

    /// The lines of garbage that wait to rise.
    #[wasm_bindgen(getter)]
    pub fn incoming(&self) -> u32 {
        self.game.incoming()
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
        self.game.engine()
    }

    /// Says whether the key is bound.
    fn work_key(&mut self, code: &JsValue, goes_down: bool, goes_up: bool) -> Checked<bool> {
        let code = values::key_code(code)?;
        let action =
            blocks::default_action(&code).filter(|&action| self.engine().rules().allows(action));
        let mut inputs = Vec::new();
        if let Some(action) = action {
            if goes_down && self.held.press(&code, action, self.time_ms()) {
                inputs.push(Input::Press(action));
            }
            if goes_up {
                inputs.extend(self.held.release(&code).map(Input::Release));
            }
        }
        self.game.apply(inputs);
        Ok(action.is_some())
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
