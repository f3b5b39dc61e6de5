//! A game is one thing, wherever it has been.

use super::*;
use crate::app::context::Screen;
use crate::app::screens::bring;
use crate::app::screens::history::{self, ImportCounts, Status};
use crate::app::storage::copies::{GameCopy, StoredGame};
use crate::app::storage::{Store, Value};
use crate::foreign::tetrio::tests::small_match;
use crate::formats::history::Entry;
use crate::formats::replay::Replay;

/// How many games were added, brought up to date, and known.
fn import(tab: &mut Tab, backup: &str) -> [u32; 3] {
    tab.paste(backup);
    let Some(Status::Imported(ImportCounts { added, updated, known, .. })) = tab.history().status
    else {
        panic!("it was not imported")
    };
    [added, updated, known]
}

/// In the history, and under way.
fn counts(browser: &Browser) -> [usize; 2] {
    [browser.history().len(), browser.saves().len()]
}

fn play_on(tab: &mut Tab, mode: &str, keys: &str) {
    tab.choose(mode);
    tab.resume();
    tab.wait(300);
    tab.press(keys);
    tab.press("KeyP");
}

fn without_locks() -> Browser {
    let browser = Browser::default();
    browser.profile().lacks_web_locks = true;
    browser
}

#[test]
fn a_second_backup_brings_games_up_to_date_even_the_one_on_the_board() {
    for on_board in ["classic", "marathon", "ultra"] {
        let (here, there) = (Browser::default(), Browser::elsewhere());
        here.paused_game("mode=ultra", "Space").close();
        let (mut first, mut second) = (here.paused_game("mode=marathon", "Space"), there.open(""));
        let old = first.export();
        assert_eq!(import(&mut second, &old), [2, 0, 0]);
        second.choose(on_board);

        first.choose("ultra");
        first.resume();
        first.drop_to_the_end();
        play_on(&mut first, "marathon", "Space Space");
        let new = first.export();
        for (backup, expected) in [(&new, [0, 2, 0]), (&new, [0, 0, 2]), (&old, [0, 0, 2])] {
            assert_eq!((import(&mut second, backup), counts(&there)), (expected, [1, 1]));
        }
        second.dismiss();
        assert_eq!(second.phase(), if on_board == "marathon" { "paused" } else { "ready" });
        second.choose("marathon");
        assert_eq!(second.picture(), first.picture());
    }
}

#[test]
fn a_game_that_was_played_on_in_two_places_is_two_games_and_each_stays_one() {
    let (here, there) = (Browser::default(), Browser::elsewhere());
    let (mut first, mut second) = (here.paused_game("mode=marathon", "Space"), there.open(""));
    import(&mut second, &first.export());
    play_on(&mut first, "marathon", "ArrowLeft Space");
    for expected in [[1, 0, 0], [0, 1, 0]] {
        play_on(&mut second, "marathon", "ArrowRight Space");
        assert_eq!((import(&mut first, &second.export()), counts(&here)), (expected, [0, 2]));
    }
}

#[test]
fn a_match_that_was_left_and_resumed_is_not_in_the_history_again_by_an_old_backup() {
    let browser = Browser::default();
    let mut tab = browser.paused_game("mode=versus", "Space");
    tab.run(Command::SetUp);
    let backup = tab.export();
    tab.open_from_history(browser.history()[0], GameAction::Resume);
    assert_eq!((import(&mut tab, &backup), counts(&browser)), ([0, 0, 1], [0, 1]));
}

#[test]
fn the_copies_that_a_release_made_become_one_game_or_get_figures_of_their_own() {
    let browser = Browser::default();
    let mut tab = browser.paused_game("mode=marathon", "Space");
    tab.choose("classic");
    let stale = browser.profile().stores[Store::Saves as usize].clone();
    let mut finished = Vec::new();
    for keys in ["ArrowLeft", "ArrowRight"] {
        browser.profile().stores = Default::default();
        browser.profile().stores[Store::Saves as usize] = stale.clone();
        tab.choose("marathon");
        tab.resume();
        tab.press(keys);
        tab.drop_to_the_end();
        tab.choose("classic");
        let games: Vec<(String, Value)> = browser.profile().stores[0].clone().into_iter().collect();
        finished.extend(games);
    }
    browser.profile().stores[Store::Saves as usize] = stale;
    browser.profile().stores[Store::Games as usize] = finished.into_iter().collect();
    let ids = || Vec::from_iter(browser.history().iter().map(|it: &Entry| it.id));
    assert_eq!((counts(&browser), ids()[0] == ids()[1]), ([2, 1], true));

    tab.show("history");
    assert_eq!((counts(&browser), ids()[0] == ids()[1]), ([2, 0], false));
    assert_eq!(tab.history().measures.figures.len(), 2);
}

#[test]
fn without_web_locks_a_second_tab_leaves_a_game_to_the_first() {
    let browser = without_locks();
    let mut first = browser.paused_game("mode=marathon", "Space");
    assert_eq!(browser.open("mode=marathon").phase(), "ready");
    play_on(&mut first, "marathon", "Space");
    let picture = first.picture();
    first.close();
    assert_eq!((browser.open("mode=marathon").picture(), counts(&browser)), (picture, [0, 1]));
}

