//! A report as it is looked through: the move on show, and the line that is played out from there.

use std::ops::Range;

use crate::app::context::Context;
use crate::blocks::{Cell, Point};
use crate::moves::{SKYLINE, WIDTH};
use crate::review::report::{Alternative, Judged, Mistake, Move, Report, board_after};

const STEP_MS: f64 = 900.0;
/// Two more than the field, where a last piece may lie.
const ROWS: u8 = SKYLINE + 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shown {
    Played,
    Better,
    /// With its index.
    Alternative(usize),
}

#[derive(Debug)]
pub(crate) struct Study {
    /// It has a move.
    pub(crate) report: Report,
    pub(crate) index: usize,
    pub(crate) shown: Shown,
    /// The move of the line that is on the board.
    pub(crate) step: usize,
    /// Empty until they have been asked for.
    pub(crate) alternatives: Vec<Alternative>,
    pub(super) next_step_at: Option<f64>,
}

impl Study {
    pub(super) fn of(report: Report, cx: &Context) -> Self {
        let (round, shown) = (report.moves[0].round, Shown::Played);
        let (index, step, alternatives, next_step_at) = Default::default();
        let mut study = Self { report, index, shown, step, alternatives, next_step_at };
        study.lead_with(round, cx);
        study
    }

    pub(crate) fn judged(&self) -> &Judged {
        &self.report.moves[self.index]
    }

    pub(crate) fn mistake(&self) -> Option<&Mistake> {
        self.report.mistakes.iter().find(|mistake| mistake.index == self.index)
    }

    /// The indices of the moves of the round on show.
    pub(crate) fn round(&self) -> Range<usize> {
        self.moves_of(self.judged().round)
    }

    pub(crate) fn line(&self) -> &[Move] {
        let other = match self.shown {
            Shown::Played => None,
            Shown::Better => self.mistake().map(|mistake| &mistake.better[..]),
            Shown::Alternative(index) => self.alternatives.get(index).map(|it| &it.line[..]),
        };
        other.unwrap_or(std::slice::from_ref(&self.judged().played))
    }

    /// The board on show, as rows from the top.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        let line = self.line();
        let board = board_after(&self.judged().situation, &line[..self.step]);
        let marks = match (self.mistake(), self.shown) {
            (Some(mistake), Shown::Played) => &mistake.marks[..],
            _ => &[],
        };
        let cell = |at| match board.block(at) {
            _ if line[self.step].cells.contains(&at) => Cell::Current(line[self.step].kind),
            Some(block) => Cell::Done(block),
            None if marks.contains(&at) => Cell::Target,
            None => Cell::Empty,
        };
        let row = |y| (0..WIDTH as i8).map(move |x| Point { x, y });
        (0..ROWS as i8).rev().flat_map(row).map(cell).collect()
    }

    /// Goes to the round's first card, or else to its start.
    pub(super) fn lead_with(&mut self, round: u32, cx: &Context) {
        let moves = self.moves_of(round);
        let first = self.report.mistakes.iter().map(|it| it.index).find(|it| moves.contains(it));
        self.go_to(first.unwrap_or(moves.start), cx);
    }

    pub(super) fn go_to(&mut self, index: usize, cx: &Context) {
        self.index = index.min(self.report.moves.len() - 1);
        self.alternatives.clear();
        self.show(Shown::Played, cx);
    }

    pub(super) fn show(&mut self, shown: Shown, cx: &Context) {
        (self.shown, self.step) = (shown, 0);
        self.set_alarm(cx);
    }

    pub(super) fn wake(&mut self, cx: &mut Context) {
        if self.next_step_at.is_some_and(|due| due <= cx.now.stamp) {
            self.step += 1;
            self.set_alarm(cx);
            cx.changes().screens = true;
        }
    }

    fn moves_of(&self, round: u32) -> Range<usize> {
        let moves = &self.report.moves;
        moves.partition_point(|it| it.round < round)..moves.partition_point(|it| it.round <= round)
    }

    fn set_alarm(&mut self, cx: &Context) {
        self.next_step_at = (self.step + 1 < self.line().len()).then_some(cx.now.stamp + STEP_MS);
    }
}
