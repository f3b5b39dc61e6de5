//! Whole games at a small budget. The benchmark has the figures at full strength.

use super::*;
use crate::blocks::Ending;

fn played(mode: &str, pieces: u32) -> Game {
    let mut game = seeded(mode, 1);
    let aim = Aim::of(game.rules());
    autoplay::play(&mut game, aim, pieces, |search| _ = search.think(4000));
    game
}

#[test]
fn it_attacks() {
    let game = played("versus", 150);
    assert!(game.ending().is_none() && game.stats().attack > 90, "{:?}", game.stats());
}

#[test]
fn it_scores() {
    let game = played("ultra", 150);
    // Nothing but four-line clears, all back-to-back, would make 18,000 and 5,000 for drops.
    assert!(game.ending().is_none() && game.score() > 30_000, "{}", game.score());
}

#[test]
fn it_sprints_with_hardly_a_spare_piece() {
    assert_eq!(played("sprint", 103).ending(), Some(Ending::Finished));
}

#[test]
fn it_digs_ten_lines_in_few_pieces() {
    assert_eq!(played("dig", 30).ending(), Some(Ending::Finished));
}
