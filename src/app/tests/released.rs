//! A browser's whole storage, as the first release wrote it. What it showed then is in
//! `storage-shown.json`, and `tests/browser/released.spec.js` checks the drawing of it.

use base64::Engine as _;
use serde_json::Value as Json;

use super::*;
use crate::app::preferences::Setting;
use crate::app::storage::database::{Store, Value};
use crate::blocks::{Block, Cell, Seat};

fn json(name: &str) -> Json {
    serde_json::from_str(&fixture(name)).unwrap()
}

fn stored_value(json: &Json) -> Value {
    let decode = |text| base64::engine::general_purpose::STANDARD.decode(text).unwrap();
    match json {
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(values) => Value::List(values.iter().map(stored_value).collect()),
        _ => Value::Bytes(decode(json["bytes"].as_str().unwrap())),
    }
}

fn released_browser() -> Browser {
    let (browser, storage) = (Browser::default(), json("storage.json"));
    for (key, value) in storage["localStorage"].as_object().unwrap() {
        browser.profile().local.insert(key.clone(), value.as_str().unwrap().into());
    }
    for store in [Store::Games, Store::Saves, Store::Unreadable] {
        for (key, value) in storage["indexedDB"][store.name()].as_object().unwrap() {
            browser.put(store, key, stored_value(value));
        }
    }
    browser
}

/// Settled cells are capitals, and the piece in play is not.
fn boards(tab: &Tab) -> Json {
    let symbol = |cell: &Cell| match *cell {
        Cell::Done(Block::Piece(kind)) => kind.letter(),
        Cell::Done(Block::Grey) => '#',
        Cell::Current(kind) => kind.letter().to_ascii_lowercase(),
        _ => '.',
    };
    let games = Seat::BOTH.into_iter().filter_map(|seat| tab.engine().board(seat));
    let boards = games.map(|game| {
        let grid = game.grid();
        let rows = grid.chunks(game.rules().field.width.into());
        rows.map(|row| row.iter().map(symbol).collect::<String>()).collect::<Json>()
    });
    Some(boards.collect::<Vec<_>>()).filter(|boards| !boards.is_empty()).into()
}

#[test]
fn the_last_mode_and_the_settings_are_as_they_were() {
    let (tab, mut shown) = (released_browser().open(""), json("storage-shown.json"));
    assert_eq!(tab.mode(), shown["lastMode"]);
    // The Tutorial theme is a skin now, over the theme that it stood in for.
    (shown["settings"]["skin"], shown["settings"]["theme"]) = ("bare".into(), "dark".into());
    for (name, value) in shown["settings"].as_object().unwrap() {
        let text = tab.app.cx.settings.text(Setting::named(name).unwrap());
        assert_eq!(text, value.to_string().trim_matches('"'), "{name}");
    }
    assert_eq!(tab.notices(), [""; 0]);
}

#[test]
fn each_saved_game_is_where_it_was_left_and_goes_on() {
    let mut tab = released_browser().open("mode=wide");
    for (mode, saved) in json("storage-shown.json")["saves"].as_object().unwrap() {
        tab.choose(mode);
        assert_eq!(boards(&tab), saved["boards"], "{mode}");
        tab.resume();
    }
    assert_eq!(tab.notices(), [""; 0]);
}

#[test]
fn each_game_of_the_history_plays_to_its_end() {
    // A game of Compact that the database had refused goes in as well.
    let mut tab = released_browser().open("mode=compact");
    let mut ends = Vec::new();
    for entry in tab.browser.history() {
        tab.open_from_history(entry, GameAction::Watch);
        tab.press("End");
        ends.push(boards(&tab).to_string());
    }
    let shown = json("storage-shown.json");
    let games = shown["history"].as_object().unwrap().values().flat_map(Json::as_array).flatten();
    let mut expected: Vec<_> = games.map(|game| game["end"]["boards"].to_string()).collect();
    ends.sort();
    expected.sort();
    assert_eq!((ends, tab.notices()), (expected, vec![]));
}
