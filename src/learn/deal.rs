//! Makes the exercise that the page has ordered.

use super::course::{LESSONS, OPENERS, steps_of};
use super::dealing::{Dealt, Order, Solution, Source};
use super::puzzles;
use super::search::{Search, solve};
use super::standard::standard;
use crate::blocks::{Kind, Options};
use crate::engine::{GameMode, GameSpec};
use crate::formats::exercise::{Exercise, Goal};
use crate::formats::situation::Situation;
use crate::moves::WIDTH;
use crate::random::{Random, Stream};
use crate::review;

const BAG: usize = Kind::ALL.len();
/// Nearly every first bag and a half has a perfect clear, and most pictures can be built in many orders.
const TRIES: usize = 40;
const DRILL_PIECES: u8 = 10;

/// The same for everyone on that day.
pub(crate) fn daily_sprint(day: u32) -> Option<GameSpec> {
    let seed = Random::new(day, Stream::Exercises).below(u32::MAX as usize) as u32;
    Some(GameSpec {
        mode: GameMode::named("sprint")?,
        options: Options { seed, ..Options::default() },
    })
}

/// `None` if there is no such thing, or a picture cannot be built.
pub(crate) fn deal(order: &Order) -> Option<Dealt> {
    let (random, source) = (&mut Random::new(order.seed, Stream::Exercises), order.source.clone());
    let dealt = |exercise: Exercise| {
        let solution = solve(&exercise, &[]);
        Dealt { source: source.clone(), exercise, solution, has_sequel: false, puzzle: None }
    };
    let with_rating = |(exercise, rated)| Dealt { puzzle: Some(rated), ..dealt(exercise) };
    let is_solved = |dealt: &Dealt| matches!(dealt.solution, Solution::Line(_));
    let found = match order.source {
        Source::Lesson { lesson, step } => {
            let steps = steps_of(LESSONS.get(usize::from(lesson))?);
            let (picture, pieces) = steps.get(usize::from(step))?;
            let pieces = pieces.chars().filter_map(Kind::from_letter).collect();
            Dealt {
                has_sequel: usize::from(step) + 1 < steps.len(),
                ..dealt(of_picture(picture, None, pieces)?)
            }
        }
        Source::Opener { opener, bag, is_mirrored } => {
            let pictures = steps_of(OPENERS.get(usize::from(opener))?);
            let pieces = [shuffled(&Kind::ALL, random), shuffled(&Kind::ALL, random)].concat();
            let facing = |is_mirrored| {
                let exercise = of_opener(pictures.get(..=bag.into())?, is_mirrored, &pieces)?;
                let (source, has_sequel) = (
                    Source::Opener { opener, bag, is_mirrored },
                    usize::from(bag) + 1 < pictures.len(),
                );
                Some(Dealt { source, has_sequel, ..dealt(exercise) })
            };
            let asked = facing(is_mirrored)?;
            let other = (bag == 0 && !is_solved(&asked)).then(|| facing(!is_mirrored)).flatten();
            other.filter(is_solved).unwrap_or(asked)
        }
        Source::Puzzle { number: Some(number), .. } => {
            with_rating(puzzles::all().find(|(_, it)| it.number == number)?)
        }
        Source::Puzzle { ref theme, .. } => with_rating(puzzles::next(theme, order, random)?),
        Source::Daily(day) => with_rating(puzzles::daily(day)?),
        Source::ClearDrill => {
            let mut drill = || {
                let bags = [shuffled(&Kind::ALL, random), shuffled(&Kind::ALL, random)].concat();
                standard("", None, bags, Goal::AllClear, DRILL_PIECES)
            };
            (0..TRIES).filter_map(|_| drill()).map(dealt).find(is_solved)?
        }
        Source::Picture(ref picture) => {
            let picture = with_whole_pieces(picture);
            let (order, spare) = (order_for(&picture)?, Kind::ALL[random.below(BAG)]);
            let orders = (0..TRIES).map(|_| shuffled(&order, random)).chain([order.clone()]);
            orders
                .filter_map(|it| of_picture(&picture, None, [it, vec![spare]].concat()))
                .map(dealt)
                .find(is_solved)?
        }
        Source::Given(ref exercise) => dealt((**exercise).clone()),
        Source::Mistake { ref situation, .. } => {
            let &(best, _) = review::best_moves(situation).first()?;
            Dealt { solution: Solution::Line(vec![best]), ..dealt(of_situation(situation)) }
        }
    };
    found.exercise.is_sound().then_some(found)
}

