//! The lessons and the openers. `course.txt` has their pictures.

/// In the order of the course. These names are in the keys of stored progress.
pub(crate) const LESSONS: [&str; 12] = [
    "move", "rotate", "hold", "flat", "quad", "tuck", "combo", "double", "triple", "chain",
    "garbage", "clear",
];
pub(crate) const OPENERS: [&str; 8] =
    ["tki", "pco", "dt", "mko", "albatross", "pelican", "hachispin", "cspin"];

/// The picture of each step of a lesson, with its pieces, or of each bag of an opener.
pub(super) fn steps_of(name: &str) -> Vec<(&'static str, &'static str)> {
    let lines = include_str!("course.txt").lines().filter_map(|line| line.split_once(' '));
    let own = lines.filter(|&(owner, _)| owner == name);
    own.map(|(_, step)| step.split_once(' ').unwrap_or((step, ""))).collect()
}

pub(crate) fn step_count(name: &str) -> usize {
    steps_of(name).len()
}

/// What stands for it in a list: a lesson's last step, or an opener's first bag.
pub(crate) fn diagram_of(name: &str) -> &'static str {
    let steps = steps_of(name);
    let step = if OPENERS.contains(&name) { steps.first() } else { steps.last() };
    step.map_or("", |&(picture, _)| picture)
}
