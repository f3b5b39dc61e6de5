//! The rules that the player has named and kept.

use super::Values;
use crate::blocks::{NamedRules, Rules};

pub(crate) const PREFIX: &str = "kept.";
/// A backup may hold any number. Further ones are skipped.
const MOST: usize = 200;

/// A backup's keys have no spaces.
fn key(name: &str) -> String {
    [PREFIX, &name.replace('%', "%25").replace(' ', "%20")].concat()
}

/// By name. One that cannot be read may be from a newer version, and is left where it is.
pub(crate) fn all(values: &mut Values) -> Vec<NamedRules> {
    let keys = values.keys(PREFIX).into_iter();
    let mut all: Vec<_> =
        keys.filter_map(|key| NamedRules::parse(&values.read_text(&key)?).ok()).collect();
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

pub(crate) fn name_of(rules: Option<Rules>, kept: &[NamedRules]) -> &str {
    kept.iter().find(|it| Some(it.rules) == rules).map_or("", |it| &it.name)
}

/// Replaces any of the same name.
pub(crate) fn keep(named: &NamedRules, values: &mut Values) {
    values.write(&key(&named.name), &named.to_text());
}

pub(crate) fn delete(name: &str, values: &mut Values) {
    values.remove(&key(name));
}

/// Adds those of a backup.
pub(crate) fn merge(pairs: &[(String, String)], values: &mut Values) {
    let texts = pairs.iter().filter(|(key, _)| key.starts_with(PREFIX));
    let all = texts.filter_map(|(_, text)| NamedRules::parse(text).ok());
    for named in all.filter(|named| !named.name.is_empty()).take(MOST) {
        keep_beside_others(&named, values);
    }
}

/// Where their name is taken by other rules, they get a number. Gives them as they are kept.
pub(crate) fn keep_beside_others(named: &NamedRules, values: &mut Values) -> NamedRules {
    let mut free = named.clone();
    for number in 2.. {
        if values.read_text(&key(&free.name)).is_none_or(|text| text == free.to_text()) {
            break;
        }
        free = NamedRules::new(named.rules, &format!("{number}. {}", named.name));
    }
    keep(&free, values);
    free
}
