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

/// Adds those of a backup. Where a name is taken by other rules, the newcomer gets a number.
pub(crate) fn merge(pairs: &[(String, String)], values: &mut Values) {
    let texts = pairs.iter().filter(|(key, _)| key.starts_with(PREFIX));
    let all = texts.filter_map(|(_, text)| NamedRules::parse(text).ok());
    for named in all.filter(|named| !named.name.is_empty()).take(MOST) {
        let numbered = (2..).map(|number| format!("{number}. {}", named.name));
        let mut names = [named.name.clone()].into_iter().chain(numbered);
        let mut is_free = |it: &NamedRules| {
            values.read_text(&key(&it.name)).is_none_or(|text| text == it.to_text())
        };
        if let Some(free) =
            names.find_map(|name| Some(NamedRules::new(named.rules, &name)).filter(&mut is_free))
        {
            keep(&free, values);
        }
    }
}
