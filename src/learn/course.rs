//! The lessons. `course.txt` has their pictures.

/// In the order of the course. These names are in the keys of stored progress.
pub(crate) const LESSONS: [&str; 13] = [
    "move", "rotate", "hold", "flat", "quad", "tuck", "combo", "double", "triple", "chain",
    "garbage", "clear", "allspin",
];

/// The picture of each step of a lesson, with its pieces.
pub(super) fn steps_of(name: &str) -> Vec<(&'static str, &'static str)> {
    let lines = include_str!("course.txt").lines().filter_map(|line| line.split_once(' '));
    let own = lines.filter(|&(owner, _)| owner == name);
    own.filter_map(|(_, step)| step.split_once(' ')).collect()
}

pub(crate) fn step_count(name: &str) -> usize {
    steps_of(name).len()
}

/// What stands for it in a list.
pub(crate) fn diagram_of(name: &str) -> &'static str {
    steps_of(name).last().map_or("", |&(picture, _)| picture)
}
