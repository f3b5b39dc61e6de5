//! Mistakes that a review has found, until the player has done better on a later day.

use super::Values;
use crate::formats::sealed::{seal, unseal};
use crate::formats::situation::Situation;

pub(crate) const PREFIX: &str = "mistake.";
/// Further ones are not kept.
const MOST: usize = 60;
/// The end of a sealed value is its checksum.
const NAME_LENGTH: usize = 8;

fn key_of(sealed: &str) -> String {
    [PREFIX, &sealed[sealed.len() - NAME_LENGTH..]].concat()
}

/// `<day> <situation>`
fn parse(text: &str) -> Option<(u32, Situation)> {
    let (day, sealed) = text.split_once(' ')?;
    day.parse().ok().zip(unseal(sealed).ok())
}

/// It is due from `day`, whether or not it was here before.
pub(crate) fn keep(situation: &Situation, day: u32, values: &mut Values) {
    let (sealed, keys) = (seal(situation), values.keys(PREFIX));
    if keys.len() < MOST || keys.contains(&key_of(&sealed)) {
        values.write(&key_of(&sealed), &format!("{day} {sealed}"));
    }
}

pub(crate) fn forget(situation: &Situation, values: &mut Values) {
    values.remove(&key_of(&seal(situation)));
}

/// Those that have waited longest first.
pub(crate) fn due(today: u32, values: &mut Values) -> Vec<Situation> {
    let keys = values.keys(PREFIX);
    let mut all: Vec<_> = keys.iter().filter_map(|key| values.read(key, parse)).collect();
    all.sort_by_key(|&(day, _)| day);
    all.into_iter().filter(|&(day, _)| day <= today).map(|(_, situation)| situation).collect()
}

/// Adds those of a backup.
pub(crate) fn merge(pairs: &[(String, String)], values: &mut Values) {
    let own = pairs.iter().filter(|(key, _)| key.starts_with(PREFIX)).take(MOST);
    for (day, situation) in own.filter_map(|(_, text)| parse(text)) {
        keep(&situation, day, values);
    }
}
