//! Being in a room while somewhere else.

use super::*;
use crate::app::screens::forfeit::{Confirm, Forfeit};
use crate::app::screens::home::{Home, Suggestion};

const FUMEN: &str = "v115@vhFRQJUGJKJJvMJTNJGBJ";

/// Each leads to another activity.
const WAYS_OUT: [fn(&mut Tab); 5] = [
    |tab| tab.choose("sprint"),
    |tab| tab.show("lesson=1"),
    |tab| tab.paste(FUMEN),
    |tab| tab.change_fragment("lesson=2"),
    |tab| tab.change_fragment(FUMEN),
];

fn is_in_match(tab: &Tab) -> bool {
    tab.app.stack.activity_as().is_some_and(Room::has_own_match)
}

#[test]
fn a_player_stays_in_the_room_elsewhere_is_told_so_and_is_called_for_their_match() {
    for (go, reloads) in WAYS_OUT.into_iter().flat_map(|go| [(go, false), (go, true)]) {
        let mut party = Party::of(2);
        party.tell(1, LobbyMessage::Ready);
        go(&mut party.tabs[1]);
        if reloads {
            party.reload(1);
        }
        party.wait(15_000);
        assert!(!party.tabs[1].address().contains("room="));
        assert_eq!(
            (members(&party.tabs[0]).len(), party.tabs[1].notices()),
            (2, vec!["room.notice.inside".to_owned()])
        );
        party.tell(0, LobbyMessage::Ready);
        party.wait_until(|tabs| tabs[1].phase() == "playing" && is_in_match(&tabs[1]));
        party.tabs[1].press("Space");
        party.wait(500);
        assert_eq!(
            (party.tabs[1].address().as_str(), party.tabs[1].notices()),
            ("?room=club", vec![])
        );
        assert_eq!(party.tabs[0].pieces_placed(Seat::Second), 1);
    }
}

#[test]
fn a_player_who_is_elsewhere_is_told_when_others_wait_for_them() {
    let mut party = Party::of(2);
    party.tabs[1].choose("sprint");
    party.tell(0, LobbyMessage::Ready);
    party.wait(500);
    assert_eq!(party.tabs[1].notices(), ["room.notice.awaited"]);
}

#[test]
fn a_match_of_others_does_not_disturb_a_game_and_back_finds_it_on_the_board() {
    let mut party = Party::of(3);
    party.tabs[2].choose("marathon");
    party.tabs[2].press("Enter");
    for player in 0..2 {
        party.tell(player, LobbyMessage::Ready);
    }
    party.tell(1, LobbyMessage::Act(MemberAction::Hurry));
    party.wait(200);
    assert_eq!(party.tabs[2].notices(), ["room.notice.starting"]);
    party.wait_until(|tabs| tabs[0].phase() == "playing");
    party.tabs[1].press("Space");
    party.wait(1000);
    assert_eq!((party.tabs[2].mode(), party.tabs[2].phase()), ("marathon", "playing"));
    party.tabs[2].navigate(-1);
    assert_eq!((party.tabs[2].pieces_placed(Seat::Second), party.tabs[2].notices()), (1, vec![]));
}

#[test]
fn in_a_match_the_player_is_asked_first_and_plays_on_unless_they_mean_it() {
    for go in WAYS_OUT {
        let mut party = Party::playing(2);
        party.wait(500);
        for means_it in [false, true] {
            go(&mut party.tabs[1]);
            assert_eq!(party.tabs[1].screen(), "forfeit");
            if means_it {
                party.tabs[1].tell::<Forfeit>(Confirm)
            } else {
                party.tabs[1].dismiss()
            }
            party.wait(300);
            assert_eq!([0, 1].map(|it| is_in_match(&party.tabs[it])), [!means_it; 2]);
            assert_eq!(party.tabs[1].address() == "?room=club", !means_it);
        }
        let [won, lost] = [0, 1].map(|it| party.tabs[it].browser.history()[0]);
        assert_eq!([won, lost].map(|it| it.duel.unwrap().wins), [[1, 0], [0, 1]]);
        assert_eq!(members(&party.tabs[0]).len(), 2);
    }
}

#[test]
fn leaving_or_joining_another_room_is_for_good_even_after_a_reload() {
    let ways: [fn(&mut Party); 2] =
        [|party| party.leave(1), |party| party.tabs[1].show("room=other")];
    for (leave, is_in_a_room) in ways.into_iter().zip([false, true]) {
        let mut party = Party::of(2);
        leave(&mut party);
        // The test has one room, which would take the other's socket for its own.
        party.tabs[1].socket_requests.retain(|it| it.1 != crate::rooms::Request::Open);
        party.wait(200);
        assert_eq!((members(&party.tabs[0]).len(), party.tabs[1].notices()), (1, vec![]));
        party.reload(1);
        assert_eq!(party.tabs[1].socket_requests.len(), usize::from(is_in_a_room));
    }
}

#[test]
fn someone_who_is_removed_while_elsewhere_is_told() {
    let mut party = Party::of(2);
    party.tabs[1].choose("sprint");
    party.tell(0, LobbyMessage::Order(Order::Remove(2)));
    assert_eq!(
        (party.tabs[1].mode(), party.tabs[1].notices()),
        ("sprint", vec!["room.notice.outside".to_owned()])
    );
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
fn home_leads_back_to_a_match_and_its_next_round_closes_any_page() {
    let mut party = Party::of(2).begin_match_of(2);
    party.top_out(1);
    party.tabs[1].show("home");
    assert_eq!(party.tabs[1].top::<Home>().suggestions[0], Suggestion::Room { is_playing: true });
    party.wait_until(|tabs| tabs[1].phase() == "playing");
    assert_eq!(party.tabs[1].screen(), "");
}