#[test]
fn without_web_locks_a_game_outlasts_a_crash_and_moves_to_the_tab_that_asks_for_it() {
    let browser = without_locks();
    let mut first = browser.paused_game("mode=marathon", "Space").crash_and_reload();
    let (picture, mut second) = (first.picture(), browser.open("mode=sprint"));
    assert_eq!(first.phase(), "paused");
    second.resume_unfinished(0);
    assert_eq!(second.picture(), picture);

    first.send(Event::PreferencesChanged);
    assert_eq!((first.phase(), first.notices()), ("ready", vec!["saves.inOtherTab".to_owned()]));
    second.resume();
    second.drop_to_the_end();
    first.show("history");
    assert_eq!(counts(&browser), [1, 0]);
}

#[test]
fn a_brought_match_is_the_game_of_one_player_however_often_and_as_whomever_it_is_opened() {
    let (browser, file) = (Browser::default(), small_match().to_string());
    let mut tab = browser.open("");
    let wins = || Vec::from_iter(browser.history().iter().map(|it| it.duel.unwrap().wins));
    tab.paste(&file);
    tab.tell::<Bring>(bring::Message::Review(1));
    assert!(wins().is_empty(), "a look does not say who one is");
    tab.dismiss();
    tab.tell::<Bring>(bring::Message::ToggleOwn(0));
    for player in [0, 1, 0, 1] {
        tab.paste(&file);
        tab.tell::<Bring>(bring::Message::Watch(player));
        let recording = tab.top::<Viewer>().recording().unwrap();
        assert_eq!((recording.is_own, wins()), (player == 0, vec![[0, 2]]));
    }
    tab.dismiss();
    for expected in [vec![[2, 0]], vec![]] {
        tab.tell::<Bring>(bring::Message::ToggleOwn(1));
        assert_eq!(wins(), expected);
    }
    tab.tell::<Bring>(bring::Message::Watch(0));
    assert!(wins().is_empty());
}

#[test]
fn brought_matches_are_in_one_list_whatever_their_rules() {
    let browser = Browser::default();
    for (date, rules) in [(1, "~league"), (2, "~league"), (3, "")] {
        let entry = format!("000000000000{date}-0 imported-match{rules} unranked - 9 0 2 0 0");
        browser.put(Store::Games, &entry, Value::Text(String::new()));
    }
    assert_eq!(browser.open("#history").history().only_list().unwrap().entries.len(), 3);
}

#[test]
fn a_replay_that_is_far_longer_than_its_text_is_not_compared() {
    let holds_itself = |text: &str| {
        let (game, replay) = (StoredGame::from_text("dig 1-1 random"), Replay::from_text(text));
        let copy = GameCopy { game: game.unwrap(), replay: replay.unwrap() };
        copy.holds(&copy)
    };
    assert!(holds_itself(&fixture("versus.txt")) && holds_itself(&fixture("../v2/long.txt")));
    assert!(!holds_itself(&fixture("../heavy-replays/undo.txt")));
}

fn dated_match() -> String {
    let mut file = small_match();
    file["ts"] = "2026-01-01T00:00:00.000Z".into();
    file.to_string()
}

#[test]
fn no_backup_or_undo_makes_a_brought_match_the_other_players_too() {
    let mut tab = Browser::default().open("");
    let backups = [0, 1].map(|player| {
        tab.paste(&dated_match());
        tab.tell::<Bring>(bring::Message::ToggleOwn(player));
        tab.export()
    });
    assert_eq!(import(&mut tab, &backups[0]), [0, 0, 1]);
    assert_eq!(tab.browser.history()[0].duel.unwrap().wins, [2, 0]);
    assert_eq!(import(&mut Browser::elsewhere().open(""), &backups[0]), [1, 0, 0]);

    let own = tab.browser.history();
    tab.tell::<History>(history::Message::Delete(own[0].into()));
    import(&mut tab, &backups[0]);
    tab.tell::<History>(history::Message::UndoDelete);
    assert_eq!(tab.browser.history(), own);
    tab.tell::<History>(history::Message::UndoDelete);
    assert_eq!(tab.browser.history()[0].duel.unwrap().wins, [0, 2]);
}

#[test]
fn both_sides_that_a_release_kept_of_a_brought_match_outlast_undo_and_backup() {
    let (browser, mut other) = (Browser::default(), Browser::default().open(""));
    for player in [0, 1] {
        other.paste(&dated_match());
        other.tell::<Bring>(bring::Message::ToggleOwn(player));
        let games = other.browser.profile().stores[Store::Games as usize].clone();
        browser.profile().stores[Store::Games as usize].extend(games);
    }
    let (both, mut tab) = (browser.history(), browser.open("#history"));
    assert_eq!(both.len(), 2);
    for deleted in [&both[..1], &both] {
        for &side in deleted {
            tab.tell::<History>(history::Message::Delete(side.into()));
        }
        for _ in deleted {
            tab.tell::<History>(history::Message::UndoDelete);
        }
        assert_eq!(browser.history(), both);
    }
    assert_eq!(import(&mut Browser::elsewhere().open(""), &tab.export()), [2, 0, 0]);
}
