use std::process::Command;

use serde_json::{Value, json};

use super::*;
use crate::blocks::rules::attack::Landing;
use crate::blocks::{Ending, Fact, Input, Seat, Spin, Streaks};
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
    let stats = json!({"piecesplaced": 3, "lines": 0, "finaltime": 1000, "garbage": {"attack": 0, "cleared": 0}});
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

/// Three rounds of pieces that are dropped without aim, of which the first player wins the first and the last.
pub(crate) fn long_match(first: &str, second: &str, day: u32) -> Value {
    let entrant = |name: &str, is_alive: bool| {
        let keys = [
            "moveLeft moveLeft moveLeft hardDrop",
            "hardDrop",
            "moveRight moveRight moveRight moveRight hardDrop",
        ];
        let keys = Vec::from_iter(keys.into_iter().cycle().skip(day as usize).take(14)).join(" ");
        let mut replay = board(&keys, vec![]);
        replay["options"]["seed"] = json!(SEED + day);
        json!({"id": name, "username": name, "alive": is_alive, "replay": replay})
    };
    let rounds = [true, false, true].map(|wins| [entrant(first, wins), entrant(second, !wins)]);
    json!({"ts": format!("2026-04-0{day}T00:00:00.000Z"), "replay": {"rounds": rounds}})
}

