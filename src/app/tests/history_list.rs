//! The history's one list: its filters, and what a row has beyond its entry.

use super::*;
use crate::app::screens::bring::{self, Bring};
use crate::app::screens::history::{Ending, Message as Asked};
use crate::app::storage::Store;
use crate::app::storage::copies::StoredGame;
use crate::foreign::tetrio::tests::small_match;
use crate::formats::replay::{Playback, Replay};

impl Tab {
    fn modes_listed(&self) -> String {
        Vec::from_iter(self.history().selection.games.iter().map(|it| it.mode().name())).join(" ")
    }

    pub(super) fn rivals_listed(&self) -> Vec<String> {
        let history = self.history();
        let of = |game: &StoredGame| history.measures.summaries[&game.to_text()].rivals.clone();
        history.selection.games.iter().map(of).collect()
    }
}

/// Two of Ultra around a lost match and a game of Classic, a match that is given up, and a save.
fn played() -> Browser {
    let browser = Browser::with_seed(1);
    for (mode, keys) in [
        ("ultra", "KeyA"),
        ("versus&goal=1", "KeyA"),
        ("classic", "KeyA"),
        ("ultra", "ArrowLeft ArrowLeft ArrowLeft ArrowLeft Space"),
    ] {
        let mut tab = browser.start(&format!("mode={mode}"));
        tab.press(keys);
        tab.drop_to_the_end();
        tab.wait(1000);
        tab.close();
    }
    let mut given_up = browser.start("mode=duo");
    given_up.press("KeyW");
    given_up.run(Command::SetUp);
    given_up.close();
    browser.paused_game("mode=dig", "Space").close();
    browser
}

#[test]
fn all_finished_games_are_in_one_list_which_filters_narrow_and_a_reload_keeps() {
    let mut tab = played().open("mode=rush#history");
    assert_eq!(tab.modes_listed(), "ultra classic versus ultra");
    assert_eq!(tab.history().selection.counts, [4, 0, 1, 2]);
    for (filter, modes) in [
        ("oldest", "ultra versus classic ultra"),
        ("lost", "versus"),
        ("won", ""),
        ("unfinished", "duo dig"),
        ("finished&ultra.all", "ultra ultra"),
        ("classic", "classic"),
    ] {
        tab.tell::<History>(Asked::Filter(filter.into()));
        assert_eq!(tab.modes_listed(), modes, "{filter}");
        tab = tab.reload();
        assert_eq!(tab.modes_listed(), modes, "{filter}, reloaded");
    }
    tab.tell::<History>(Asked::Filter("ultra&best".into()));
    let StoredGame::InHistory(first) = &tab.history().selection.games[0] else { panic!() };
    let list = tab.history().only_list().unwrap();
    assert!(first.result == list.best && **first != list.entries[0]);
}

#[test]
fn undo_shows_the_game_that_it_brings_back_whatever_the_filter() {
    let mut tab = played().open("mode=rush#history=classic");
    tab.tell::<History>(Asked::Delete(tab.history().selection.games[0].clone()));
    tab.tell::<History>(Asked::Filter("versus&lost".into()));
    tab.tell::<History>(Asked::UndoDelete);
    assert_eq!(tab.history().filter.ending, Ending::Finished);
    assert!(tab.modes_listed().contains("classic"));
}

#[test]
fn a_row_has_the_last_board_at_once_and_the_accuracy_for_someone_who_stays() {
    let browser = Browser::with_seed(1);
    let mut tab = browser.start("mode=ultra&queue=OOOOOOOOOOOOO");
    tab.drop_to_the_end();
    tab.show("history");
    let shown = |tab: &Tab| {
        let (game, measures) = (&tab.history().selection.games[0], &tab.history().measures);
        (
            measures.summaries[&game.to_text()].board.clone(),
            tab.history().accuracies.of(game.entry().unwrap()),
        )
    };
    assert_eq!(shown(&tab), (["....OO...."; 20].join("/"), None));
    tab.wait(1000);
    let judged = shown(&tab);
    assert!(judged.1.is_some());
    tab.close();
    assert_eq!(shown(&browser.open_with_slow("#history", &[Service::Workers])), judged);
}

#[test]
fn a_game_that_is_deleted_while_the_bot_judges_it_leaves_no_figures() {
    let mut tab = Browser::default().start("mode=ultra");
    tab.drop_to_the_end();
    tab.show("history");
    tab.hold_back(Service::Workers);
    tab.wait(1000);
    assert_eq!(tab.browser.keys_in(Store::Figures).len(), 1);
    tab.tell::<History>(Asked::Delete(tab.history().selection.games[0].clone()));
    tab.let_through(Service::Workers);
    assert!(tab.browser.keys_in(Store::Figures).is_empty());
}

#[test]
fn a_brought_match_has_its_rivals_name_which_is_in_a_backup_and_not_in_its_replay() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    tab.paste(&small_match().to_string());
    let Bring::Game(game) = tab.top::<Bring>() else { panic!() };
    let (rival, replay) = (game.file.views[0].name.clone(), game.file.views[1].replay.clone());
    tab.tell::<Bring>(bring::Message::ToggleOwn(1));
    tab.show("history");
    assert_eq!(tab.rivals_listed(), [&*rival]);
    let (spec, _) = Playback::new(&Replay::from_text(&replay).unwrap()).unwrap();
    assert!(spec.options.lineup.is_none());

    let mut elsewhere = Browser::default().open("");
    elsewhere.paste(&tab.export());
    assert_eq!(elsewhere.rivals_listed(), [&*rival]);

    tab.tell::<History>(Asked::Delete(tab.history().selection.games[0].clone()));
    assert_eq!(tab.app.cx.values.keys("rival."), ["rival.me"]);
    tab.tell::<History>(Asked::UndoDelete);
    assert_eq!(tab.reload().rivals_listed(), [&*rival]);
}

#[test]
fn the_review_tab_has_the_latest_game_that_the_bot_can_go_over() {
    let mut tab = Browser::default().start("mode=classic");
    tab.drop_to_the_end();
    tab.switch_to("review");
    assert!(tab.top::<Review>().has_no_game);
    for mode in ["ultra", "rush"] {
        tab.choose(mode);
        tab.press("Enter");
        tab.count_down();
        tab.wait(if mode == "rush" { 60_000 } else { 0 });
        tab.drop_to_the_end();
    }
    tab.switch_to("review");
    let review = tab.top::<Review>();
    assert!(review.on_show().is_some());
    assert_eq!(review.game.as_ref().unwrap().mode.name(), "ultra");
}
