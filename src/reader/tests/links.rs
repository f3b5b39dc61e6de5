use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::*;

const ENDS: [&str; 7] = [
    "?rules=league_width-12_hold-off",
    "?mode=sprint&seed=12345&queue=TILJSZ",
    "?mode=dig&rules=standard_name-A%26B%20%D0%AF",
    "?room=club-7",
    "?mode=dig#lesson=12.2",
    "#daily-puzzle",
    "#picture=xxxx....xx/xxxxx.....",
];

fn link(text: &str) -> Option<String> {
    found(text).filter(|it| it.kind == Kind::Link).map(|it| it.text)
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

#[test]
fn a_link_comes_out_of_escapes_and_of_other_links() {
    for end in ENDS {
        for whole in [end.to_owned(), [HOME, end].concat(), ["http://[::1]:8/", end].concat()] {
            let mut texts = vec![
                format!("Play {whole}, now!"),
                format!("[this]({whole})."),
                format!("<a href=\"{}\">", whole.replace('&', "&amp;")),
                format!("link:{whole}来玩").replace("%AF来玩", "%AF"),
                format!("~~{whole}~~"),
                format!("so _{whole}_"),
                whole.replace('%', "%25"),
                escaped(&whole),
                escaped(&escaped(&whole)),
            ];
            if whole != end {
                texts.push(format!("https://scan.example/?url={}&data=05%7C", escaped(&whole)));
            }
            for text in texts {
                assert_eq!(link(&text).as_ref(), Some(&whole), "{text}");
            }
        }
    }
}

#[test]
fn a_link_in_brackets_or_at_the_width_of_mail_is_whole_wherever_it_was_broken() {
    for end in ENDS {
        let whole = [HOME, end].concat();
        for at in "https://e".len()..whole.len() {
            let (start, rest) = whole.split_at(at);
            let full_line = format!("{:w>72}", format!(" {start}"));
            for text in
                [format!("<{start}\n {rest}>\nthanks"), format!("{full_line}\n{rest}\nthanks")]
            {
                assert_eq!(link(&text).as_ref(), Some(&whole), "{text}");
            }
        }
    }
}

#[test]
fn rules_are_whole_at_any_width() {
    let whole = [HOME, ENDS[0]].concat();
    for at in "https://e".len()..whole.len() {
        let text = format!("{}\n{}\nthanks", &whole[..at], &whole[at..]);
        assert_eq!(link(&text).as_ref(), Some(&whole), "{text}");
    }
}

#[test]
fn the_next_line_is_no_part_of_a_whole_link() {
    for end in ENDS {
        for next in ["thanks", "See you", "2 of us are in", "I won", "#gaming", "?room=other", HOME]
        {
            let text = format!("{HOME}{end}\n{next}");
            assert_eq!(link(&text), Some([HOME, end].concat()), "{text}");
        }
    }
    let full_line = format!("Come and join us all tonight at {HOME}?room=abcdefghijkm\nsee you");
    assert_eq!(link(&full_line).unwrap(), format!("{HOME}?room=abcdefghijkm"));
}

#[test]
fn a_link_is_for_a_page_whatever_its_scheme_and_case() {
    let is_for_home = |text| Link::of(text).is_for(HOME);
    for text in ["?room=a", "http://EXAMPLE.org/game?room=a", "example.org/game/index.html?room=a"]
    {
        assert!(is_for_home(text), "{text}");
    }
    for text in [
        "https://example.org/?room=a",
        "https://example.org:8/game/?room=a",
        "https://example.org.test/game/?room=a",
    ] {
        assert!(!is_for_home(text), "{text}");
    }
    assert!(!Link::of("https://example.org/?room=a").is_for(""));
}
