//! Makes puzzles out of positions from the bot's games. The same seed makes the same ones, for as
//! long as the bot plays as it does.

use rustc_hash::FxHashSet;

use super::deal::two_bags;
use super::puzzles::{THEMES, to_line};
use super::search::{NODES, Search};
use super::standard::{LOW_STACK, standard};
use crate::aim::Aim;
use crate::blocks::{Game, Mode, Options, Setup};
use crate::bot::autoplay;
use crate::formats::exercise::{Exercise, Goal};
use crate::moves::{self, Placement};
use crate::random::{Random, Stream};
use crate::solver::{AllClears, Queue, Room};

/// Few, so that its stacks have the flaws of a person's.
const BOT_NODES: u32 = 600;
/// For each search. A puzzle must be quick to solve again, on a phone too.
const MOST_NODES: u64 = 1_500_000;
/// With more ways than this for each of its pieces, a goal is no puzzle.
const MOST_LINES_A_PIECE: u64 = 2;

/// So many of each theme, the themes taking turns, as lines of `puzzles.txt`.
pub(crate) fn puzzles(each: usize, seed: u32) -> impl Iterator<Item = String> {
    let (mut random, mut boards) = (Random::new(seed, Stream::Exercises), FxHashSet::default());
    (0..each).flat_map(|round| THEMES.map(|theme| (round, theme))).filter_map(
        move |(round, theme)| {
            let candidates = std::iter::repeat_with(|| candidate(theme, round, &mut random));
            let (exercise, rating) =
                candidates.flatten().find(|(it, _)| boards.insert(it.position.board.to_text()))?;
            Some(to_line(&exercise, rating))
        },
    )
}

/// Successive rounds have different lengths.
fn candidate(theme: &str, round: usize, random: &mut Random) -> Option<(Exercise, u32)> {
    let (lengths, least): (&[u8], fn(u8) -> u8) = match theme {
        "spin" => (&[1, 2, 2, 3, 3, 3], |_| 2),
        "clear" => return all_clear([2, 3, 4, 4, 5, 6][round % 6], random),
        "dig" => (&[2, 2, 3, 3, 4], |pieces| pieces.min(3)),
        "combo" => (&[2, 3, 4, 4, 5], |pieces| pieces - 1),
        _ => (&[2, 3, 3], |pieces| 2 + pieces),
    };
    let limit = lengths[round % lengths.len()];
    let game = played(theme == "dig" || theme == "combo" && round.is_multiple_of(2), random)?;
    let with_count = |count| from_game(&game, Goal::named(theme, count)?, limit);
    let goals = (least(limit)..)
        .map_while(|count| with_count(count).filter(|it| has_line(it) == Some(true)));
    let hardest = goals.last()?;
    let harder = hardest.goal.count().and_then(|count| with_count(count + 1));
    let is_the_most = harder.is_none_or(|it| has_line(&it) == Some(false));
    let is_padded = from_game(&game, hardest.goal.clone(), limit - 1)
        .is_some_and(|it| has_line(&it) != Some(false));
    if !is_the_most || is_padded {
        return None;
    }
    let mut search = Search::new(&hardest)?;
    let mut lines = 0;
    search.nodes_left = MOST_NODES;
    let is_few = &mut |_: &[Placement]| {
        lines += 1;
        lines <= MOST_LINES_A_PIECE * u64::from(limit)
    };
    search.each_line(&search.start.clone(), &mut Vec::new(), is_few).ok()??;
    Some((hardest, rating(limit, MOST_NODES - search.nodes_left, lines)))
}

/// The last pieces of a perfect clear from an empty board.
fn all_clear(limit: u8, random: &mut Random) -> Option<(Exercise, u32)> {
    const PIECES: u8 = 10;
    let whole = standard("", None, two_bags(random), Goal::AllClear, PIECES)?;
    let mut search = Search::new(&whole)?;
    let line = search
        .first_line(&search.start.clone())
        .ok()?
        .filter(|it| it.len() == usize::from(PIECES))?;
    let mut game = Game::from_position(&whole.position, 0).ok()?;
    for &placement in &line[..usize::from(PIECES - limit)] {
        for key in moves::keys(&game, placement)? {
            for input in &moves::press(&game, key) {
                game.apply(input);
            }
        }
    }
    let exercise = from_game(&game, Goal::AllClear, limit)?;
    let search = Search::new(&exercise)?;
    let room = Room::all_of(&search.start.field)
        .next()
        .filter(|room| room.pieces() == usize::from(limit))?;
    let mut solver = search.solver();
    solver.nodes_left = NODES;
    let (mut clears, mut pictures) = (AllClears::new(&solver, room), 0);
    clears.add_queue(&mut solver, Queue::of(&exercise.position.pieces()));
    while clears.next(&mut solver).ok()?.is_some() {
        pictures += 1;
    }
    let rating = rating(limit, solver.positions_tried, pictures);
    (pictures <= MOST_LINES_A_PIECE * u64::from(limit)).then_some((exercise, rating))
}

/// An estimate, from its length, and from how rare its lines are among those that a search tries.
fn rating(pieces: u8, nodes: u64, lines: u64) -> u32 {
    let rarity = (nodes as f64 / lines as f64).log2().max(0.0);
    250 + 130 * u32::from(pieces) + (60.0 * rarity) as u32
}

fn played(has_garbage: bool, random: &mut Random) -> Option<Game> {
    let (mode, goal, aim) =
        if has_garbage { ("dig", 8, Aim::Dig) } else { ("sprint", 100, Aim::Attack) };
    let options = Options {
        seed: random.below(u32::MAX as usize) as u32,
        goal: Some(goal),
        ..Options::default()
    };
    let mut game = Game::new(&Setup::new(Mode::named(mode).ok()?, &options).ok()?);
    let pieces = if has_garbage { 1 + random.below(9) } else { 6 + random.below(30) };
    autoplay::play(&mut game, aim, pieces as u32, |search| _ = search.think(BOT_NODES));
    (3..LOW_STACK).contains(&game.board().stack_height().into()).then_some(game)
}

/// What the game has in hold comes first in the queue, which plays the same.
fn from_game(game: &Game, goal: Goal, limit: u8) -> Option<Exercise> {
    let position = game.position();
    standard(&position.board_option(), None, position.pieces(), goal, limit)
        .filter(Exercise::is_sound)
}

/// `None` if that takes too long to tell.
fn has_line(exercise: &Exercise) -> Option<bool> {
    let mut search = Search::new(exercise)?;
    search.nodes_left = MOST_NODES;
    Some(search.first_line(&search.start.clone()).ok()?.is_some())
}
