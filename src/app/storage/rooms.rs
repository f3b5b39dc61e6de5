//! What a browser remembers of the rooms that it has been in, and of their matches.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Values, waiting};
use crate::formats::history::{Entry, GameId};
use crate::formats::sealed::{seal, unseal};
use crate::rooms::identity::{Identity, Secret};
use crate::rooms::messages::{VERSION, Visitor};
use crate::worker::messages::RoomBot;

const PREFIX: &str = "room.";
const DRAFT: &str = "draft.";
const DELETED: &str = "deleted-matches";
const MOST_ROOMS: usize = 30;
const MOST_DELETED: usize = 50;

fn key(code: &str, part: &str) -> String {
    format!("{PREFIX}{code}.{part}")
}

/// When the room was last opened here, and the browser's secret for it.
fn last_visit(key: &str, values: &mut Values) -> Option<(u64, Secret)> {
    let text = values.read_text(key)?;
    let (date, secret) = text.split_once(' ')?;
    Some((date.parse().ok()?, secret.parse().ok()?))
}

/// The browser's secret for the room, which is `fresh` unless it has one. The rooms that were
/// visited longest ago are forgotten.
pub(crate) fn visit(code: &str, fresh: Secret, date: u64, values: &mut Values) -> Secret {
    let own = key(code, "secret");
    let secret = last_visit(&own, values).map_or(fresh, |(_, secret)| secret);
    values.write(&own, &format!("{date} {secret}"));
    let mut all = values.keys(PREFIX);
    all.retain(|key| key.ends_with(".secret") && *key != own);
    all.sort_by_cached_key(|key| last_visit(key, values));
    for oldest in all.iter().rev().skip(MOST_ROOMS - 1) {
        values.remove_all(oldest.trim_end_matches("secret"));
    }
    secret
}

/// With nothing but what the browser remembers of the room.
pub(crate) fn recall(code: &str, values: &mut Values) -> Visitor {
    let owner =
        values.read_text(&key(code, "owner")).and_then(|text| unseal::<Identity>(&text).ok());
    Visitor { known_owner: owner, kept: read(&key(code, "kept"), values), ..Visitor::default() }
}

pub(crate) fn remember(code: &str, visitor: &Visitor, values: &mut Values) {
    write(&key(code, "owner"), visitor.known_owner.as_ref().map(seal), values);
    write(&key(code, "kept"), visitor.kept.as_ref().map(versioned), values);
}

pub(crate) fn bots(code: &str, values: &mut Values) -> Vec<RoomBot> {
    read(&key(code, "bots"), values).unwrap_or_default()
}

pub(crate) fn keep_bots(code: &str, bots: &[RoomBot], values: &mut Values) {
    write(&key(code, "bots"), (!bots.is_empty()).then(|| versioned(&bots)), values);
}

/// A match under way, in case the page crashes. Other tabs are not told of it, as they are of a
/// game on its way to the history.
pub(crate) fn keep_draft(entry: Entry, replay: &str, values: &mut Values) {
    values.write(&draft_key(entry.id), &format!("{}\n{replay}", entry.to_text()));
}

pub(crate) fn drop_draft(id: GameId, values: &mut Values) {
    values.remove(&draft_key(id));
}

/// Sends them on their way to the history. If a tab plays on, its longer copy takes their place.
pub(crate) fn adopt_drafts(values: &mut Values) {
    for key in values.keys(DRAFT) {
        let text = values.read_text(&key).unwrap_or_default();
        values.remove(&key);
        let (entry, replay) = text.split_once('\n').unwrap_or_default();
        if let Some(entry) = Entry::from_text(entry) {
            waiting::add(entry, replay, values);
        }
    }
}

/// A room may hand a match out again, and must not bring back one that has been deleted.
pub(crate) fn mark_as_deleted(id: GameId, is_deleted: bool, values: &mut Values) {
    let (list, own) = (values.read_text(DELETED).unwrap_or_default(), id.to_text());
    let others = list.lines().filter(|it| *it != own);
    let latest = is_deleted.then_some(&*own).into_iter().chain(others).take(MOST_DELETED);
    values.write(DELETED, &Vec::from_iter(latest).join("\n"));
    drop_draft(id, values);
}

pub(crate) fn is_deleted(id: GameId, values: &mut Values) -> bool {
    values.read_text(DELETED).is_some_and(|list| list.lines().any(|it| it == id.to_text()))
}

fn draft_key(id: GameId) -> String {
    [DRAFT, &id.to_text()].concat()
}

fn versioned(value: &impl Serialize) -> String {
    seal(&(VERSION, value))
}

/// `None` if it is for another version of rooms.
fn read<T: DeserializeOwned>(key: &str, values: &mut Values) -> Option<T> {
    let (version, value) = unseal::<(u32, T)>(&values.read_text(key)?).ok()?;
    (version == VERSION).then_some(value)
}

fn write(key: &str, text: Option<String>, values: &mut Values) {
    match text {
        _ if values.read_text(key) == text => {}
        Some(text) => _ = values.write(key, &text),
        None => values.remove(key),
    }
}
