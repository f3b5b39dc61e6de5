//! How a room's matches get into the history.

use super::*;
use crate::app::screens::history;
use crate::formats::history::Entry;

fn only_game(browser: &Browser) -> Entry {
    browser.open("#history");
    let [entry] = browser.history()[..] else { panic!("{:?}", browser.history()) };
    entry
}

#[test]
fn a_match_that_is_left_is_the_same_in_both_histories() {
    let mut party = Party::playing(2);
    party.tabs[1].press("Space");
    party.wait(500);
    party.leave(1);
    let [won, lost] = [0, 1].map(|it| only_game(&party.tabs[it].browser));
    assert_eq!(
        (party.tabs[1].place(), won.time, lost.is_unfinished()),
        ("classic", lost.time, false)
    );
    party.wait_until(|tabs| tabs[0].screen() == "room");
}

#[test]
fn a_win_over_a_board_that_never_moved_is_kept_and_opens() {
    let mut party = Party::of(2);
    party.tell(0, LobbyMessage::ChooseRounds(1));
    party.wait(200);
    for tab in 0..2 {
        party.tell(tab, LobbyMessage::Ready);
    }
    party.wait(500);
    party.cut_off.push(1);
    party.wait_until(|tabs| tabs[0].screen() == "room");
    let entry = only_game(&party.tabs[0].browser);
    assert_eq!((entry.time, entry.duel.unwrap().wins), (0, [1, 0]));
    for place in ["replay", "review"] {
        let mut tab = party.tabs[0].browser.open(&format!("#{place}=&game={}", entry.id.to_text()));
        tab.wait(1000);
        assert!(tab.notices().is_empty(), "{:?}", tab.notices());
    }
}

#[test]
fn a_crash_loses_no_round_and_only_seconds_of_the_one_under_way() {
    let mut party = Party::of(2).begin_match_of(2);
    party.top_out(0);
    party.wait(100);
    assert_eq!(party.tabs[1].browser.history()[0].duel.unwrap().wins, [1, 0]);
    party.wait(20_000);
    let played = room(&party.tabs[1]).client.game.as_ref().unwrap().contest().now();
    let browser = party.tabs.pop().unwrap().browser.clone();
    assert!(played - only_game(&browser).time <= 5 * time::SECOND);
}

#[test]
fn a_deleted_match_stays_deleted_through_its_later_rounds_and_a_reload_unless_that_is_undone() {
    for is_undone in [false, true] {
        let mut party = Party::of(2).begin_match_of(2);
        party.top_out(0);
        party.wait(100);
        let entry = party.tabs[1].browser.history()[0];
        let mut other_tab = party.tabs[1].browser.open("#history");
        other_tab.tell::<History>(history::Message::Delete(entry.into()));
        if is_undone {
            other_tab.tell::<History>(history::Message::UndoDelete);
        }
        party.wait_until(|tabs| tabs[0].phase() == "playing");
        party.top_out(0);
        party.wait(100);
        party.reload(1);
        party.wait(3000);
        let kept =
            Vec::from_iter(party.tabs[1].browser.history().iter().map(|it| it.duel.unwrap().wins));
        assert_eq!(kept, Vec::from_iter(is_undone.then_some([2, 0])));
    }
}

#[test]
fn the_history_and_its_table_name_the_teams() {
    let mut party = Party::of(3);
    party.tell(0, LobbyMessage::ChooseFormat(Format::Teams(2)));
    party.tell(1, LobbyMessage::Named("=Bob".to_owned()));
    let mut party = party.begin_match_of_all(1);
    party.top_out(2);
    party.top_out(1);
    party.wait(500);
    let mut tab = party.tabs[2].browser.open("#history");
    let summary = tab.history().measures.summaries.values().next().unwrap();
    assert_eq!(summary.rivals, "Player 0 + Player 2 / =Bob");
    tab.tell::<History>(history::Message::ExportTable);
    assert!(
        tab.handed_out[0].ends_with(",\"Player 2\",\"Player 0\",\"'=Bob\"\r\n"),
        "{:?}",
        tab.handed_out
    );

    tab.open_from_history(tab.browser.history()[0], GameAction::Review);
    let (outline, report) = (
        tab.top::<Review>().reviewer.outline().unwrap(),
        tab.top::<Review>().reviewer.report(0).unwrap(),
    );
    assert_eq!(outline.rounds[0].winners, [Seat::First, Seat::Second]);
    assert!((0.6..0.73).contains(&report.chance[0]), "{}", report.chance[0]);
    assert!(report.moves.iter().all(|it| it.rival.as_ref().unwrap().0 == Seat::Third));
}

#[test]
fn a_match_is_in_the_history_once_however_its_tab_goes() {
    let mut party = Party::playing(2);
    party.tabs[1].press("Space Space");
    party.wait(1000);
    party.reload(1);
    party.wait_until(|tabs| tabs[1].phase() == "playing");
    party.tabs[1].press("Space");
    party.wait(1000);
    let browser = party.tabs[1].browser.clone();
    party.tabs.pop().unwrap().close();

    let mut tab = browser.open("#history");
    let [entry] = browser.history()[..] else { panic!("{:?}", browser.history()) };
    tab.open_from_history(entry, GameAction::Watch);
    tab.press("End");
    assert_eq!((entry.is_unfinished(), tab.pieces_placed(Seat::Second)), (true, 3));
}

#[test]
fn a_match_that_the_room_has_dropped_the_player_from_is_in_the_history() {
    let mut party = Party::playing(2);
    party.tabs[1].press("Space");
    party.wait(1000);
    party.tabs[1].socket_requests.push((None, crate::rooms::Request::Send(vec![255; 4])));
    party.wait_until(|tabs| tabs[1].screen() == "room");
    assert_eq!(party.tabs[1].browser.history().len(), 1);
}

#[test]
fn a_match_that_was_hidden_again_and_again_leaves_one_game() {
    let mut party = Party::playing(2);
    for _ in 0..30 {
        party.wait(300);
        party.tabs[1].send(Event::Hidden);
    }
    party.top_out(0);
    party.wait_until(|tabs| tabs[1].screen() == "room");
    let history = party.tabs[1].browser.history();
    assert_eq!(Vec::from_iter(history.iter().map(|it| it.is_unfinished())), [false]);
}
