//! Links to a game, a room or a screen, with or without the address of a site before them.

mod wrapping;

use std::borrow::Cow;

use super::Message;
use crate::blocks::NamedRules;
use crate::blocks::rules::RulesError;
use crate::engine::GameMode;
use crate::formats::pasted;
use crate::moves::WIDTH;

/// Well beyond rules with every setting and a name, escaped three times.
const LONGEST: usize = 3000;
/// From here on, a link to rules has a name that may hold anything.
const NAME: &str = "name-";
/// In a link to one, dots are empty cells and not punctuation.
const PICTURE: &str = "#picture=";

/// Where a link is being read.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    /// That of the page. Empty for a file, and on the command line.
    pub(crate) address: &'a str,
    /// Whether a fragment can begin with this name.
    pub(crate) has_page: fn(&str) -> bool,
}

/// Any part may be empty.
#[derive(Debug, PartialEq)]
pub(crate) struct Link<'a> {
    pub(crate) address: &'a str,
    pub(crate) query: &'a str,
    pub(crate) fragment: &'a str,
}

/// One that no other site would have.
pub(super) fn plainly_ours<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    first(message, |link| {
        let is_from_a_page = link.address.is_empty() || link.has_address_of_a_page();
        let names_page = (message.site.has_page)(name_of(link.fragment));
        let names_game = match (link.parameter("mode"), link.parameter("rules")) {
            (Some(mode), _) => is_from_a_page && GameMode::named(mode).is_some(),
            (_, Some(rules)) => {
                !matches!(NamedRules::parse(rules), Err(RulesError::UnknownPreset(_)))
            }
            _ => {
                is_from_a_page
                    && ["room", "seed", "queue"].iter().any(|it| link.parameter(it).is_some())
            }
        };
        // A name alone is as likely a hashtag, or a heading of someone's page.
        names_game || names_page && link.fragment.contains(['=', '-'])
    })
}

/// One that has this page's address, names a page in a folder, or has no address and is all that there is.
pub(super) fn perhaps_ours<'a>(message: &'a Message) -> Option<Cow<'a, str>> {
    let is_one_word = message
        .letter()?
        .split_whitespace()
        .filter(|it| it.contains(char::is_alphanumeric))
        .count()
        == 1;
    first(message, |link| match link.address {
        "" => is_one_word && (link.query.contains('=') || (message.site.has_page)(link.fragment)),
        address => {
            let has_folder = address.ends_with('/') || address.contains("fourfall");
            link.is_for(message.site.address)
                || has_folder && (message.site.has_page)(link.fragment)
        }
    })
}

fn first<'a>(message: &Message, is_wanted: impl Fn(&Link) -> bool) -> Option<Cow<'a, str>> {
    let text = wrapping::undone(message.letter()?, message.site);
    let words =
        text.split(is_gap).filter(|it| it.len() <= LONGEST && it.contains(['?', '#', '%', '/']));
    let mut links = words.map(|word| trimmed(&unescaped(word)).replace("&amp;", "&"));
    links.find(|link| is_wanted(&Link::of(link))).map(Cow::from)
}

impl<'a> Link<'a> {
    /// From what the reader has found.
    pub(crate) fn of(text: &'a str) -> Self {
        let (rest, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
        Self { address, query, fragment }
    }

    /// Whether it leads to the page at this address, as one without an address does.
    pub(crate) fn is_for(&self, address: &str) -> bool {
        fn folder(address: &str) -> &str {
            let address = address.split_once("://").map_or(address, |(_, rest)| rest);
            address.trim_end_matches("index.html").trim_end_matches('/')
        }
        self.address.is_empty()
            || !address.is_empty() && folder(self.address).eq_ignore_ascii_case(folder(address))
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<&'a str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    /// The game is a folder's front page, or one file.
    fn has_address_of_a_page(&self) -> bool {
        let is_host = self.address.split_once("://").is_some_and(|(_, rest)| !rest.contains('/'));
        is_host || self.address.ends_with('/') || self.address.ends_with(".html")
    }
}

fn name_of(field: &str) -> &str {
    field.split_once('=').map_or(field, |(name, _)| name)
}

fn is_gap(sign: char) -> bool {
    sign.is_whitespace()
        || "<>()\"`|".contains(sign)
        || !sign.is_ascii() && pasted::is_punctuation(sign)
}

/// Out of up to three layers of escapes, or of other links such as those of mail's scanners.
fn unescaped(word: &str) -> String {
    let mut link = word.to_owned();
    for _ in 0..3 {
        let mut values = link.split('&').filter_map(|pair| Some(pair.split_once('=')?.1));
        if let Some(inner) = values.find(|it| it.starts_with("http") && has_escaped_marks(it)) {
            link = pasted::unescape(inner);
        } else if has_escaped_marks(&link) {
            link = pasted::unescape(&link);
        }
    }
    link.retain(|sign| !sign.is_control());
    link
}

/// A name has escapes of its own, which must stay unless they have been escaped again.
fn has_escaped_marks(link: &str) -> bool {
    let (start, name) = link.split_once(NAME).unwrap_or((link, ""));
    let start = start.to_ascii_uppercase();
    let is_escaped_again = |rest: &str| rest.strip_prefix("25").is_some_and(starts_with_hex);
    ["%3F", "%3D", "%26", "%23", "%25"].iter().any(|mark| start.contains(mark))
        || name.contains('%') && name.split('%').skip(1).all(is_escaped_again)
}

fn starts_with_hex(text: &str) -> bool {
    text.as_bytes().first_chunk::<2>().is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
}

/// Without the punctuation of its sentence, or words that have no space before it or after.
fn trimmed(word: &str) -> &str {
    // A chat's marks for italics and for striking out can also be part of a link.
    let unmarked = ["~~", "__", "_", "~"].iter().find_map(|mark| {
        word.trim_matches(pasted::is_punctuation).strip_prefix(mark)?.strip_suffix(mark)
    });
    let word = unmarked.unwrap_or(word);
    let (before, _) = word.split_once(['?', '#']).unwrap_or((word, ""));
    let scheme = ["https://", "http://", "file://"].iter().find_map(|it| before.find(it));
    let is_address = before.ends_with(|it: char| it.is_ascii_alphanumeric() || it == '/');
    let start = scheme.unwrap_or(if is_address { 0 } else { before.len() });
    let (marks, mut link) = (before.len() - start, &word[start..]);
    if !link.contains(NAME) {
        link = &link
            [..link[marks..].find(|it: char| !it.is_ascii()).map_or(link.len(), |at| marks + at)];
    }
    link = link.trim_start_matches(|sign| sign != '?' && pasted::is_punctuation(sign));
    let picture = link.find(PICTURE).and_then(|at| link[at..].rfind(['=', '/']).map(|it| at + it));
    let whole = picture.and_then(|at| link.get(..=at + WIDTH));
    whole.unwrap_or(link.trim_end_matches(pasted::is_punctuation))
}
