//! What a room is like in the tabs of its members.

use super::*;
use crate::app::activity::Controller;
use crate::app::screens::home::{Home, Suggestion};
use crate::app::screens::room::{LobbyMessage, Room};
use crate::app::screens::rules;
use crate::blocks::Seat;
use crate::blocks::rules::settings::RuleSetting;
use crate::{rooms, time};

fn room(tab: &Tab) -> &Room {
    tab.app.stack.activity_as().unwrap()
}

fn members(tab: &Tab) -> Vec<&str> {
    room(tab).client.lobby.iter().flat_map(|it| &it.members).map(|it| it.name.as_str()).collect()
}

#[test]
fn a_link_opens_the_lobby_and_the_address_names_the_room() {
    let party = Party::of(2);
    for (tab, is_owner) in party.tabs.iter().zip([true, false]) {
        assert_eq!((tab.screen(), tab.address().as_str()), ("room", "?room=club"));
        assert_eq!(
            (members(tab), room(tab).client.is_owner()),
            (vec!["Player 0", "Player 1"], is_owner)
        );
    }
}

#[test]
fn everyone_sees_the_same_match_and_it_goes_into_its_players_histories() {
    let mut party = Party::playing(3);
    party.tabs[0].press("ArrowLeft Space");
    party.top_out(1);
    party.wait_until(|tabs| tabs.iter().all(|tab| tab.screen() == "room"));
    let stacks = |tab: &Tab| [Seat::First, Seat::Second].map(|seat| tab.pieces_placed(seat));
    for (index, tab) in party.tabs.iter().enumerate() {
        let on_board = tab.on_board();
        assert_eq!(on_board.contest.unwrap().winner(), Some(Seat::First));
        assert_eq!(stacks(tab), [1, party.tabs[1].pieces_placed(Seat::Second)]);
        let own = on_board.seats.iter().position(|it| it.controller == Controller::Keys);
        assert_eq!(own, Some(index).filter(|&index| index < 2));
        let seats = Vec::from_iter(tab.browser.history().iter().map(|it| it.seat() as usize));
        assert_eq!((seats, tab.notices()), (Vec::from_iter(own), vec![]));
    }
}

#[test]
fn nothing_pauses_or_restarts_a_board_and_it_is_not_saved() {
    let mut party = Party::playing(2);
    party.tabs[1].press("Space KeyR");
    party.tabs[1].send(Event::Hidden);
    party.tabs[1].show("settings");
    party.wait(2000);
    let tab = &mut party.tabs[1];
    assert_eq!((tab.phase(), tab.pieces_placed(Seat::Second)), ("playing", 1));
    assert!(tab.game().now() >= 2 * time::SECOND && tab.browser.saves().is_empty());
    tab.dismiss();
    tab.press("Escape Space");
    assert_eq!((tab.screen(), tab.pieces_placed(Seat::Second)), ("room", 1));
}

#[test]
fn a_reload_in_a_match_gives_the_seat_and_the_board_back() {
    let mut party = Party::playing(2);
    party.tabs[1].press("Space Space");
    party.wait(500);
    party.reload(1);
    party.wait_until(|tabs| tabs[1].phase() == "playing");
    party.tabs[1].press("Space");
    party.wait(1000);
    assert_eq!((party.tabs[1].screen(), party.tabs[1].on_board().main), ("", Seat::Second));
    assert_eq!(
        party.tabs.iter().map(|it| it.pieces_placed(Seat::Second)).collect::<Vec<_>>(),
        [3, 3]
    );
}

#[test]
fn someone_who_watches_can_follow_either_board_and_a_player_only_their_own() {
    let mut party = Party::playing(3);
    for (tab, main) in party.tabs.iter_mut().zip([Seat::First, Seat::Second, Seat::Second]) {
        tab.run(Command::Follow(Seat::Second));
        assert_eq!(tab.on_board().main, main);
    }
}

#[test]
fn a_replay_leaves_the_player_in_the_room_and_the_next_match_closes_it() {
    let mut party = Party::playing(2);
    party.top_out(0);
    party.wait_until(|tabs| tabs.iter().all(|tab| tab.screen() == "room"));
    party.tell(1, LobbyMessage::Ready);
    party.tabs[1].show("replay");
    party.tabs[1].show("share");
    assert_eq!(party.tabs[1].on_board().main, Seat::Second);
    party.tell(0, LobbyMessage::Ready);
    party.wait_until(|tabs| tabs[1].phase() == "countdown");
    assert_eq!((party.tabs[1].screen(), party.tabs[1].address().as_str()), ("", "?room=club"));
}

