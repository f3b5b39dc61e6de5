use std::process::Command;

use serde_json::{Value, json};

use super::*;
use crate::blocks::Seat;
use crate::foreign::{Feature, ForeignGame, ForeignSettings};
use crate::formats::replay::{Playback, Replay};
use crate::random::{Random, Stream};
use crate::session::Session;

/// The first bag of this seed is T L O J S I Z, as a real file lists it.
const SEED: u32 = 1_272_374_137;

/// A key each ten frames. The results are those of three drops.
fn board(keys: &str, mut events: Vec<Value>) -> Value {
    for (index, key) in (1..).zip(keys.split(' ')) {
        for kind in ["keydown", "keyup"] {
            events.push(
                json!({"frame": 10 * index, "type": kind, "data": {"key": key, "subframe": 0.5}}),
            );
        }
    }
    let stats = json!({"piecesplaced": 3, "lines": 0, "garbage": {"attack": 0, "cleared": 0}});
    json!({"events": events, "options": {"seed": SEED, "username": "solo"}, "results": {"stats": stats}})
}

pub(crate) fn small_match() -> Value {
    let garbage = |kind| json!({"frame": 1, "type": "ige", "data": {"type": kind, "data": {"type": "garbage", "amt": 2, "iid": 1}}});
    let attacked = board(
        "hardDrop hold rotateCW hardDrop hardDrop",
        vec![garbage("interaction"), garbage("interaction_confirm")],
    );
    let loser = json!({"id": "a", "username": "<b>one</b>", "alive": false, "replay": attacked});
    let winner = json!({"id": "b", "username": "two", "alive": true, "replay": board("moveLeft hardDrop", vec![])});
    json!({"ts": "2026-04-01T00:00:00.000Z", "replay": {"rounds": [[loser, winner], [winner, loser]]}})
}

fn game(text: &str) -> ForeignGame {
    let Ok(Foreign::Game(game)) = read(text) else { panic!("{:?}", read(text)) };
    game
}

/// Pieces, lines and attack of the first board, as our engine plays each round of a replay.
fn replayed(text: &str) -> Vec<[u32; 3]> {
    let (_, mut playback) = Playback::new(&Replay::from_text(text).unwrap()).unwrap();
    let mut rounds = Vec::new();
    while playback.step() {
        let (engine, round) =
            (playback.engine(), playback.engine().contest().map_or(0, |it| it.round()));
        let stats = engine.blocks().unwrap().stats();
        rounds.resize(round as usize, [0; 3]);
        rounds.push([stats.pieces, stats.lines, stats.attack]);
    }
    rounds
}

#[test]
fn a_match_becomes_a_replay_for_each_player_with_its_inexact_boards_marked() {
    let ForeignGame { date, views, inexact_rounds } = game(&small_match().to_string());
    assert_eq!((date, inexact_rounds), (Some(1_775_001_600_000), vec![1, 2]));
    assert_eq!(
        views.iter().map(|it| (&*it.name, it.wins)).collect::<Vec<_>>(),
        [("<b>one</b>", Some(0)), ("two", Some(2))]
    );
    let session = Session::resume(&Replay::from_text(&views[0].replay).unwrap()).unwrap();
    let [own, other] = Seat::BOTH.map(|seat| session.engine().board(seat).unwrap());
    assert!(session.engine().totals().is_over && !own.is_inexact() && other.is_inexact());
    let rows = own.board().to_text().replace('.', "");
    assert_eq!(rows, "J/JJJ/OO/OO/T/TTT/#########/#########");
    assert_eq!(own.held().unwrap().kind.letter(), 'L');
}

#[test]
fn a_name_is_safe_to_show_and_never_blank() {
    let text = small_match().to_string().replace("<b>one</b>", r"\u001b[2Ja\u202eb");
    let views = game(&text.replace("\"two\"", "\"\u{3164}\"")).views;
    assert_eq!([&views[0].name, &views[1].name], ["[2Jab", "?"]);
}

#[test]
fn a_solo_game_has_one_board() {
    let solo = |keys: &str| json!({"gamemode": "40l", "replay": board(keys, vec![])});
    let ForeignGame { views, inexact_rounds, .. } =
        game(&solo("hardDrop hardDrop hardDrop").to_string());
    assert_eq!((&*views[0].name, views[0].wins, inexact_rounds), ("solo", None, vec![]));
    assert_eq!(replayed(&views[0].replay), [[3, 0, 0]]);
}

