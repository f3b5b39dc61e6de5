//! The library of openers. `openers.txt` has their pictures.

/// These names are in the keys of stored progress.
pub(crate) const OPENERS: [&str; 8] =
    ["tki", "pco", "dt", "mko", "albatross", "pelican", "hachispin", "cspin"];

/// The picture of each of its bags.
pub(crate) fn bags_of(name: &str) -> Vec<&'static str> {
    let lines = include_str!("openers.txt").lines().filter_map(|line| line.split_once(' '));
    lines.filter(|&(owner, _)| owner == name).map(|(_, picture)| picture).collect()
}

pub(crate) fn mirrored(picture: &str) -> String {
    let twin = |sign| "JLSZ".find(sign).map_or(sign, |index| b"LJZS"[index].into());
    let rows = picture.split('/').map(|row| row.chars().rev().map(twin).collect::<String>());
    rows.collect::<Vec<_>>().join("/")
}
