//! A browser's whole storage as `tests/data/` keeps it, and boards as they are written there.

use base64ct::{Base64, Encoding};
use serde_json::Value as Json;

use super::{Browser, Tab};
use crate::app::storage::{Store, Value};
use crate::blocks::{Block, Cell};

fn stored_value(json: &Json) -> Value {
    let decode = |text| Base64::decode_vec(text).unwrap();
    match json {
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(values) => Value::List(values.iter().map(stored_value).collect()),
        _ => Value::Bytes(decode(json["bytes"].as_str().unwrap())),
    }
}

impl Browser {
    pub(crate) fn with_storage(storage: &Json) -> Self {
        let browser = Self::default();
        for (key, value) in storage["localStorage"].as_object().unwrap() {
            browser.profile().local.insert(key.clone(), value.as_str().unwrap().into());
        }
        for store in Store::ALL {
            let records = storage["indexedDB"][store.name()].as_object();
            for (key, value) in records.into_iter().flatten() {
                browser.put(store, key, stored_value(value));
            }
        }
        browser
    }
}

impl Tab {
    /// The rows of each board, or null in Tiles. Settled cells are capitals, and the piece in play
    /// is not.
    pub(crate) fn boards(&self) -> Json {
        let symbol = |cell: &Cell| match *cell {
            Cell::Done(Block::Piece(kind)) => kind.letter(),
            Cell::Done(Block::Grey) => '#',
            Cell::Current(kind) => kind.letter().to_ascii_lowercase(),
            _ => '.',
        };
        let mut boards = Vec::new();
        let on_board = self.on_board();
        let second = if on_board.chosen.mode().is_duel() { on_board.seats.get(1) } else { None };
        for game in on_board.game().into_iter().chain(second.and_then(|it| it.board.blocks())) {
            let grid = game.grid();
            let rows = grid.chunks(game.rules().field.width.into());
            boards.push(rows.map(|row| row.iter().map(symbol).collect::<String>()).collect());
        }
        if boards.is_empty() { Json::Null } else { Json::Array(boards) }
    }
}
