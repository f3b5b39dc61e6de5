//! Tests of the bot, most of them against the real engine.

mod field;
mod generator;
mod keys;
mod playing;
mod search;
mod tuning;
mod view;

use super::*;
use crate::aim::Aim;
use crate::blocks::{Board, Event, Game, Kind, Lock, Mode, Options, Point, Setup, Spin, VERSUS};
use crate::moves::{
    Field, Key, KnownRules, Placement, WIDTH, keys, perft, placements, plain, press,
};
use crate::random::{Random, Stream};

/// A T pointing down at (4, 1) clears two lines.
const T_SPIN_DOUBLE: &str = "####....../###...####/####.#####";
/// A T pointing right at (0, 1) clears three.
const T_SPIN_TRIPLE: &str = "#........./........../.#########/..########/.#########";

fn start(mode: &str, options: &Options) -> Game {
    Game::new(&Setup::new(Mode::named(mode).unwrap_or(&VERSUS), options).unwrap())
}

fn game(mode: &str, queue: &str, board: &str) -> Game {
    start(mode, &Options { queue: queue.into(), board: board.into(), ..Options::default() })
}

fn seeded(mode: &str, seed: u32) -> Game {
    start(mode, &Options { seed, ..Options::default() })
}

fn board(rows: &str) -> Board {
    game("sprint", "", rows).board().clone()
}

fn field(rows: &str) -> Field {
    Field::of(&board(rows))
}

fn kinds(letters: &str) -> Vec<Kind> {
    letters.chars().map(|letter| Kind::from_letter(letter).unwrap()).collect()
}

fn view(rows: &str, queue: &str) -> PlayerView {
    PlayerView::new(field(rows), kinds(queue))
}

fn at(kind: Kind, orientation: u8, x: i8, y: i8, spin: Spin) -> Placement {
    Placement { kind, orientation, centre: Point { x, y }, spin }
}

/// Rows of any density up to this height, so with caves and overhangs of every sort.
fn random_rows(random: &mut Random, most: usize) -> String {
    let (height, density) = (random.below(most + 1), 5 + random.below(65));
    let mut cell = |_| if random.below(100) < density { '#' } else { '.' };
    let rows: Vec<String> = (0..height).map(|_| (0..WIDTH).map(&mut cell).collect()).collect();
    rows.join("/")
}

fn random() -> Random {
    Random::new(1, Stream::Holes)
}

/// Plays the keys, and returns the one lock that they must bring about.
fn play_keys(game: &mut Game, keys: &[Key]) -> Lock {
    game.take_events();
    for &key in keys {
        for input in &press(game, key) {
            game.apply(input);
        }
    }
    let lock = |event| if let Event::Locked(lock) = event { Some(lock) } else { None };
    let locks: Vec<_> = game.take_events().into_iter().filter_map(lock).collect();
    assert_eq!(locks.len(), 1, "{keys:?}");
    locks[0]
}
