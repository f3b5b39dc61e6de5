use super::*;

fn lose(browser: &Browser, query: &str) -> Tab {
    let mut tab = browser.start(query);
    tab.drop_to_the_end();
    tab
}

fn why_unranked(tab: &Tab) -> Option<&'static str> {
    tab.own_game().outcome().unwrap().why_unranked
}

#[test]
fn a_best_is_kept_and_only_a_better_result_replaces_it() {
    let browser = Browser::with_seed(1);
    let score = lose(&browser, "mode=ultra").game().score();
    for (stored, is_new_best) in [(score - 1, true), (score, false), (score + 1, false)] {
        let mut tab = browser.start("mode=ultra");
        // As another tab would, after this game has begun.
        browser.set_value("best.ultra", &stored.to_string());
        tab.drop_to_the_end();
        let outcome = tab.own_game().outcome().unwrap();
        assert_eq!((outcome.old_best, outcome.is_new_best), (Some(stored), is_new_best));
        assert_eq!(tab.best(), Some(stored.max(score)));
    }
}

#[test]
fn chosen_pieces_practice_and_a_lost_race_set_no_record() {
    for (query, reason) in [
        ("mode=ultra&seed=3", Some("record.chosen")),
        ("mode=ultra&queue=T", Some("record.chosen")),
        ("mode=practice", Some("record.practice")),
        ("mode=sprint", None),
    ] {
        let tab = lose(&Browser::default(), query);
        assert_eq!((why_unranked(&tab), tab.best()), (reason, None), "{query}");
    }
}

#[test]
fn a_race_is_compared_with_the_pace_of_the_best() {
    let browser = Browser::with_seed(7);
    browser.start("mode=sprint&goal=6").stack(60, 300);
    let mut tab = browser.start("mode=sprint&goal=6");
    tab.stack(60, 200);
    let (time, best) = tab.commentary().pace_gap.unwrap();
    assert_eq!((time * 3, tab.best()), (best * 2, Some(time)));
}

#[test]
fn each_speed_of_tiles_has_its_own_best_and_slowing_down_sets_none() {
    let browser = Browser::with_seed(1);
    let mut tab = browser.open("mode=tiles");
    for by in [-1, -1, 1, 1] {
        tab.run(Command::ChangeSpeed(by));
    }
    let mut tab = browser.start("");
    assert_eq!(tab.engine().tiles().unwrap().speed(), 3);
    tab.run(Command::ChangeSpeed(1));
    tab.press("KeyF");
    tab.wait(10_000);
    assert_eq!((tab.best(), browser.value("best.tiles.3")), (Some(1), Some("1".into())));
    tab.run(Command::ChangeSpeed(1));
    tab.press("Enter KeyF");
    tab.run(Command::ChangeSpeed(-1));
    tab.wait(10_000);
    assert_eq!((why_unranked(&tab), tab.best()), (Some("record.slowed"), None));
}

#[test]
fn a_damaged_best_is_set_aside_once() {
    for damaged in ["", "12x", r#"{"score":1"#, "-5", "1e999", "null", "<b>9</b>"] {
        let browser = Browser::with_values(&[("best.classic", damaged), ("best.wide", "7")]);
        let tab = browser.open("");
        assert_eq!((tab.notices(), tab.best()), (vec!["storage.unreadable".to_owned()], None));
        assert_eq!(browser.value("unreadable.best.classic").unwrap(), damaged);
        let tab = browser.open("mode=wide");
        assert_eq!((tab.notices(), tab.best()), (vec![], Some(7)));
    }
}

#[test]
fn with_local_storage_full_a_record_lasts_as_long_as_the_page() {
    let browser = Browser::default();
    browser.profile().is_local_full = true;
    let mut tab = lose(&browser, "mode=ultra");
    let score = tab.game().score();
    tab.choose("classic");
    tab.choose("ultra");
    assert_eq!((tab.notices(), tab.best()), (vec!["storage.unavailable".to_owned()], Some(score)));
}
