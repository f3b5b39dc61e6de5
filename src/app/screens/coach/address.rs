//! The places of exercises. Numbers in them count from 1.

use super::course;
use crate::app::context::Context;
use crate::app::place::Place;
use crate::app::problem::Problem;
use crate::app::storage::progress;
use crate::formats::exercise::Exercise;
use crate::formats::sealed::{seal, unseal};
use crate::learn::dealing::{Dealt, Source};
use crate::learn::{OPENERS, THEMES};
use crate::moves::WIDTH;

const UNKNOWN: Problem = Problem("problem.exercise.unknown");
/// As many as a fumen has.
const MOST_ROWS: usize = 23;
/// A `#` would be one too many in an address.
const GREY: [&str; 2] = ["#", "x"];

pub(super) fn place_of(dealt: &Dealt) -> Place {
    match &dealt.source {
        Source::Lesson { lesson, step } => {
            Place::new("lesson", format!("{}.{}", lesson + 1, step + 1))
        }
        &Source::Opener { opener, bag, is_mirrored } => {
            let (name, side) =
                (OPENERS[usize::from(opener)], if is_mirrored { ".mirror" } else { "" });
            Place::new("opener", format!("{name}.{}{side}", bag + 1))
        }
        Source::Puzzle { theme, .. } => {
            let number = dealt.puzzle.map_or(0, |puzzle| puzzle.number) + 1;
            Place::new("puzzle", format!("{theme}.{number}").trim_start_matches('.'))
        }
        Source::Daily(_) => "daily-puzzle".into(),
        Source::ClearDrill => "drill".into(),
        Source::Picture(picture) => Place::new("picture", picture.replace(GREY[0], GREY[1])),
        Source::Given(exercise) => exercise.to_fragment().as_str().into(),
        Source::Mistake { situation, is_due } => {
            Place::new(if *is_due { "mistake" } else { "retry" }, seal(situation))
        }
    }
}

pub(super) fn source_at(place: &Place, cx: &mut Context) -> Result<Source, Problem> {
    let (subject, parts) = (place.subject(), Vec::from_iter(place.subject().split('.')));
    Ok(match (place.page(), &parts[..]) {
        ("lesson", [""]) => {
            let lesson = progress::next_lesson(&mut cx.values).unwrap_or(0) as u8;
            Source::Lesson { lesson, step: 0 }
        }
        ("lesson", [lesson]) => Source::Lesson { lesson: index(lesson)?, step: 0 },
        ("lesson", [lesson, step]) => Source::Lesson { lesson: index(lesson)?, step: index(step)? },
        ("opener", [name, bag, side @ ..]) => {
            let opener = OPENERS.iter().position(|it| it == name).ok_or(UNKNOWN)? as u8;
            Source::Opener { opener, bag: index(bag)?, is_mirrored: side == ["mirror"] }
        }
        ("puzzle", &[theme]) if theme.is_empty() || THEMES.contains(&theme) => {
            course::next_puzzle(theme.to_owned(), cx)
        }
        ("puzzle", [number]) => {
            Source::Puzzle { theme: String::new(), number: Some(index(number)?) }
        }
        ("puzzle", &[theme, number]) if THEMES.contains(&theme) => {
            Source::Puzzle { theme: theme.to_owned(), number: Some(index(number)?) }
        }
        ("daily-puzzle", _) => Source::Daily(progress::day_of(cx.now.date)),
        ("drill", _) => Source::ClearDrill,
        ("picture", _) if is_picture(subject) => Source::Picture(subject.replace(GREY[1], GREY[0])),
        ("exercise", _) => Source::Given(Box::new(Exercise::from_link(place.as_text())?)),
        (page @ ("retry" | "mistake"), _) => {
            Source::Mistake { situation: unseal(subject)?, is_due: page == "mistake" }
        }
        _ => return Err(UNKNOWN),
    })
}

fn index<T: TryFrom<u32>>(number: &str) -> Result<T, Problem> {
    let index = number.parse::<u32>().ok().and_then(|number| number.checked_sub(1));
    index.and_then(|index| index.try_into().ok()).ok_or(UNKNOWN)
}

fn is_picture(text: &str) -> bool {
    let is_row =
        |row: &str| row.len() == WIDTH && row.chars().all(|sign| "IJLOSTZx.".contains(sign));
    text.split('/').count() <= MOST_ROWS && text.split('/').all(is_row)
}
