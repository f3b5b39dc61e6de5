//! A browser's whole storage, as the first release wrote it. What it showed then is in
//! `storage-shown.json`, and `tests/browser/released.spec.js` checks the drawing of it.

use serde_json::Value as Json;

use super::*;
use crate::app::PadState;
use crate::app::preferences::Setting;
use crate::blocks::{Input, Kind, Seat};

fn data(name: &str) -> Json {
    serde_json::from_str(&fixture(&format!("{name}.json"))).unwrap()
}

fn open(query: &str) -> Tab {
    Browser::with_storage(&data("storage")).open(query)
}

fn start(query: &str) -> Tab {
    let mut tab = open(query);
    tab.press("Enter");
    tab.count_down();
    tab
}

#[test]
fn the_handling_keys_and_trainer_are_in_effect_and_a_race_is_run_against_the_pace() {
    let mut tab = start("mode=sprint&goal=40&queue=IIOTOO");
    // DAS is 83.3 and ARR 12.5.
    tab.key_down("KeyJ");
    let columns = [83, 1, 11, 1].map(|ms| {
        tab.wait(ms);
        tab.position().0
    });
    assert_eq!(columns, [2, 1, 1, 0]);
    tab.key_up("KeyJ");
    tab.press("KeyI");
    tab.hold("KeyL", 150);
    tab.press("KeyI KeyI");
    assert_eq!(tab.commentary().pace_gap, Some((246_000, 1_154_000)));

    tab.press("Space KeyK");
    assert_eq!((tab.game().held().map(|it| it.kind), tab.position()), (Some(Kind::T), (4, 17)));
    // The trainer gives back a piece that took too many keys.
    tab.press("KeyI KeyJ KeyL KeyI");
    assert_eq!(tab.pieces_placed(Seat::First), 4);
    for is_down in [false, true] {
        let buttons = (0..17).map(|number| is_down && number == 6).collect();
        let pad = PadState { index: 0, buttons, axes: vec![0.0; 4] };
        tab.send(Message::Gamepads(vec![pad], Focus::Board));
    }
    assert_eq!(tab.pieces_placed(Seat::First), 5);
}

#[test]
fn two_players_have_their_keys() {
    let mut tab = start("mode=duo&seed=1");
    tab.press("KeyW ArrowUp KeyE Numpad0 Numpad0");
    assert_eq!(Seat::BOTH.map(|seat| tab.pieces_placed(seat)), [1, 2]);
}

#[test]
fn practice_has_its_steps_to_redo_and_to_undo() {
    let mut tab = open("mode=practice");
    tab.resume();
    for step in data("storage-shown")["practiceSteps"].as_array().unwrap() {
        for _ in 0..step["times"].as_u64().unwrap() {
            let input = if step["key"] == "Control+y" { Input::Redo } else { Input::Undo };
            tab.run(Command::Edit(input));
        }
        assert_eq!(tab.boards(), step["boards"]);
        assert_eq!(tab.game().score().to_string(), step["figures"]["score"]);
    }
}

#[test]
fn each_mode_opens_on_its_goal_and_level_once_its_saved_game_is_given_up() {
    let mut tab = open("mode=wide");
    for (mode, options) in [
        ("marathon", "goal=endless&level=2"),
        ("sprint", "goal=100"),
        ("dig", "goal=18"),
        ("versus", "goal=3&level=5"),
        ("duo", "goal=5"),
        ("tiles", "level=3"),
    ] {
        tab.choose(mode);
        tab.run(Command::SetUp);
        tab.choose(mode);
        assert_eq!((tab.phase(), tab.query()), ("ready", format!("mode={mode}&{options}")));
    }
}

#[test]
fn an_export_holds_every_game_preference_and_record() {
    let (backup, storage) = (open("mode=wide").export(), data("storage"));
    let mut expected = Vec::new();
    for (entry, replay) in storage["indexedDB"]["games"].as_object().unwrap() {
        expected.push(format!("game {entry} {}", replay.as_str().unwrap()));
    }
    for (key, value) in storage["localStorage"].as_object().unwrap() {
        let key = key.trim_start_matches("fourfall.");
        let left_out = ["save.", "unreadable.", "last-mode", "setting.muted.before"];
        if !left_out.iter().any(|start| key.starts_with(start)) {
            let line = format!("value {key} {}", value.as_str().unwrap());
            expected.push(line.replace("theme tutorial", "skin bare"));
        }
    }
    expected.retain(|line| !backup.contains(&format!("\n{line} ")));
    assert_eq!(expected, [""; 0]);
}

#[test]
fn the_last_mode_and_the_settings_are_as_they_were() {
    let (tab, mut shown) = (open(""), data("storage-shown"));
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
    let mut tab = open("mode=wide");
    for (mode, saved) in data("storage-shown")["saves"].as_object().unwrap() {
        tab.choose(mode);
        assert_eq!(tab.boards(), saved["boards"], "{mode}");
        tab.resume();
    }
    assert_eq!(tab.notices(), [""; 0]);
}

#[test]
fn each_game_of_the_history_plays_to_its_end() {
    // A game of Compact that the database had refused goes in as well.
    let mut tab = open("mode=compact");
    let mut ends = Vec::new();
    for entry in tab.browser.history() {
        tab.open_from_history(entry, GameAction::Watch);
        tab.press("End");
        ends.push(tab.boards().to_string());
    }
    let shown = data("storage-shown");
    let games = shown["history"].as_object().unwrap().values().flat_map(Json::as_array).flatten();
    let mut expected: Vec<_> = games.map(|game| game["end"]["boards"].to_string()).collect();
    ends.sort();
    expected.sort();
    assert_eq!((ends, tab.notices()), (expected, vec![]));
}
