//! The bots that a page puts in its room.

use super::*;
use crate::blocks::NamedRules;

fn with_bots(levels: &[u32]) -> Party {
    let mut party = Party::of(2);
    for &level in levels {
        party.tell(0, LobbyMessage::AddBot(level, "Bot".to_owned()));
        party.wait(200);
    }
    party
}

#[test]
fn they_are_marked_always_ready_and_play_at_their_levels_pace_by_any_rules() {
    for rules in ["standard", "league", "standard_width-6"] {
        let mut party = with_bots(&[2, 5]);
        party.tabs[0].run(Command::SetRules(NamedRules::parse(rules).unwrap().to_text()));
        party.tell(0, LobbyMessage::ChooseRace(Some(100)));
        party.wait(1500);
        let mut party = party.begin_match();
        party.wait(14_000);
        let contest = party.tabs[1].on_board().contest.unwrap().clone();
        let bots = [Seat::Third, Seat::Fourth];
        assert_eq!(
            bots.map(|it| contest.entrant(it).map(|it| (&*it.name, it.is_bot))),
            [("Bot", true), ("Bot (2)", true)].map(Some)
        );
        let [slow, fast] = bots.map(|it| contest.stats(it).pieces);
        assert!((7..=9).contains(&slow) && (17..=21).contains(&fast), "{rules}: {slow} {fast}");
        assert_eq!((party.tabs[0].workers.len(), party.tabs[1].workers.len()), (1, 0));
    }
}

#[test]
fn they_outlast_a_reload_and_a_look_elsewhere_and_go_when_removed_or_with_their_page() {
    let mut party = with_bots(&[1, 1, 1]);
    party.tell(1, LobbyMessage::AddBot(1, "Not theirs to add".to_owned()));
    party.tell(0, LobbyMessage::Order(Order::Remove(4)));
    party.reload(0);
    party.tabs[0].choose("sprint");
    party.wait(20_000);
    assert_eq!(members(&party.tabs[1]), ["Player 0", "Player 1", "Bot", "Bot (2)"]);
    party.tabs[0].show("room");
    party.leave(0);
    party.wait(200);
    assert_eq!((members(&party.tabs[1]), party.tabs[0].workers.len()), (vec!["Player 1"], 0));
}
