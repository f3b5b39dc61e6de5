//! The tile-tapping engine. Like the block engine, it knows no DOM, wall clock or entropy.
//!
//! Rows have a *number*, counted from 0 as they enter. Inputs and `grid()` name them by their
//! place on the field instead, where row 0 is the one now entering.

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use crate::random::{Random, Stream};
use crate::time::{self, MS, Micros};

pub(crate) const LANES: u8 = 4;
pub(crate) const ROWS: u8 = 5;
pub(crate) const MAX_SPEED: u8 = 115;
pub(crate) const LANE_KEYS: [&str; LANES as usize] = ["KeyD", "KeyF", "KeyJ", "KeyK"];
/// The rows known at any time: those on the field, the one sliding out, and two to come.
pub(crate) const KNOWN_ROWS: u32 = 8;

const ROWS_AHEAD: u32 = 2;
const POINTS_PER_SPEED: u32 = 10;
/// Speed is in units a tick.
const TICK: Micros = 20 * MS;
/// Distance is kept as speed × time, which is exact. A row is 115 units.
const ROW_LENGTH: u64 = 115 * TICK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    White = 0,
    Tapped = 1,
    Black = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Tap {
        row: u8,
        lane: u8,
    },
    /// A tap in the lowest row that is still black.
    Lane(u8),
    Speed(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    WhiteTile,
    Missed,
}

/// The tile that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub(crate) cause: Cause,
    /// Its row's number.
    pub(crate) row: u32,
    pub(crate) lane: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Row {
    lane: u8,
    tapped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    random: Random,
    /// Row number n is at n modulo the length.
    rows: [Row; KNOWN_ROWS as usize],
    /// The number of the row that is entering.
    entering: u32,
    /// How much of that row has entered.
    entered: u64,
    now: Micros,
    speed: u8,
    was_slowed: bool,
    score: u32,
    ending: Option<Ending>,
}

impl Game {
    pub(crate) fn new(seed: u32, speed: u8) -> Self {
        let mut game = Self {
            random: Random::new(seed, Stream::Lanes),
            rows: Default::default(),
            entering: 0,
            entered: 0,
            now: 0,
            speed: speed.clamp(1, MAX_SPEED),
            was_slowed: false,
            score: 0,
            ending: None,
        };
        for number in 0..=ROWS_AHEAD {
            game.deal(number);
        }
        game
    }

    pub(crate) fn now(&self) -> Micros {
        self.now
    }

    pub(crate) fn speed(&self) -> u8 {
        self.speed
    }

    pub(crate) fn was_slowed(&self) -> bool {
        self.was_slowed
    }

    pub(crate) fn score(&self) -> u32 {
        self.score
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub(crate) fn entering(&self) -> u32 {
        self.entering
    }

    /// How much of row 0 has entered, from 0 to 1.
    pub(crate) fn offset(&self) -> f64 {
        self.entered as f64 / ROW_LENGTH as f64
    }

    /// The time that one row takes to pass, at the present speed.
    pub(crate) fn row_ms(&self) -> f64 {
        (ROW_LENGTH / MS) as f64 / f64::from(self.speed)
    }

    /// The numbers of the rows that `tiles` knows.
    pub(crate) fn known_rows(&self) -> std::ops::Range<u32> {
        let end = self.entering + ROWS_AHEAD + 1;
        end.saturating_sub(KNOWN_ROWS)..end
    }

    pub(crate) fn tiles(&self, number: u32) -> [Tile; LANES as usize] {
        let Row { lane, tapped } = self.rows[slot(number)];
        let mut tiles = [Tile::White; LANES as usize];
        tiles[usize::from(lane)] = if tapped { Tile::Tapped } else { Tile::Black };
        tiles
    }

    pub(crate) fn grid(&self) -> [[Tile; LANES as usize]; ROWS as usize] {
        let empty = [Tile::White; LANES as usize];
        std::array::from_fn(|row| {
            self.number_at(row as u8).map_or(empty, |number| self.tiles(number))
        })
    }

    /// When the next row starts to enter, as the lowest reaches the floor.
    pub(crate) fn next_due(&self) -> Option<Micros> {
        let wait = (ROW_LENGTH - self.entered).div_ceil(self.speed.into());
        self.ending.is_none().then_some(self.now + wait)
    }

    /// A tap on the tile that was at a point of the field at `time`, which may have passed. The
    /// field runs from (0, 0) at its top left to (1, 1).
    pub(crate) fn tap_at(&self, x: f64, y: f64, time: Micros) -> Option<Input> {
        let moved_since = time::to_ms(self.now.saturating_sub(time)) / self.row_ms();
        let row = (y * f64::from(ROWS) - (self.offset() - moved_since)).floor() + 1.0;
        let lane = ((x * f64::from(LANES)) as u8).min(LANES - 1);
        (row < f64::from(ROWS)).then_some(Input::Tap { row: row as u8, lane })
    }

    pub(crate) fn tick(&mut self) {
        self.advance_to(self.now + TICK);
    }

    pub(crate) fn advance_to(&mut self, time: Micros) {
        while self.now < time
            && let Some(due) = self.next_due()
        {
            self.entered += (due.min(time) - self.now) * u64::from(self.speed);
            self.now = due.min(time);
            if self.entered >= ROW_LENGTH {
                self.pass_row();
            }
        }
    }

    /// False if the game is over, and ignores it.
    pub(crate) fn apply(&mut self, input: Input) -> bool {
        if self.ending.is_some() {
            return false;
        }
        match input {
            Input::Tap { row, lane } => self.tap(self.number_at(row), lane),
            Input::Lane(lane) => self.tap((0..ROWS).rev().find_map(|row| self.black_at(row)), lane),
            Input::Speed(speed) => {
                let speed = speed.clamp(1, MAX_SPEED);
                self.was_slowed |= speed < self.speed;
                self.speed = speed;
            }
        }
        true
    }

    fn number_at(&self, row: u8) -> Option<u32> {
        if row < ROWS { self.entering.checked_sub(row.into()) } else { None }
    }

    fn black_at(&self, row: u8) -> Option<u32> {
        self.number_at(row).filter(|&number| !self.rows[slot(number)].tapped)
    }

    fn deal(&mut self, number: u32) {
        self.rows[slot(number)] =
            Row { lane: self.random.below(LANES.into()) as u8, tapped: false };
    }

    fn pass_row(&mut self) {
        if let Some(row) = self.black_at(ROWS - 1) {
            self.entered = ROW_LENGTH;
            self.ending =
                Some(Ending { cause: Cause::Missed, row, lane: self.rows[slot(row)].lane });
        } else {
            self.entered -= ROW_LENGTH;
            self.entering += 1;
            self.deal(self.entering + ROWS_AHEAD);
        }
    }

    fn tap(&mut self, number: Option<u32>, lane: u8) {
        let Some(number) = number else { return };
        let row = &mut self.rows[slot(number)];
        if row.lane != lane {
            self.ending = Some(Ending { cause: Cause::WhiteTile, row: number, lane });
        } else if !row.tapped {
            row.tapped = true;
            self.score += 1;
            if self.score.is_multiple_of(POINTS_PER_SPEED) {
                self.speed = (self.speed + 1).min(MAX_SPEED);
            }
        }
    }
}

fn slot(number: u32) -> usize {
    (number % KNOWN_ROWS) as usize
}

pub(crate) fn lane_of_key(code: &str) -> Option<u8> {
    LANE_KEYS.iter().position(|key| *key == code).map(|lane| lane as u8)
}