#[test]
fn an_exercise_leaves_the_room_and_its_address_and_back_joins_it_again() {
    let mut party = Party::of(2);
    party.tabs[1].show("lesson=1");
    party.wait(100);
    assert_eq!(
        (party.tabs[1].address().as_str(), members(&party.tabs[0]).len()),
        ("#lesson=1.1", 1)
    );
    party.tabs[1].navigate(-1);
    party.wait(100);
    assert_eq!(
        (party.tabs[1].address().as_str(), members(&party.tabs[0]).len()),
        ("?room=club", 2)
    );
}

#[test]
fn back_does_not_take_a_player_out_of_a_match() {
    let mut party = Party::of(2);
    // By way of Home, so that there is an entry to go back to.
    for place in ["game", "home", "room=club"] {
        party.tabs[0].show(place);
        party.wait(200);
    }
    for player in 0..2 {
        party.tell(player, LobbyMessage::Ready);
    }
    party.wait_until(|tabs| tabs.iter().all(|tab| tab.phase() == "playing"));
    let address = party.tabs[0].address();
    let go_back = |party: &mut Party, by: isize| {
        party.tabs[0].navigate(-by);
        party.wait(500);
        party.tabs[0].screen()
    };
    assert_eq!([1, 1, 1, 3].map(|by| go_back(&mut party, by)), ["home", "", "home", ""]);
    party.tabs[0].press("Escape");
    assert_eq!((party.tabs[0].screen(), go_back(&mut party, 1)), ("room", ""));
    assert!(party.tabs.iter().all(|tab| tab.phase() == "playing"));
    assert_eq!(party.tabs[0].address(), address);
}

#[test]
fn nor_out_of_one_that_they_came_to_by_its_link() {
    let mut party = Party::playing(2);
    let address = party.tabs[1].address();
    for _ in 0..3 {
        party.tabs[1].navigate(-1);
        party.wait(500);
    }
    party.tabs[1].dismiss();
    assert_eq!((party.tabs[1].phase(), party.tabs[1].address()), ("playing", address));
}

#[test]
fn a_match_that_is_left_is_in_the_history() {
    let mut party = Party::playing(2);
    party.tabs[1].press("Space");
    party.wait(500);
    party.tell(1, LobbyMessage::Leave);
    assert_eq!((party.tabs[1].place(), party.tabs[1].browser.history().len()), ("classic", 1));
    party.wait_until(|tabs| tabs[0].screen() == "room");
}

#[test]
fn the_owner_sets_the_rules_by_their_form_and_comes_back_to_the_lobby() {
    let mut party = Party::of(2);
    let owner = &mut party.tabs[0];
    owner.show("rules");
    owner
        .tell::<RulesForm>(rules::Message::Typed(RuleSetting::named("width").unwrap(), "6".into()));
    owner.tell::<RulesForm>(rules::Message::Play);
    party.wait(100);
    for tab in &party.tabs {
        assert_eq!((tab.screen(), tab.game().rules().field.width), ("room", 6));
    }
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
    party.tabs[1].socket_requests.push(rooms::Request::Send(vec![255; 4]));
    party.wait_until(|tabs| tabs[1].screen() == "room");
    assert_eq!(party.tabs[1].browser.history().len(), 1);
}

#[test]
fn the_sound_is_woken_by_a_press_before_a_message_of_the_room_wakes_it() {
    let mut party = Party::of(2);
    assert_eq!(party.tabs[1].sound_wakings, 0);
    party.tabs[1].send(Event::PointerUsedControl);
    party.tabs[0].press("Enter");
    assert_eq!(party.tabs.iter().map(|it| it.sound_wakings).collect::<Vec<_>>(), [1, 1]);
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

#[test]
fn home_leads_back_to_a_match_and_its_next_round_closes_any_page() {
    let mut party = Party::of(2).begin_match_of(2);
    party.top_out(1);
    party.tabs[1].show("home");
    assert_eq!(party.tabs[1].top::<Home>().suggestions[0], Suggestion::Room { is_playing: true });
    party.wait_until(|tabs| tabs[1].phase() == "playing");
    assert_eq!(party.tabs[1].screen(), "");
}
