//! Garbage that comes from below by itself: rows to dig through, and rows on a timer.

use super::board::{Board, Rows};
use super::rules::goal::GoalKind;
use super::rules::{LEAST_TIMER, Rules};
use crate::random::{Random, Stream};
use crate::time::Micros;

pub(crate) const MOST_ON_FIELD: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Floor {
    random: Random,
    last_hole: Option<i8>,
    /// Garbage from any source. These are always the lowest rows of the board.
    on_field: u32,
    to_come: u32,
    /// When the timer next raises a row, and how long it has waited for that one.
    timer: Option<(Micros, Micros)>,
}

/// The hole of the row after one with `hole`. Chance is drawn on only where it decides something.
pub(super) fn next_hole(hole: i8, messiness: u8, board: &Board, random: &mut Random) -> i8 {
    if messiness == 0 || messiness < 100 && random.below(100) >= messiness.into() {
        return hole;
    }
    let drawn = random.below(board.width() as usize - 1) as i8;
    drawn + i8::from(drawn >= hole)
}

impl Floor {
    pub(super) fn new(seed: u32, rules: &Rules) -> Self {
        Self {
            random: Random::new(seed, Stream::Holes),
            last_hole: None,
            on_field: 0,
            to_come: match rules.goal.kind {
                GoalKind::RaceGarbage => rules.goal.target,
                GoalKind::Dig => u32::MAX,
                _ => 0,
            },
            timer: Some((rules.garbage.timer, rules.garbage.timer)).filter(|&(due, _)| due > 0),
        }
    }

    /// Notes a clear, and says how many of its rows were garbage.
    pub(super) fn dig(&mut self, cleared: Rows) -> u32 {
        let dug = cleared.iter().filter(|&y| (y as u32) < self.on_field).count() as u32;
        self.on_field -= dug;
        dug
    }

    /// Counts rows that an attack has raised.
    pub(super) fn add(&mut self, rows: u32) {
        self.on_field += rows;
    }

    /// Raises rows until the field has its share. False if that pushed a cell off the top.
    pub(super) fn top_up(&mut self, board: &mut Board, rules: &Rules) -> bool {
        let mut fits = true;
        while self.on_field < MOST_ON_FIELD.min((rules.field.height / 2).into()) && self.to_come > 0
        {
            fits &= self.raise(board, rules);
            self.to_come -= 1;
        }
        fits
    }

    pub(super) fn next_due(&self) -> Option<Micros> {
        self.timer.map(|(due, _)| due)
    }

    /// False if that pushed a cell off the top.
    pub(super) fn raise_on_timer(&mut self, board: &mut Board, rules: &Rules) -> bool {
        if let Some((due, wait)) = &mut self.timer {
            *wait = (*wait * Micros::from(100 - rules.garbage.quickening) / 100).max(LEAST_TIMER);
            *due += *wait;
        }
        self.raise(board, rules)
    }

    fn raise(&mut self, board: &mut Board, rules: &Rules) -> bool {
        let hole = match self.last_hole {
            Some(last) => next_hole(last, rules.garbage.messiness, board, &mut self.random),
            None => self.random.below(board.width() as usize) as i8,
        };
        (self.last_hole, self.on_field) = (Some(hole), self.on_field + 1);
        board.raise(hole)
    }
}
