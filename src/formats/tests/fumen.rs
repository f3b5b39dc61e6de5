//! `tests/node/fumen.test.js` compares generated cases with the reference implementation.

use super::super::fumen::{FumenError, MAX_TEXT, Page, read, write_game, write_position};
use super::super::replay::Playback;
use super::*;

const QUIZ: &str = "v115@9gB8EeF8DeG8CeF8DeC8JeAgWYAFLDmClcJSAVDVSA?VG88AYe88A5srgC";
const SIX_PAGES: &str = "v115@vhFRQJUGJKJJvMJTNJGBJ";

fn whole_game(session: &Session) -> Result<String, FumenError> {
    write_game(Playback::new(&session.replay()).unwrap().1)
}

#[test]
fn the_known_strings_mean_what_they_should() {
    let page = |board: &str, hold, queue: &str, count| {
        Ok(Page { board: board.into(), hold, queue: queue.into(), count })
    };
    assert_eq!(read("v115@vhAAgH", 0), page("", None, "", 1));
    assert_eq!(read("v115@vhAVQJ", 0), page("", None, "T", 1));
    assert_eq!(
        read("v115@9gF8DeG8CeH8BeG8MeAgH", 0),
        page("######..../#######.../########../#######...", None, "", 1)
    );
    assert_eq!(
        read(QUIZ, 0),
        page("##.....###/###....###/####...###/###....###", Some(Kind::I), "TSZO", 1)
    );
    assert_eq!(read(SIX_PAGES, 0), page("", None, "IZLSOJ", 6));
    assert_eq!(read(SIX_PAGES, 2), page("...ZZ...../....ZZ..../...IIII...", None, "LSOJ", 6));
    assert_eq!(read(SIX_PAGES, 99), read(SIX_PAGES, 5));
}

#[test]
fn a_fumen_reads_the_same_out_of_a_chat() {
    let data = &QUIZ[5..];
    let (head, tail) = data.split_at(20);
    for messy in [
        format!("m115@{data}#1"),
        format!(" d115@{head}\r\n {tail}."),
        format!("see https://me@example.org/?v115%40{}&dummy=1", data.replace('?', "%3F")),
        format!("<https://example.org/#?d=v115@{data}>"),
    ] {
        assert_eq!(read(&messy, 0), read(QUIZ, 0), "{messy}");
    }
}

#[test]
fn a_plus_is_a_digit() {
    let board = ".#........".to_owned();
    let text = write_position(
        session("practice", Options { board: stack(&board), ..Options::default() })
            .engine()
            .blocks()
            .unwrap(),
    )
    .unwrap();
    assert!(text.contains('+'), "{text}");
    assert_eq!(read(&text, 0).unwrap().board, stack(&board));
    assert_eq!(read(&text.replace('+', "%2B"), 0), read(&text, 0));
    assert!(read(&text.replace('+', " "), 0).is_err());
}

fn stack(row: &str) -> String {
    [row; 4].join("/")
}

#[test]
fn each_refusal_says_which() {
    for (text, error) in [
        ("hello", FumenError::NotAFumen),
        ("v110@7eEfYk", FumenError::Version110),
        ("v120@vhAAgH", FumenError::OtherVersion),
        ("v115@", FumenError::CutOff),
        (&QUIZ[..QUIZ.len() - 1], FumenError::CutOff),
        (&SIX_PAGES[..SIX_PAGES.len() - 3], FumenError::CutOff),
        ("v115@vhA.gH", FumenError::Malformed),
        ("v115@vhBmdFvuA", FumenError::Malformed),
        ("v115@AAvhAAgH", FumenError::Malformed),
        (&"A".repeat(MAX_TEXT + 1), FumenError::TooLong),
    ] {
        assert_eq!(read(text, 0), Err(error), "{text:.40}");
    }
}

#[test]
fn what_a_fumen_cannot_hold_is_refused() {
    let tall =
        session("practice", Options { board: ["#........."; 24].join("/"), ..Options::default() });
    assert_eq!(write_position(tall.engine().blocks().unwrap()), Err(FumenError::TooTall));
    for mode in ["wide", "tiles"] {
        assert_eq!(whole_game(&session(mode, Options::default())), Err(FumenError::NotTenWide));
    }
}

#[test]
fn a_whole_game_has_a_page_for_each_piece_with_the_board_that_it_met() {
    let mut games = 0;
    for (mode, seed) in GameMode::all()
        .filter(|mode| !mode.is_duel())
        .flat_map(|mode| (0..5).map(move |seed| (mode, seed)))
    {
        let live = played(mode, seed, 150);
        let Ok(text) = whole_game(&live) else { continue };
        let (_, mut playback) = Playback::new(&live.replay()).unwrap();
        loop {
            let (moves, game) = (playback.moves(), playback.engine().blocks().cloned().unwrap());
            if !playback.step() {
                break;
            } else if playback.moves() > moves {
                let page = read(&text, moves).unwrap();
                assert_eq!(
                    (page.board, &page.queue[..1]),
                    (game.position().board, &game.position().queue[..1])
                );
            }
        }
        assert_eq!(read(&text, 0).unwrap().count, playback.moves().max(1));
        games += 1;
    }
    assert!(games >= 35, "{games}");
}

#[test]
fn a_mutated_fumen_is_refused_or_is_a_position_that_plays() {
    let mut random = Random::new(1, Stream::Holes);
    let mut refused = 0;
    for text in
        [QUIZ, SIX_PAGES, &whole_game(&played(GameMode::named("dig").unwrap(), 1, 100)).unwrap()]
    {
        for index in 0..3000 {
            match read(&mutated(text, "AHgvhJ89+/?@%é#", &mut random), index % 7) {
                Ok(page) => session("practice", page.options()).tap(Action::HardDrop),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 4500, "{refused}");
}
