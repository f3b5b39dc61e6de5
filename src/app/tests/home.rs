//! The home screen, and the browser's Back and Forward buttons.

use super::*;
use crate::app::screens::home::{Home, Message::Resume};

impl Tab {
    fn home(&self) -> &Home {
        let Some(Screen::Home(home)) = self.app.screens.top() else { panic!("not at home") };
        home
    }

    /// The screen or else the mode, or `away` on another site.
    fn place(&self) -> &'static str {
        match self.screen() {
            _ if self.entry.is_none() => "away",
            "" => self.mode(),
            screen => screen,
        }
    }

    fn places_after(&mut self, steps: &[isize]) -> String {
        let places = steps.iter().map(|&by| {
            self.navigate(by);
            self.place()
        });
        places.collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn escape_leads_home_unless_a_game_is_under_way() {
    let mut tab = Browser::default().start("mode=classic");
    tab.press("Escape");
    assert_eq!((tab.place(), tab.phase()), ("classic", "paused"));
    tab.press("Escape");
    tab.drop_to_the_end();
    tab.press("Escape");
    assert_eq!(tab.place(), "classic", "that was meant to pause");
    tab.wait(500);
    tab.press("Escape");
    assert_eq!(tab.place(), "home");
}

#[test]
fn home_has_the_bests_and_resumes_any_unfinished_game() {
    let browser = Browser::with_values(&[("best.ultra", "4200")]);
    let mut tab = browser.start("mode=dig");
    tab.press("Space Space");
    tab.choose("rush");
    tab.press("Enter");
    tab.wait(20_000);
    for (mode, place) in [("rush", 0), ("dig", 1)] {
        tab.show(Destination::Home);
        let bests =
            tab.home().bests.iter().filter_map(|it| Some((it.ranking.mode.name(), it.result?)));
        assert_eq!(bests.collect::<Vec<_>>(), [("ultra", 4200)]);
        let (key, totals) = tab.home().unfinished.as_ref().unwrap()[place];
        tab.tell(ScreenMessage::Home(Resume(key)));
        assert_eq!((tab.place(), tab.phase(), tab.engine().totals()), (mode, "paused", totals));
    }
}

#[test]
fn back_and_forward_retrace_the_screens_and_the_games() {
    let mut tab = Browser::default().open("");
    tab.show(Destination::Home);
    tab.choose("sprint");
    tab.run(Command::SetGoal(20));
    tab.press("Enter");
    tab.count_down();
    tab.press("Space");
    tab.show(Destination::Settings);
    assert_eq!(tab.places_after(&[-1, -1, -1, 1, 1]), "sprint home classic home sprint");
    assert_eq!((tab.query().as_str(), tab.phase()), ("mode=sprint&goal=20", "paused"));
    assert_eq!(tab.places_after(&[1, -1, -1, -1, -1]), "settings sprint home classic away");
}

#[test]
fn back_does_not_open_again_what_the_player_has_closed() {
    let mut tab = Browser::default().open("mode=dig");
    for destination in [Destination::Settings, Destination::History, Destination::Home] {
        tab.show(destination);
        tab.dismiss();
    }
    assert_eq!((tab.entry, tab.places_after(&[-1]).as_str()), (Some(1), "away"));
}

#[test]
fn screens_that_were_opened_from_home_close_back_to_it() {
    for uses_browser in [false, true] {
        let mut tab = Browser::default().start("mode=classic");
        tab.drop_to_the_end();
        tab.show(Destination::Home);
        tab.show(Destination::History);
        let entry = tab.history().chosen_list().unwrap().entries[0];
        tab.open_from_history(entry, crate::app::storage::database::GamePurpose::Watch);
        for place in ["history", "home", "classic"] {
            match (uses_browser, tab.place()) {
                (true, _) => tab.navigate(-1),
                (_, "viewer") => tab.press("Escape"),
                _ => tab.dismiss(),
            }
            assert_eq!(tab.place(), place);
        }
        assert_eq!(tab.phase(), "over");
    }
}

#[test]
fn back_passes_over_a_replay_that_is_gone() {
    let mut tab = Browser::default().open("mode=dig");
    tab.paste(&fixture("sprint.txt"));
    tab.tell(ScreenMessage::Viewer(crate::app::screens::viewer::Message::PlayOn));
    assert_eq!((tab.place(), tab.places_after(&[-1]).as_str()), ("practice", "dig"));
}
