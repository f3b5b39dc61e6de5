//! The home screen.

use super::*;
use crate::app::screens::home::Home;

impl Tab {
    fn home(&self) -> &Home {
        self.top::<Home>()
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
        tab.show("home");
        let bests =
            tab.home().bests.iter().filter_map(|it| Some((it.ranking.mode.name(), it.result?)));
        assert_eq!(bests.collect::<Vec<_>>(), [("ultra", 4200)]);
        let (key, totals) = tab.home().unfinished.as_ref().unwrap()[place];
        tab.show(&format!("resume={}", key.to_text()));
        assert_eq!((tab.place(), tab.phase(), tab.engine().totals()), (mode, "paused", totals));
    }
}
