//! Links whose parameters cannot be used.

use super::*;

#[test]
fn a_bad_value_is_quoted_and_the_default_game_is_dealt_as_without_it() {
    let usual = Browser::with_seed(1).start("").picture();
    let (long, shortened) = (format!("mode={}", "é".repeat(2000)), "é".repeat(32) + "…");
    for (query, parameter, quoted) in [
        ("mode=chess", "mode", "chess"),
        (&long, "mode", &shortened),
        ("seed=-1", "seed", "-1"),
        ("seed=4294967296", "seed", "4294967296"),
        ("seed=1.5", "seed", "1.5"),
        ("queue=TQ", "queue", "TQ"),
        ("queue=T9", "queue", "T9"),
        ("goal=40", "goal", "40"),
        ("mode=sprint&goal=endless", "goal", "endless"),
        ("mode=marathon&level=21", "level", "21"),
        ("mode=tiles&level=0", "level", "0"),
    ] {
        let tab = Browser::with_seed(1).start(query);
        let [(_, Notice::BadLink { parameter: named, value })] = tab.app.cx.notices.open() else {
            panic!("{query}")
        };
        assert_eq!((*named, value.as_str()), (parameter, quoted));
        assert_eq!((tab.mode(), &tab.picture()), ("classic", &usual), "{query}");
    }
}

#[test]
fn the_notice_of_a_bad_link_goes_with_the_game_that_it_speaks_of() {
    let mut tab = Browser::default().open("mode=nonsense");
    assert_eq!(tab.notices().len(), 1);
    tab.choose("sprint");
    assert!(tab.notices().is_empty());
}
