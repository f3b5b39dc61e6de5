//! The other player's name in a match from another game's file. It is kept beside the replay and
//! not in it, so that sharing the game gives no name away. The player's own name there is kept too.

use super::Values;
use crate::formats::history::GameId;
use crate::text::as_players_name;

pub(crate) const PREFIX: &str = "rival.";
const LONGEST: usize = 40;

fn key_of(id: GameId) -> String {
    [PREFIX, &id.to_text()].concat()
}

/// Within the prefix, so that backups have it.
fn own_key() -> String {
    [PREFIX, "me"].concat()
}

pub(crate) fn name(id: GameId, values: &mut Values) -> Option<String> {
    values.read_text(&key_of(id))
}

pub(crate) fn keep(id: GameId, name: &str, values: &mut Values) {
    let name = as_players_name(name, LONGEST);
    if !name.is_empty() {
        values.write(&key_of(id), &name);
    }
}

pub(crate) fn forget(id: GameId, values: &mut Values) {
    values.remove(&key_of(id));
}

pub(crate) fn own_name(values: &mut Values) -> Option<String> {
    values.read_text(&own_key())
}

pub(crate) fn set_own_name(name: Option<&str>, values: &mut Values) {
    match name {
        Some(name) => _ = values.write(&own_key(), &as_players_name(name, LONGEST)),
        None => values.remove(&own_key()),
    }
}

/// As its game is deleted, or brought back.
pub(crate) fn hand_over(id: GameId, from: &mut Values, to: &mut Values) {
    if let Some(name) = name(id, from) {
        keep(id, &name, to);
        forget(id, from);
    }
}

/// Adds those of a backup.
pub(crate) fn merge(pairs: &[(String, String)], values: &mut Values) {
    for (key, name) in pairs {
        if let Some(id) = key.strip_prefix(PREFIX).and_then(GameId::from_text) {
            keep(id, name, values);
        } else if *key == own_key() && own_name(values).is_none() {
            set_own_name(Some(name), values);
        }
    }
}
