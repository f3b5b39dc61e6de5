//! Timed inputs as plain numbers, which pass between the page and its bot. They are never stored.

use super::records;
use crate::engine::{GameMode, Input};
use crate::time::Micros;

pub(crate) fn write(feed: &mut String, time: Micros, input: &Input) {
    let (tag, numbers) = records::to_record(input);
    for number in [time, tag.into()].into_iter().chain(numbers) {
        *feed += &format!("{number} ");
    }
}

/// Stops at the first input that cannot be read.
pub(crate) fn read(mode: GameMode, feed: &str) -> impl Iterator<Item = (Micros, Input)> {
    let mut numbers = feed.split(' ').map_while(|number| number.parse::<u64>().ok());
    std::iter::from_fn(move || {
        let (time, tag) = (numbers.next()?, numbers.next()?);
        let mut number = |max| numbers.next().filter(|&number| number <= max);
        Some((time, records::from_record(mode, tag.try_into().ok()?, &mut number)?))
    })
}
