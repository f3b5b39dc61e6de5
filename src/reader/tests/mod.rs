mod boards;
mod links;
pub(crate) mod samples;

use super::*;
use crate::random::{Random, Stream};
use samples::{WRAPPINGS, fixture, meaning, samples};

const HOME: &str = "https://example.org/game/";

fn found(text: &str) -> Option<Found> {
    found_for(&[], text)
}

fn found_for(wanted: &[Kind], text: &str) -> Option<Found> {
    let has_page = |name: &str| {
        "lesson learn settings history daily-puzzle picture".split(' ').any(|it| it == name)
    };
    read(text.to_owned(), Site { address: HOME, has_page }, wanted)
}

fn kind(text: &str) -> Option<Kind> {
    found(text).map(|it| it.kind)
}

#[test]
fn every_kind_in_every_wrapping_is_found_as_that_kind_and_means_the_same() {
    let (mut kinds, mut misread) = (Vec::new(), Vec::new());
    for (kind, text) in samples() {
        let plain = found(&text).unwrap_or_else(|| panic!("{text}"));
        assert_eq!(plain.kind, kind, "{text}");
        let wanted = meaning(&plain).map(|meaning| (kind, meaning));
        assert!(wanted.is_some(), "{text}");
        kinds.push(kind);
        for (name, wrap) in WRAPPINGS {
            // One after another too, as a message is quoted in an answer.
            for wrapped in [wrap(&text), samples::quoted(&wrap(&text)).replace('\n', "\r\n")] {
                if found(&wrapped).and_then(|it| Some((it.kind, meaning(&it)?))) != wanted {
                    misread.push(format!("{kind:?}, {name}: {wrapped:.300}"));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n\n"));
    let untried = ROWS.iter().map(|row| row.kind).filter(|kind| !kinds.contains(kind));
    assert_eq!(untried.collect::<Vec<_>>(), [Kind::Zip, Kind::Binary, Kind::Oversized]);
}

#[test]
fn what_no_wrapping_applies_to_is_named_too() {
    assert_eq!(kind(&format!("PK\u{3}\u{4}\0\0game.txt{}", fixture("sprint"))), Some(Kind::Zip));
    assert_eq!(kind("\u{fffd}PNG\r\n\0\0IHDR{\"a\":IOLJSZT"), Some(Kind::Binary));
    assert_eq!(kind(&"a".repeat(32_000_001)), Some(Kind::Oversized));
}

#[test]
fn ordinary_words_are_nothing() {
    for text in [
        "",
        "it is lost... so, lol.......",
        "LOL.......",
        "XOXOXO....",
        "I LOST",
        "TOOLS and LISTS",
        "##########\n## Heading\n..........",
        "name: __________",
        "I love #history and #settings",
        "#fff or #FFAA00, FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF",
        "OFF we go. FFS!",
        "exercise = health; replay = fun",
        "Write to david115@example.org or m110@mail-2.example",
        "see fourfall-backup-2030-01-01.txt, my fourfall-backup 2 days ago",
        "the end 2 3",
        "https://en.example.org/wiki/Blocks#history",
        "https://shop.example/?mode=dark&level=3",
        "https://shop.example/item?mode=compact",
        "https://meet.example/join?room=12",
        "what?room=mine",
        include_str!("../../../LICENSE"),
        "fn main() { println!(\"hi\") } **bold** [1]p 2*3",
    ] {
        assert_eq!(found(text), None, "{text}");
    }
}

#[test]
fn no_part_of_a_backup_passes_for_a_replay() {
    let backup = fixture("backup");
    let game = backup.lines().find(|line| line.starts_with("game ")).unwrap();
    let beheaded = backup.split_once('\n').unwrap().1;
    for part in
        [game, beheaded, &backup[..backup.len() - 9], &backup.replacen("backup", "bacup", 1)]
    {
        let found = found(&format!("here it is:\n{part}\nBye")).unwrap();
        assert_eq!((found.kind, meaning(&found)), (Kind::Backup, None));
    }
}

#[test]
fn what_a_file_holds_is_not_taken_for_the_file() {
    let held = format!("v115@vhAAgH {} {HOME}?room=a ####....##", fixture("sprint").trim());
    assert_eq!(kind(&format!(r#"{{"id":"{held}","replay":{{}}}}"#)), Some(Kind::TetrioGame));
    assert_eq!(
        kind(&format!(r#"{{"replay":"{}"}}"#, fixture("sprint").trim())),
        Some(Kind::Replay)
    );
    assert_eq!(kind(&format!("{HOME}?mode=dig#v115@vhA")), Some(Kind::Fumen));
    assert_eq!(kind(&format!("{HOME}#picture=xxxx....xx/xxxx...xxx")), Some(Kind::Link));
}

#[test]
fn of_several_things_the_one_that_is_wanted_is_taken_but_never_out_of_a_file() {
    let (replay, board) = (fixture("sprint"), samples::BOARD);
    let text = format!("v115@vhARQJ then {HOME}?room=a\n{replay}\n{board}\n\nwith I,*p4");
    assert_eq!(kind(&text), Some(Kind::Fumen));
    for wanted in [Kind::Replay, Kind::Link, Kind::Board, Kind::Pattern] {
        assert_eq!(found_for(&[wanted], &text).map(|it| it.kind), Some(wanted));
    }
    assert_eq!(found_for(&[Kind::Replay], &fixture("backup")).unwrap().kind, Kind::Backup);
    assert_eq!(kind(&format!("{board}\nhttps://wiki.example/#history")), Some(Kind::Board));
}

#[test]
fn no_word_after_a_fumen_becomes_a_page_of_it() {
    let words = include_str!("../../../LICENSE").split_whitespace();
    let words: Vec<_> = words.chain(["the", "mode", "last", "played."]).collect();
    let fumen = "v115@9gF8DeG8CeH8BeG8MeAgH";
    for sentence in words.windows(4) {
        let text = format!("{fumen} {}", sentence.join(" "));
        assert_eq!(found(&text).and_then(|it| meaning(&it)).as_deref(), Some(fumen), "{text}");
    }
}

#[test]
fn a_mutated_sample_is_of_its_kind_or_opens_nothing_else() {
    let signs: Vec<_> = "aF0 \n#?&=%/.>{\"@é…\u{1b}".chars().collect();
    let (mut random, mut kept, mut lost) = (Random::new(1, Stream::Holes), 0, 0);
    for (kind, text) in samples() {
        for _ in 0..120 {
            let mut mutant: Vec<_> =
                WRAPPINGS[random.below(WRAPPINGS.len())].1(&text).chars().collect();
            let (at, sign) = (random.below(mutant.len()), signs[random.below(signs.len())]);
            match random.below(4) {
                0 => _ = mutant.remove(at),
                1 => mutant.insert(at, sign),
                2 => mutant.truncate(at),
                _ => mutant[at] = sign,
            }
            let mutant = String::from_iter(mutant);
            let Some(found) = found(&mutant).filter(|it| meaning(it).is_some()) else {
                lost += 1;
                continue;
            };
            // What is left of a link is a link, and a review's is a replay without its mark.
            let is_rest = matches!(found.kind, Kind::Link | Kind::Json | Kind::Pattern)
                || (kind, found.kind) == (Kind::Review, Kind::Replay);
            assert!(found.kind == kind || is_rest, "{:?} in {mutant}", found.kind);
            kept += 1;
        }
    }
    assert!(kept > 500 && lost > 500, "{kept} {lost}");
}

/// A search that began afresh at each of these would take minutes.
#[test]
fn many_false_starts_are_got_through() {
    for start in [
        "FF",
        "#replay=&",
        "exercise=AAAA",
        "d123@",
        "{ ",
        "end 1",
        "?a=\n&b\n",
        "%25",
        "#.\n",
        "*p1 ",
    ] {
        let text = start.repeat(LONGEST_LETTER / start.len());
        assert!(
            !matches!(kind(&text), Some(Kind::Replay | Kind::Exercise | Kind::Backup)),
            "{start}"
        );
    }
}
