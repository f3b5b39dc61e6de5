//! The other player's name in a match from another game's file. It is kept beside the replay and
//! not in it, so that sharing the game gives no name away. The player's own names there are kept too.

use super::Values;
use crate::formats::history::GameId;
use crate::text::as_players_name;

pub(crate) const PREFIX: &str = "rival.";
const LONGEST: usize = 40;
const MOST_OWN_NAMES: usize = 8;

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

/// The latest first.
pub(crate) fn own_names(values: &mut Values) -> Vec<String> {
    names_in(&values.read_text(&own_key()).unwrap_or_default()).collect()
}

fn names_in(text: &str) -> impl Iterator<Item = String> {
    text.lines().take(MOST_OWN_NAMES).map(|name| as_players_name(name, LONGEST))
}

/// Nobody plays against themselves, so `others` of the same games are then not the player's.
pub(crate) fn claim(name: Option<&str>, others: &[&str], values: &mut Values) {
    let mut names = own_names(values);
    names.retain(|it| Some(it.as_str()) != name && !others.contains(&it.as_str()));
    names.splice(..0, name.map(|it| as_players_name(it, LONGEST)));
    names.truncate(MOST_OWN_NAMES);
    if names.is_empty() {
        values.remove(&own_key());
    } else {
        values.write(&own_key(), &names.join("\n"));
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
        } else if *key == own_key() && own_names(values).is_empty() {
            values.write(key, &Vec::from_iter(names_in(name)).join("\n"));
        }
    }
}
