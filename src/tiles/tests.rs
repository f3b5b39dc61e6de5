use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::time::{MAX_TIME, MS};

/// The time that a row takes to enter at speed 1.
const ROW_TIME: Micros = 2300 * MS;

impl Game {
    fn black_lane(&self, row: usize) -> u8 {
        self.grid()[row].iter().position(|&tile| tile != Tile::White).unwrap() as u8
    }

    fn hit(&mut self, row: u8) {
        self.apply(Input::Tap { row, lane: self.black_lane(row.into()) });
    }

    /// Hits each row as it enters.
    fn score_up_to(&mut self, score: u32) {
        while self.score() < score {
            self.hit(0);
            self.advance_to(self.next_due().unwrap());
        }
    }
}

#[test]
fn a_seed_deals_the_same_lanes_for_good() {
    let mut game = Game::new(1, 1);
    let lanes: [u8; 12] = std::array::from_fn(|row| {
        game.score_up_to(row as u32);
        game.black_lane(0)
    });
    assert_eq!(lanes, [1, 0, 3, 3, 2, 1, 2, 3, 2, 3, 1, 3]);
}

#[test]
fn the_first_row_enters_at_once_and_moves_speed_units_a_tick() {
    let mut game = Game::new(1, 23);
    let black = |game: &Game| game.grid().map(|row| row.contains(&Tile::Black));
    assert_eq!((black(&game), game.offset()), ([true, false, false, false, false], 0.0));
    game.tick();
    assert_eq!((game.now(), game.offset()), (20 * MS, 0.2));
    game.advance_to(100 * MS);
    assert_eq!((black(&game), game.offset()), ([true, true, false, false, false], 0.0));
}

#[test]
fn black_tiles_score_once_each_in_any_order() {
    let mut game = Game::new(1, 1);
    game.advance_to(2 * ROW_TIME);
    for row in [0, 2, 2, 1, 0] {
        game.hit(row);
    }
    assert_eq!((game.score(), game.ending()), (3, None));
    assert_eq!(game.grid().as_flattened().iter().filter(|&&tile| tile == Tile::Tapped).count(), 3);
}

#[test]
fn a_tap_where_no_row_has_come_does_nothing() {
    let mut game = Game::new(1, 1);
    let before = game.clone();
    for lane in 0..LANES {
        game.apply(Input::Tap { row: 1, lane });
    }
    assert_eq!(game, before);
}

#[test]
fn a_white_tile_ends_the_game_even_beside_a_tapped_one() {
    let mut game = Game::new(1, 1);
    game.hit(0);
    let lane = (game.black_lane(0) + 1) % LANES;
    game.apply(Input::Tap { row: 0, lane });
    assert_eq!(game.ending(), Some(Ending { cause: Cause::WhiteTile, row: 0, lane }));
}

#[test]
fn a_black_tile_ends_the_game_after_575_units_and_stays_in_row_4() {
    let mut game = Game::new(1, 1);
    let lane = game.black_lane(0);
    game.advance_to(5 * ROW_TIME - 1);
    assert_eq!(game.ending(), None);
    game.advance_to(MAX_TIME);
    assert_eq!(game.ending(), Some(Ending { cause: Cause::Missed, row: 0, lane }));
    assert_eq!((game.now(), game.offset(), game.black_lane(4)), (5 * ROW_TIME, 1.0, lane));
}

#[test]
fn a_key_taps_its_lane_in_the_lowest_black_row() {
    let mut game = Game::new(1, 1);
    game.advance_to(2 * ROW_TIME);
    game.hit(2);
    game.apply(Input::Lane(game.black_lane(1)));
    game.apply(Input::Lane(game.black_lane(0)));
    assert_eq!(game.score(), 3);
    for lane in 0..LANES {
        game.apply(Input::Lane(lane));
    }
    assert_eq!(game.ending(), None, "with no black row, keys do nothing");
    game.advance_to(3 * ROW_TIME);
    game.apply(Input::Lane((game.black_lane(0) + 1) % LANES));
    assert_eq!(game.ending().map(|ending| ending.cause), Some(Cause::WhiteTile));
}

#[test]
fn speed_rises_exactly_once_for_every_10_points() {
    let mut game = Game::new(1, 3);
    game.score_up_to(9);
    assert_eq!(game.speed(), 3);
    game.score_up_to(10);
    for _ in 0..5 {
        game.hit(1);
    }
    assert_eq!((game.score(), game.speed()), (10, 4));
    game.score_up_to(20);
    assert_eq!(game.speed(), 5);
}

#[test]
fn speed_stays_from_1_to_115_and_slowing_down_is_noted() {
    let mut game = Game::new(1, MAX_SPEED);
    game.score_up_to(10);
    game.apply(Input::Speed(MAX_SPEED + 1));
    assert_eq!((game.speed(), game.was_slowed()), (MAX_SPEED, false));
    game.apply(Input::Speed(0));
    assert_eq!((game.speed(), game.was_slowed()), (1, true));
}

#[test]
fn nothing_changes_after_the_end() {
    let mut game = Game::new(1, 1);
    game.advance_to(MAX_TIME);
    let ended = game.clone();
    game.hit(2);
    game.apply(Input::Lane(game.black_lane(4)));
    game.apply(Input::Speed(9));
    game.tick();
    assert_eq!(game, ended);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn splitting_advance_changes_nothing(
        seed: u32,
        slice in 900..50_000_u64,
        script in prop::collection::vec((0..150_000_u64, 1..=MAX_SPEED), 0..60),
    ) {
        let play = |slice: Micros| {
            let (mut game, mut time) = (Game::new(seed, 40), 0);
            for &(pause, speed) in &script {
for time in (time..time + pause).step_by(slice as usize) { game.advance_to(time); }
                time += pause;
                game.advance_to(time);
                if let Some(row) = game.grid().iter().rposition(|row| row.contains(&Tile::Black)) {
                    game.hit(row as u8);
                }
                game.apply(Input::Speed(speed));
            }
            game
        };
        prop_assert_eq!(play(slice), play(1_000_000));
    }
}
