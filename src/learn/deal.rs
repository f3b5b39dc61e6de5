//! Makes the exercise that the page has ordered.

use super::course::{LESSONS, steps_of};
use super::dealing::{Dealt, Order, RatedPuzzle, Solution, Source};
use super::making;
use super::positions::{self, shuffled, two_bags};
use super::puzzles::{self, THEMES};
use super::search::{Search, solve_within};
use super::standard::standard;
use crate::blocks::{Kind, Options};
use crate::engine::{GameMode, GameSpec};
use crate::formats::exercise::{Exercise, Goal};
use crate::formats::situation::Situation;
use crate::moves::{Placement, WIDTH};
use crate::openers::{OPENERS, bags_of, mirrored};
use crate::random::{Random, Stream};
use crate::review;

const BAG: usize = Kind::ALL.len();
/// Nearly every first bag and a half has a perfect clear, two bags in five or more suit an opener, and
/// most pictures can be built in many orders.
const TRIES: usize = 40;
/// The player waits for a deal, so each of its searches gets only a moment. One that gives up is
/// done again, in full, behind the board.
const QUICK_NODES: u64 = 100_000;
/// A picture cannot be dealt until some order is known to build it.
const ORDER_NODES: u64 = 5_000_000;
/// The rating of a run's first puzzle, what each solve adds, and the highest.
const RUN_FROM: u32 = 600;
const RUN_STEP: u32 = 40;
const RUN_TO: u32 = 1400;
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
        let solution = solve_within(QUICK_NODES, &exercise, &[]);
        Dealt::new(source.clone(), exercise, solution)
    };
    let with_rating = |(exercise, rated)| Dealt { puzzle: Some(rated), ..dealt(exercise) };
    let of_made = |theme: &str, (exercise, rating): (Exercise, u32)| {
        let rated = RatedPuzzle { number: puzzles::number_of_made(&exercise), rating };
        let source =
            Source::Made { theme: theme.to_owned(), puzzle: Box::new((exercise.clone(), rating)) };
        Dealt { source, ..with_rating((exercise, rated)) }
    };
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
            let pictures = bags_of(OPENERS.get(usize::from(opener))?);
            let (has_sequel, pictures) =
                (usize::from(bag) + 1 < pictures.len(), pictures.get(..=bag.into())?);
            let facing = |is_mirrored, pieces: &[Kind]| {
                let exercise = of_opener(pictures, is_mirrored, pieces)?;
                let source = Source::Opener { opener, bag, is_mirrored };
                Some(Dealt { source, has_sequel, ..dealt(exercise) }).filter(is_solved)
            };
            (0..TRIES).find_map(|_| {
                let pieces = two_bags(random);
                match facing(is_mirrored, &pieces) {
                    None if bag == 0 => facing(!is_mirrored, &pieces),
                    asked => asked,
                }
            })?
        }
        Source::Puzzle { number: Some(number), .. } => {
            with_rating(puzzles::all().find(|(_, it)| it.number == number)?)
        }
        Source::Puzzle { ref theme, .. } => {
            let chosen = if theme.is_empty() { THEMES[random.below(THEMES.len())] } else { theme };
            match puzzles::next(chosen, order, random) {
                Some(released) => with_rating(released),
                None => of_made(theme, making::puzzle(chosen, order.rating, random)?),
            }
        }
        Source::Made { ref theme, ref puzzle } => of_made(theme, (**puzzle).clone()),
        Source::Run(run) => {
            let rating = RUN_FROM.saturating_add(RUN_STEP.saturating_mul(run.solved)).min(RUN_TO);
            dealt(making::puzzle(THEMES[random.below(THEMES.len())], rating, random)?.0)
        }
        Source::Daily(day) => with_rating(puzzles::daily(day)?),
        Source::ClearDrill => {
            let mut drill = || standard("", None, two_bags(random), Goal::AllClear, DRILL_PIECES);
            (0..TRIES).filter_map(|_| drill()).map(dealt).find(is_solved)?
        }
        Source::Picture(ref picture) => {
            let picture = with_whole_pieces(picture);
            let (line, spare) = (line_for(&picture)?, Kind::ALL[random.below(BAG)]);
            let order = Vec::from_iter(line.iter().map(|placement| placement.kind));
            let in_order = |order: &[Kind]| of_picture(&picture, None, [order, &[spare]].concat());
            let known = Dealt::new(source.clone(), in_order(&order)?, Solution::Line(line));
            let shuffles = (0..TRIES).filter_map(|_| in_order(&shuffled(&order, random)));
            shuffles.map(dealt).find(is_solved).unwrap_or(known)
        }
        Source::Given(ref exercise) => dealt((**exercise).clone()),
        Source::Mistake { ref situation, .. } | Source::Habit { ref situation, .. } => {
            of_situation(source.clone(), situation)?
        }
        Source::Trap(habit, aim) => {
            let situation = Box::new(positions::with_trap(habit, aim, random)?);
            of_situation(
                Source::Habit { habit, situation: situation.clone(), is_own: false },
                &situation,
            )?
        }
    };
    found.exercise.is_sound().then_some(found)
}

/// Its limit lets all the previews show. The checker stops it after one move.
fn of_situation(source: Source, situation: &Situation) -> Option<Dealt> {
    let position = situation.position.clone();
    let limit = position.pieces().len().saturating_sub(1) as u8;
    let (title, words) = Default::default();
    let exercise = Exercise { title, words, position, goal: Goal::Improve, limit };
    Some(Dealt::new(source, exercise, Solution::Line(vec![review::sound_move(situation)?])))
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
pub(super) fn of_opener(pictures: &[&str], is_mirrored: bool, bags: &[Kind]) -> Option<Exercise> {
    let facing = |&picture: &&str| {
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

/// A colour that is no whole number of pieces is what is left of earlier ones, and turns grey.
fn with_whole_pieces(picture: &str) -> String {
    let scraps = Kind::ALL.into_iter().filter(|&kind| !cells_of(kind, picture).is_multiple_of(4));
    let picture =
        scraps.fold(picture.to_owned(), |picture, kind| picture.replace(kind.letter(), "#"));
    picture.split('/').filter(|row| *row != "#".repeat(WIDTH)).collect::<Vec<_>>().join("/")
}

/// One that builds it, with its pieces in any order.
fn line_for(picture: &str) -> Option<Vec<Placement>> {
    let pieces = Some(kinds_in(picture)).filter(|pieces| !pieces.is_empty())?;
    let mut search = Search::new(&of_picture(picture, None, pieces)?)?;
    (search.is_free, search.nodes_left) = (true, ORDER_NODES);
    search.first_line(&search.start.clone()).ok()?
}