/// Its limit lets all the previews show. The checker stops it after one move.
fn of_situation(situation: &Situation) -> Exercise {
    let position = situation.position.clone();
    let limit = position.pieces().len().saturating_sub(1) as u8;
    let (title, words) = Default::default();
    Exercise { title, words, position, goal: Goal::Improve, limit }
}

pub(super) fn of_picture(picture: &str, hold: Option<Kind>, queue: Vec<Kind>) -> Option<Exercise> {
    let board = picture.replace(|sign: char| sign.is_ascii_alphabetic(), ".");
    let (goal, pieces) = match kinds_in(picture).len() {
        0 => (Goal::AllClear, picture.matches('.').count() / 4),
        pieces => (Goal::Build(picture.to_owned()), pieces),
    };
    standard(&board, hold, queue, goal, pieces as u8)
}

/// The last of these pictures, with the piece that the others have left in hold.
pub(super) fn of_opener(
    pictures: &[(&str, &str)],
    is_mirrored: bool,
    bags: &[Kind],
) -> Option<Exercise> {
    let facing = |&(picture, _): &(&str, &str)| {
        if is_mirrored { mirrored(picture) } else { picture.to_owned() }
    };
    let mut pictures: Vec<_> = pictures.iter().map(facing).collect();
    let picture = pictures.pop().unwrap_or_default();
    let used: Vec<_> = pictures.iter().flat_map(|it| kinds_in(it)).collect();
    let is_left = |kind: &Kind| used.iter().filter(|&it| it == kind).count() < pictures.len();
    match kinds_in(&picture)[..] {
        // The rest of its bag could go anywhere.
        [last] => of_picture(&picture, None, vec![last]),
        _ => of_picture(&picture, Kind::ALL.into_iter().find(is_left), bags.to_vec()),
    }
}

/// One for each four cells.
pub(super) fn kinds_in(picture: &str) -> Vec<Kind> {
    let pieces = |kind: Kind| vec![kind; cells_of(kind, picture) / 4];
    Kind::ALL.into_iter().flat_map(pieces).collect()
}

fn cells_of(kind: Kind, picture: &str) -> usize {
    picture.chars().filter(|sign| sign.to_ascii_uppercase() == kind.letter()).count()
}

fn mirrored(picture: &str) -> String {
    let twin = |sign| "JLSZ".find(sign).map_or(sign, |index| b"LJZS"[index].into());
    let rows = picture.split('/').map(|row| row.chars().rev().map(twin).collect::<String>());
    rows.collect::<Vec<_>>().join("/")
}

/// A colour that is no whole number of pieces is what is left of earlier ones, and turns grey.
fn with_whole_pieces(picture: &str) -> String {
    let scraps = Kind::ALL.into_iter().filter(|&kind| !cells_of(kind, picture).is_multiple_of(4));
    let picture =
        scraps.fold(picture.to_owned(), |picture, kind| picture.replace(kind.letter(), "#"));
    picture.split('/').filter(|row| *row != "#".repeat(WIDTH)).collect::<Vec<_>>().join("/")
}

/// One in which its pieces can be placed.
fn order_for(picture: &str) -> Option<Vec<Kind>> {
    let pieces = Some(kinds_in(picture)).filter(|pieces| !pieces.is_empty())?;
    let mut search = Search::new(&of_picture(picture, None, pieces)?)?;
    search.is_free = true;
    let line = search.first_line(&search.start.clone()).ok()??;
    Some(line.into_iter().map(|placement| placement.kind).collect())
}

pub(super) fn shuffled(kinds: &[Kind], random: &mut Random) -> Vec<Kind> {
    let mut left = kinds.to_vec();
    kinds.iter().map(|_| left.swap_remove(random.below(left.len()))).collect()
}
