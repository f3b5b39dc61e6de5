use super::*;
use crate::app::preferences::{Binding, Device, OPTIONAL_FIGURES, Presence, Setting, Settings};
use crate::app::screens::settings::Message::{EditBegan, Typed, WaitForKey};
use crate::app::screens::settings::rebinding::Rebinding;
use crate::blocks::Action;

const LEFT: Binding = Binding::Piece(Action::Left);

fn setting(tab: &Tab, name: &str) -> String {
    tab.app.cx.settings.text(Setting::named(name).unwrap())
}

fn bind(tab: &mut Tab, binding: Binding, code: &str) -> Rebinding {
    tab.tell::<SettingsForm>(WaitForKey(binding));
    let key = KeyPress { code: code.into(), focus: Focus::WaitingBinding, ..KeyPress::default() };
    tab.send(Event::KeyDown(key));
    tab.top::<SettingsForm>().rebinding.clone()
}

#[test]
fn every_default_is_stored_as_text_that_reads_back() {
    let browser = Browser::default();
    for row in Setting::all() {
        browser.set_value(&format!("setting.{}", row.name), &Settings::default().text(row));
    }
    let tab = browser.open("");
    assert_eq!((tab.app.cx.settings, tab.notices()), (Settings::default(), vec![]));
}

#[test]
fn a_refused_value_leaves_the_one_from_before_the_edit() {
    let browser = Browser::with_values(&[("setting.das", "83.3")]);
    let mut tab = browser.open("");
    tab.show("settings");
    tab.tell::<SettingsForm>(EditBegan);
    for (typed, kept) in [("1", "1"), ("15", "15"), ("150", "150"), ("1500", "83.3")] {
        tab.tell::<SettingsForm>(Typed(Setting::named("das").unwrap(), typed.into()));
        assert_eq!([setting(&tab, "das"), browser.value("setting.das").unwrap()], [kept; 2]);
    }
}

#[test]
fn damaged_settings_are_set_aside_one_by_one() {
    let rows = [
        ("das", "fast", "167"),
        ("arr", "5", "5"),
        ("sdf", "1000", "20"),
        ("ghost", "tru", "true"),
        ("theme", "<b>", "system"),
        ("volume", "", "70"),
        ("colour-t", "#f00;x:y", "#b969ff"),
        ("colour-z", "#00FF7f", "#00ff7f"),
        ("countdown", "7", "1500"),
    ];
    let browser = Browser::with_values(&[("keys.left", "[ArrowLe")]);
    for (name, stored, _) in rows {
        browser.set_value(&format!("setting.{name}"), stored);
    }
    let tab = browser.open("");
    assert_eq!(rows.map(|(name, ..)| setting(&tab, name)), rows.map(|(.., kept)| kept));
    assert_eq!(tab.app.cx.bindings.keys(LEFT, Device::Keyboard), ["ArrowLeft"]);
    assert_eq!(tab.notices(), ["storage.unreadable"]);
}

#[test]
fn the_first_releases_tutorial_theme_becomes_the_bare_skin() {
    let mut tab = Browser::with_values(&[("setting.theme", "tutorial")]).open("");
    assert_eq!([setting(&tab, "theme"), setting(&tab, "skin")], ["system", "bare"]);
    tab.show("settings");
    tab.tell::<SettingsForm>(Typed(Setting::THEME, "dark".into()));
    let tab = tab.reload();
    assert_eq!([setting(&tab, "theme"), setting(&tab, "skin")], ["dark", "bare"]);
    assert_eq!(tab.notices(), [""; 0]);
}

#[test]
fn handling_that_is_typed_in_frames_is_stored_in_milliseconds() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    tab.show("settings");
    for (name, typed) in [("arr", "2f"), ("time-unit", "frames"), ("das", "7"), ("sdf", "6")] {
        tab.tell::<SettingsForm>(Typed(Setting::named(name).unwrap(), typed.into()));
    }
    let stored =
        ["arr", "das", "sdf"].map(|name| browser.value(&format!("setting.{name}")).unwrap());
    assert_eq!(stored, ["33.3", "116.7", "6"]);
}

#[test]
fn each_optional_figure_has_the_setting_of_its_name() {
    for (index, id) in OPTIONAL_FIGURES.into_iter().enumerate() {
        let tab = Browser::with_values(&[(&format!("setting.show-{id}"), "never")]).open("");
        let hidden = tab.app.cx.settings.figures.iter().position(|&it| it == Presence::Never);
        assert_eq!(hidden, Some(index), "{id}");
    }
}

#[test]
fn mute_silences_the_game_and_is_remembered() {
    let browser = Browser::default();
    browser.open("").send(Message::ToggleMute);
    let mut tab = browser.start("");
    tab.press("Space");
    assert_eq!((tab.notes.len(), tab.music.len()), (0, 0));
    tab.send(Message::ToggleMute);
    tab.press("Space");
    assert_ne!(tab.notes, []);
}

#[test]
fn a_reserved_key_and_a_ninth_are_refused_and_the_others_play() {
    let mut tab = Browser::default().open("mode=sprint&queue=O");
    tab.show("settings");
    let refusal =
        |code: &str, reason| Rebinding::Refused { binding: LEFT, code: code.into(), reason };
    assert_eq!(bind(&mut tab, LEFT, "F5"), refusal("F5", "bindings.reserved"));
    for digit in 1..=7 {
        assert_eq!(bind(&mut tab, LEFT, &format!("Digit{digit}")), Rebinding::Idle);
    }
    assert_eq!(bind(&mut tab, LEFT, "Digit8"), refusal("Digit8", "bindings.full"));
    let mut tab = tab.reload();
    tab.dismiss();
    tab.press("Enter");
    tab.count_down();
    tab.press("ArrowLeft Digit1 Digit7 Digit8");
    assert_eq!(tab.position().0, 1);
}
