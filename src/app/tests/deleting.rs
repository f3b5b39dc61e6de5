//! Deleting games and records, and bringing them back.

use super::*;
use crate::app::screens::history::{Message as Asked, Status};
use crate::app::storage::StorageError;
use crate::app::storage::copies::StoredGame;

fn delete(tab: &mut Tab, game: impl Into<StoredGame>) {
    tab.show("history");
    tab.tell::<History>(Asked::Delete(game.into()));
}

/// A slow Sprint, and then the best one.
fn two_sprints() -> Tab {
    let browser = Browser::with_seed(7);
    browser.start("mode=sprint&goal=6").stack(60, 300);
    let mut tab = browser.start("mode=sprint&goal=6");
    tab.stack(60, 200);
    tab
}

#[test]
fn deletions_are_undone_in_turn_after_the_history_has_closed_and_after_a_reload() {
    let mut tab = two_sprints();
    let (browser, games) = (tab.browser.clone(), tab.browser.history());
    for &game in &games {
        delete(&mut tab, game);
    }
    assert_eq!((tab.listed(), browser.history()), (0, vec![]));
    tab.dismiss();
    let mut tab = tab.reload();
    tab.show("history");
    for first in [1, 0] {
        assert!(tab.history().deleted.is_some());
        tab.tell::<History>(Asked::UndoDelete);
        assert_eq!(browser.history(), games[first..]);
    }
    assert!(tab.history().deleted.is_none());
}

#[test]
fn the_best_game_takes_its_record_along_and_brings_it_back_with_its_pace() {
    let mut tab = two_sprints();
    let (browser, pace) = (tab.browser.clone(), tab.browser.value("pace.sprint.6").unwrap());
    let [slow, best] = browser.history()[..] else { panic!() };
    for (deleted, record) in [(slow, best.result), (best, slow.result)] {
        delete(&mut tab, deleted);
        assert_eq!(tab.best(), record);
        tab.tell::<History>(Asked::UndoDelete);
        assert_eq!((tab.best(), browser.value("pace.sprint.6")), (best.result, Some(pace.clone())));
    }
}

#[test]
fn a_record_that_no_game_has_set_is_listed_and_can_be_cleared() {
    let mut tab = Browser::with_values(&[("best.ultra", "900")]).open("mode=ultra#history");
    assert!(tab.history().only_list().unwrap().has_stray_record());
    for (message, best) in [(Asked::ClearRecord, None), (Asked::UndoDelete, Some(900))] {
        tab.tell::<History>(message);
        assert_eq!(tab.best(), best);
    }
}

#[test]
fn an_unfinished_game_can_be_deleted_and_brought_back_unless_a_tab_has_it() {
    let browser = Browser::default();
    let owner = browser.paused_game("mode=marathon", "Space");
    let (picture, saved) = (owner.picture(), StoredGame::Saved(browser.saves()[0]));
    let mut tab = browser.open("mode=sprint");
    delete(&mut tab, saved.clone());
    assert!(matches!(tab.history().status, Some(Status::Failed(_))) && browser.saves().len() == 1);
    owner.close();
    delete(&mut tab, saved);
    assert_eq!((tab.history().unfinished.len(), tab.own_game().other_saves(&tab.app.cx)), (0, 0));
    tab.tell::<History>(Asked::UndoDelete);
    tab.resume_unfinished(0);
    assert_eq!(tab.picture(), picture);
}

#[test]
fn nothing_is_deleted_that_could_not_be_read_first() {
    let mut tab = two_sprints();
    let (browser, best) = (tab.browser.clone(), tab.best());
    tab.show("history");
    browser.profile().database_error = Some(StorageError::Interrupted);
    tab.tell::<History>(Asked::Delete(browser.history()[1].into()));
    assert_eq!((tab.history().deleted.is_some(), tab.best()), (false, best));
}

#[test]
fn the_game_on_the_board_is_listed_and_can_be_resumed_deleted_and_brought_back() {
    let browser = Browser::default();
    let mut tab = browser.paused_game("mode=marathon", "Space");
    let picture = tab.picture();
    tab.show("history");
    let [(key, _)] = tab.history().unfinished[..] else { panic!() };
    tab.show(&format!("resume={}", key.to_text()));
    assert_eq!((tab.screen(), tab.picture()), ("", picture.clone()));
    delete(&mut tab, StoredGame::Saved(key));
    assert_eq!((tab.phase(), tab.history().unfinished.len()), ("ready", 0));
    assert_eq!((browser.saves(), browser.history()), (vec![], vec![]));
    tab.tell::<History>(Asked::UndoDelete);
    tab.resume_unfinished(0);
    assert_eq!(tab.picture(), picture);
}

#[test]
fn a_deleted_game_is_offered_by_no_notice_and_leaves_another_tabs_list() {
    let browser = Browser::default();
    let mut tab = browser.paused_game("mode=duo", "KeyW");
    tab.run(Command::SetUp);
    let (mut other, game) = (browser.open("mode=wide#history"), browser.history()[0]);
    assert_eq!((tab.notices().len(), other.listed()), (1, 1));
    delete(&mut tab, game);
    other.open_from_history(game, GameAction::Watch);
    assert_eq!((tab.notices().len(), other.listed()), (0, 0));
}