#[test]
fn a_file_that_is_not_read_says_why_in_plain_words() {
    let plain = small_match().to_string();
    for length in (1..plain.len()).step_by(7) {
        assert_eq!(read(&plain[..length]), Err(Refusal::CutOff), "{length}");
    }
    let with = |option: &str| plain.replace("\"seed\"", &format!("{option},\"seed\""));
    let of_2024 =
        r#"{"_id":"1","endcontext":[],"ismulti":true,"ts":"2024-03-01T00:00:00Z","data":[]}"#;
    for (text, words) in [
        (with(r#""garbageentry":"continuous""#), "support: garbage that rises row by row"),
        (with(r#""no_szo":true"#), "never S, Z or O, as in Stride mode"),
        (with(r#""g":-1"#), "out of its usual range"),
        (plain.replace("\"frame\":50", "\"frame\":4000000000"), "far apart"),
        (
            json!({"gamemode": "blitz", "replay": board("hold", vec![])}).to_string(),
            "than 40 Lines or a match",
        ),
        (of_2024.into(), "in TETR.IO's older format, which is not read"),
        (r#"{"replay":{"rounds":?"#.into(), "it is damaged, near character 21"),
    ] {
        let refusal = read(&text).unwrap_err().to_string();
        assert!(refusal.ends_with(words), "{refusal}");
    }
    assert_eq!(read(&" ".repeat(LONGEST_FILE + 1)), Err(Refusal::TooLong));
    assert_eq!(read("{}"), Err(Refusal::Unknown));
}

#[test]
fn whatever_a_mutated_file_becomes_is_a_sound_replay() {
    let options = r#""g":0.5,"gincrease":9,"locktime":1,"lockresets":2,"garbagecap":9,"garbagemultiplier":9,"spinbonuses":"all-mini+","handling":{"das":1,"arr":0.1,"dcd":2,"sdf":41,"irs":"hold","ihs":"hold"},"seed""#;
    let text = small_match().to_string().replace("\"seed\"", options);
    let keys = [
        "hardDrop",
        "moveLeft",
        "moveRight",
        "softDrop",
        "rotateCW",
        "rotateCCW",
        "rotate180",
        "hold",
    ];
    let (mut random, mut opened) = (Random::new(1, Stream::Exercises), 0);
    for _ in 0..1500 {
        let parts =
            text.split("keyup").map(|part| [part, ["keyup", "keydown"][random.below(2)]].concat());
        let text: String = parts.collect();
        let [from, to] = [(); 2].map(|()| keys[random.below(keys.len())]);
        let text = text[..=text.rfind('}').unwrap()].replacen(from, to, 3);
        let mut bytes = text.into_bytes();
        let digits: Vec<_> = (0..bytes.len()).filter(|&it| bytes[it].is_ascii_digit()).collect();
        let place = if random.below(4) == 0 {
            random.below(bytes.len())
        } else {
            digits[random.below(digits.len())]
        };
        let junk = ["9", "0", "99999", "-", "e9", "\"", "[", "null"][random.below(8)];
        bytes.splice(place..=place, junk.bytes());
        if let Ok(Foreign::Game(game)) = read(&String::from_utf8(bytes).unwrap()) {
            Session::resume(&Replay::from_text(&game.views[0].replay).unwrap()).unwrap();
            opened += 1;
        }
    }
    assert!(opened > 150, "{opened}");
}

#[test]
fn settings_come_over_under_our_names() {
    let settings = |style| {
        let custom = json!({"moveLeft": ["KEYJ", "", null, "CONTROLLEFT"], "hold": []});
        let file = json!({"handling": {"das": 6.9, "arr": "0", "sdf": 41}, "controls": {"style": style, "custom": custom}});
        let Ok(Foreign::Settings(ForeignSettings { handling, keys })) = read(&file.to_string())
        else {
            panic!()
        };
        (format!("{handling:?}"), format!("{:?}", &keys[..2]))
    };
    assert_eq!(settings("custom").0, r#"[("das", "115"), ("arr", "0"), ("sdf-infinite", "true")]"#);
    assert_eq!(settings("custom").1, r#"[("left", ["KeyJ", "ControlLeft"]), ("hold", [])]"#);
    assert!(settings("wasd").1.starts_with(r#"[("left", ["KeyA", "Numpad4"])"#));
}

/// Real players' files are not ours to publish, so this needs `FOURFALL_SHARED`.
#[test]
fn real_matches_come_to_their_own_results() {
    let Some(shared) = std::env::var_os("FOURFALL_SHARED") else {
        return eprintln!("no real files");
    };
    let mut boards = 0;
    for entry in std::path::Path::new(&shared).join("tetrio").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() == "ttc" {
            assert!(matches!(
                read(&std::fs::read_to_string(path).unwrap()),
                Ok(Foreign::Settings(_))
            ));
            continue;
        }
        let text = Command::new("gzip").arg("-dc").arg(&path).output().unwrap().stdout;
        let text = String::from_utf8(text).unwrap();
        if text.contains("\"continuous\"") {
            assert_eq!(read(&text), Err(Refusal::Unsupported(Feature::SlowGarbage)));
            continue;
        }
        let (rounds, game) = (play(&text).unwrap().figures(), game(&text));
        assert_eq!(game.inexact_rounds, [0; 0], "{path:?}");
        let [first, second] = [0, 1].map(|player| replayed(&game.views[player].replay));
        assert_eq!(first.len(), rounds.len());
        for ((round, first), second) in rounds.iter().zip(first).zip(second) {
            let theirs =
                [0, 1].map(|it| &round[it]).map(|it: &Figures| [it.pieces, it.lines, it.attack]);
            assert!(theirs == [first, second] || theirs == [second, first], "{path:?}");
            boards += 2;
        }
    }
    assert!(boards > 100);
}
