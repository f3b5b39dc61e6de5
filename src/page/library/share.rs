//! The dialog that hands a game out: as a link, text, file or fumen.

use std::cell::RefCell;

use js_sys::futures::spawn_local;

use crate::engine::{Engine, GameMode};
use crate::formats::fumen::{self, FumenError};
use crate::formats::replay::{Playback, Replay};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::files;
use crate::page::ui::dialog;
use crate::page::ui::problems::Problem;
use crate::page::ui::strings::text;

/// Chats and mail programs cut longer links, and longer text is no good for pasting.
const LONGEST_LINK: usize = 8000;
const LONGEST_TEXT: usize = 200_000;

pub(crate) struct Subject {
    pub(crate) pick: GameMode,
    pub(crate) replay: Replay,
    /// The game at the moment on show.
    pub(crate) position: Engine,
}

thread_local! {
    static SUBJECT: RefCell<Option<Subject>> = const { RefCell::new(None) };
}

/// The page's address, if it would mean anything on another machine.
fn public_address() -> Option<String> {
    let location = dom::window().location();
    let host = location.hostname().ok()?;
    let is_loopback = ["localhost", "[::1]", "0.0.0.0"].contains(&host.as_str())
        || host.starts_with("127.")
        || host.ends_with(".localhost");
    let origin =
        location.origin().ok().filter(|origin| origin.starts_with("http") && !is_loopback)?;
    Some(origin + &location.pathname().ok()?)
}

pub(crate) fn open(subject: Subject) {
    let length = subject.replay.to_text().map_or(usize::MAX, |text| text.len());
    let address = public_address();
    let has_link = address
        .as_ref()
        .is_some_and(|address| length <= LONGEST_LINK.saturating_sub(address.len()));
    dom::by_id("share-link").set_hidden(!has_link);
    dom::by_id("share-text").set_hidden(has_link || length > LONGEST_TEXT);
    dom::by_id("share-fumen").set_hidden(!subject.pick.is_ten_wide());
    dom::by_id("share-advice").set_text(&text(match address {
        _ if has_link => "share.byLink",
        _ if length > LONGEST_TEXT => "share.byFile",
        Some(_) => "share.tooLong",
        None => "share.local",
    }));
    show("", "");
    SUBJECT.set(Some(subject));
    dialog::open("share");
}

fn show(status: &str, output: &str) {
    dom::by_id("share-status").set_text(status);
    dom::by_id("share-output").set_text(output);
    dom::by_id("share-output").set_hidden(output.is_empty());
}

fn produce(form: &str, subject: &Subject) -> Result<String, Problem> {
    Ok(match form {
        "link" => {
            format!("{}#replay={}", public_address().unwrap_or_default(), subject.replay.to_text()?)
        }
        "position" => {
            fumen::write_position(subject.position.blocks().ok_or(FumenError::NotTenWide)?)?
        }
        "game" => fumen::write_game(Playback::new(&subject.replay)?.1)?,
        _ => subject.replay.to_text()?,
    })
}

pub(crate) fn hand_out(form: &str) {
    let Some((pick, produced)) = SUBJECT.with_borrow(|subject| {
        subject.as_ref().map(|subject| (subject.pick, produce(form, subject)))
    }) else {
        return;
    };
    match produced {
        Err(problem) => show(&text(problem.0), ""),
        Ok(output) if form == "file" => files::save(pick.name(), &output),
        Ok(output) => spawn_local(async move {
            show(
                &text(if files::copy(&output).await { "share.copied" } else { "share.copyByHand" }),
                &output,
            )
        }),
    }
}
