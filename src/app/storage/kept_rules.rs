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

pub(crate) fn named(name: &str, values: &mut Values) -> Option<NamedRules> {
    NamedRules::parse(&values.read_text(&key(name))?).ok()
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

/// A release let a name have signs that show nothing. Such rules move to the key of the name that
/// they have now, where they can be replaced and deleted.
pub(crate) fn migrate(values: &mut Values) {
    for old_key in values.keys(PREFIX) {
        let named = values.read_text(&old_key).and_then(|text| NamedRules::parse(&text).ok());
        let Some(named) = named.filter(|it| key(&it.name) != old_key) else { continue };
        let mut others = all(values);
        others.retain(|it| *it != named);
        let named = beside(&visibly_named(named), &others);
        if values.write(&key(&named.name), &named.to_text()) {
            values.remove(&old_key);
        }
    }
}

fn visibly_named(named: NamedRules) -> NamedRules {
    if named.name.is_empty() { NamedRules::new(named.rules, "?") } else { named }
}

/// Adds those of a backup. Gives each as it was there, and as it is kept here.
pub(crate) fn merge(pairs: &[(String, String)], values: &mut Values) -> Vec<[NamedRules; 2]> {
    let texts = pairs.iter().filter(|(key, _)| key.starts_with(PREFIX));
    let theirs = texts.filter_map(|(_, text)| NamedRules::parse(text).ok());
    let (mut kept, mut merged) = (all(values), Vec::new());
    for named in theirs.take(MOST) {
        let here = beside(&visibly_named(named.clone()), &kept);
        keep(&here, values);
        kept.push(here.clone());
        merged.push([named, here]);
    }
    merged
}

/// Where their name is taken by other rules, they get a number. Rules that have been numbered
/// differently in two browsers are still the same ones.
pub(crate) fn beside(named: &NamedRules, kept: &[NamedRules]) -> NamedRules {
    let name = without_number(&named.name);
    let numbered = (2..).map(|number| NamedRules::new(named.rules, &format!("{number}. {name}")));
    let mut choices = std::iter::once(named.clone()).chain(numbered);
    let free = choices.find(|it| kept.iter().all(|other| other.name != it.name || other == it));
    let is_same = |it: &&NamedRules| it.rules == named.rules && without_number(&it.name) == name;
    let same = kept.iter().find(|&it| it == named).or_else(|| kept.iter().find(is_same));
    same.cloned().or(free).unwrap_or_else(|| named.clone())
}

fn without_number(name: &str) -> &str {
    match name.split_once(". ") {
        Some((number, rest)) if number.bytes().all(|it| it.is_ascii_digit()) => rest,
        _ => name,
    }
}