/// `None` without `FOURFALL_SHARED`.
pub(crate) fn real_game(name: &str) -> Option<ForeignGame> {
    let path = std::path::Path::new(&std::env::var_os("FOURFALL_SHARED")?).join(name);
    let text = Command::new("gzip").arg("-dcf").arg(path).output().unwrap().stdout;
    Some(game(&String::from_utf8(text).unwrap()))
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
    let ForeignGame { date, views, inexact_rounds, .. } = game(&small_match().to_string());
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

fn solo_with(options: &Value, keys: &str) -> player::Played {
    let mut recording = board(keys, vec![]);
    recording["options"].as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    let recording: file::Recording = serde_json::from_value(recording).unwrap();
    player::play(&recording.events, options::Options::read(&recording.options).unwrap())
}

fn places(played: &player::Played) -> Vec<(u8, i8, i8)> {
    let place = |(_, input): &(f64, Input)| match *input {
        Input::Fact(Fact::Place { orientation, centre, .. }) => {
            Some((orientation, centre.x, centre.y))
        }
        _ => None,
    };
    played.inputs.iter().filter_map(place).collect()
}

#[test]
fn each_option_of_a_solo_game_is_played() {
    let first_bag = |is_on| {
        let pieces = solo_with(&json!({"seed": 1_366_895_827, "no_szo": is_on}), "hold").pieces;
        String::from_iter(pieces[..7].iter().map(|kind| kind.letter()))
    };
    assert_eq!([false, true].map(first_bag), ["OZTLSIJ", "TLSIJOZ"]);

    let turned = |options| places(&solo_with(&options, "rotate180 hardDrop"))[0].0;
    assert_eq!([json!({}), json!({"allow180": true})].map(turned), [0, 2]);

    // The left of the field fills up, and then a piece locks above it.
    let tower = ["moveLeft moveLeft moveLeft moveLeft hardDrop"; 16].join(" ");
    let pieces = |seed, is_lenient| {
        solo_with(&json!({"seed": seed, "nolockout": is_lenient}), &tower).stats.piecesplaced
    };
    assert!((1..20).any(|seed| pieces(seed, false) < pieces(seed, true)));

    // A piece that has landed as it appeared cannot pass over the one before.
    let keys = "rotateCW moveLeft moveLeft hardDrop hardDrop";
    let last_fall = |may_land| {
        let options = json!({"g": 20, "gravitymay20g": may_land, "locktime": 0});
        solo_with(&options, keys).inputs[1].0
    };
    assert!(last_fall(true) < last_fall(false));
}

#[test]
fn the_options_of_attack_are_played() {
    let lines = |options: Value, rows, spin, leaves_nothing| {
        let mut options = options.as_object().unwrap().clone();
        options.insert("seed".into(), json!(1));
        let (rules, mut streaks) = (
            options::Options::read(&options).unwrap().attack,
            Streaks { chain: 1, clears_in_a_row: 0 },
        );
        let landing = Landing { rows, spin, leaves_nothing, clears_garbage: false };
        (attack::judge(landing, &mut streaks, &rules).iter().sum::<u32>(), streaks.chain)
    };
    assert_eq!(lines(json!({}), 4, Spin::Mini, false), (5, 2));
    let all_clear = |sends: bool, dupes: bool, rows| {
        let options = json!({"allclear_b2b": 1, "allclear_garbage": 0, "allclear_b2b_sends": sends, "allclear_b2b_dupes": dupes});
        lines(options, rows, Spin::None, true)
    };
    assert_eq!([all_clear(false, false, 2), all_clear(true, false, 2)], [(1, 2), (2, 2)]);
    assert_eq!([all_clear(true, false, 4), all_clear(true, true, 4)], [(5, 2), (5, 3)]);
}

#[test]
fn blitz_lasts_two_minutes_and_has_the_files_score() {
    let blitz = |score: u64| {
        let mut replay = board("hardDrop hardDrop hardDrop", vec![]);
        replay["events"].as_array_mut().unwrap().push(json!({"frame": 3000, "type": "end"}));
        (replay["options"]["g"], replay["results"]["stats"]["score"]) = (json!(0), json!(score));
        game(&json!({"gamemode": "blitz", "replay": replay}).to_string())
    };
    // Two points for each row of the three drops.
    assert_eq!([114, 115].map(|score| blitz(score).inexact_rounds.len()), [0, 1]);
    let session =
        Session::resume(&Replay::from_text(&blitz(114).views[0].replay).unwrap()).unwrap();
    assert_eq!(
        (session.spec().mode.name(), session.engine().result()),
        ("imported-blitz", Some(114))
    );
}

#[test]
fn real_solo_games_come_to_their_own_results_and_finesse() {
    for (name, result, faults, ending) in
        [("sprint", 28_133_000, 10, Ending::Finished), ("blitz", 932_356, 30, Ending::TimeUp)]
    {
        let Some(game) = real_game(&format!("matches/{name}-1.ttr")) else {
            return eprintln!("no real files");
        };
        let session = Session::resume(&Replay::from_text(&game.views[0].replay).unwrap()).unwrap();
        let played = session.engine().blocks().unwrap();
        assert_eq!((game.inexact_rounds.len(), played.result()), (0, Some(result)));
        assert_eq!(
            (played.stats().faults, played.stats().attack, played.ending()),
            (faults, 0, Some(ending))
        );
    }
}

#[test]
fn a_file_that_is_not_read_says_why_in_plain_words() {
    let plain = small_match().to_string();
    let first_round_end = plain.find("}],[{").unwrap() + 2;
    for length in (1..plain.len()).step_by(7) {
        match read(&plain[..length]) {
            Ok(Foreign::Game(game)) => assert!(game.is_cut_off && length >= first_round_end),
            other => assert_eq!((other, length < first_round_end), (Err(Refusal::CutOff), true)),
        }
    }
    let with = |option: &str| plain.replace("\"seed\"", &format!("{option},\"seed\""));
    let of_2024 =
        r#"{"_id":"1","endcontext":[],"ismulti":true,"ts":"2024-03-01T00:00:00Z","data":[]}"#;
    for (text, words) in [
        (with(r#""garbageentry":"continuous""#), "support: garbage that rises row by row"),
        (with(r#""garbagefavor":20"#), "other rules for garbage"),
        (with(r#""g":-1"#), "out of its usual range"),
        (plain.replace("\"frame\":50", "\"frame\":4000000000"), "far apart"),
        (
            json!({"gamemode": "zenith", "replay": board("hold", vec![])}).to_string(),
            "than 40 Lines, Blitz or a match",
        ),
        (of_2024.into(), "in TETR.IO's older format, which is not read"),
        (r#"{"replay":{"rounds":?"#.into(), "it is damaged, near character 21"),
    ] {
        let refusal = match read(&text) {
            Ok(Foreign::Stated(game)) => Refusal::Unsupported(game.obstacle).to_string(),
            other => other.unwrap_err().to_string(),
        };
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
            let Ok(Foreign::Stated(game)) = read(&text) else { panic!("{path:?}") };
            assert_eq!((game.obstacle, game.winners.len()), (Feature::SlowGarbage, 9));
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
