//! The piece in play, which there falls by fractions of a row.

use super::options::{Options, SpinRule};
use crate::blocks::piece::Dealt;
use crate::blocks::rules::presets::LEAGUE;
use crate::blocks::rules::rotation::Turned;
use crate::blocks::rules::spins::Spins;
use crate::blocks::{Board, Kind, Piece, Side, Spin, Turn};

/// Of the top of a new piece's box.
const SPAWN_HEIGHT: f64 = 22.04;
/// Heights are rounded to this, and kept off whole numbers by it.
const GRAIN: f64 = 1e-6;
/// So many turns beyond the lock resets, a piece is pulled down and no kick lifts it afresh.
pub(super) const SPARE_TURNS: u32 = 15;

pub(super) struct Falling {
    pub(super) piece: Piece,
    pub(super) spin: Spin,
    /// The frames that it has rested for.
    pub(super) rested: f64,
    /// Since it last reached a new row.
    pub(super) moves: u32,
    /// Since it last reached a new row.
    pub(super) turns: u32,
    pub(super) is_at_wall: bool,
    /// As our finesse counts them.
    pub(super) presses: u32,
    all_turns: u32,
    /// The piece's row is the whole part of this.
    height: f64,
    lowest: f64,
}

impl Falling {
    pub(super) fn new(kind: Kind) -> Self {
        let mut falling = Self {
            piece: LEAGUE.new_piece(Dealt::upright(kind)),
            spin: Spin::None,
            rested: 0.0,
            moves: 0,
            turns: 0,
            is_at_wall: false,
            presses: 0,
            all_turns: 0,
            height: SPAWN_HEIGHT,
            lowest: SPAWN_HEIGHT.floor(),
        };
        falling.piece = falling.at(SPAWN_HEIGHT);
        falling
    }

    /// Lifts it to the first place where it fits, if there is one.
    pub(super) fn climb(&mut self, board: &Board) {
        let fitting = (0..20).find(|&rows| board.fits(self.piece.moved(0, rows))).unwrap_or(0);
        self.height += f64::from(fitting);
        (self.piece, self.lowest) = (self.at(self.height), self.height.floor());
    }

    pub(super) fn rests(&self, board: &Board) -> bool {
        !board.fits(self.piece.moved(0, -1))
    }

    /// By up to one row. False if it cannot.
    pub(super) fn sink(&mut self, rows: f64, board: &Board) -> bool {
        let rounded = ((self.height - rows) * 1e6).round() / 1e6;
        let height = if rounded.fract() == 0.0 { rounded - GRAIN } else { rounded };
        if self.rests(board) || !board.fits(self.at(height)) {
            return false;
        }
        if height < self.lowest {
            (self.lowest, self.moves, self.turns) = (height.floor(), 0, 0);
        }
        (self.piece, self.height, self.spin) = (self.at(height), height, Spin::None);
        true
    }

    /// Gives the rows that it has fallen.
    pub(super) fn land(&mut self, board: &Board) -> u64 {
        let from = self.piece.corner.y;
        while self.sink(1.0, board) {}
        from.abs_diff(self.piece.corner.y).into()
    }

    pub(super) fn shift(&mut self, side: Side, board: &Board) -> bool {
        let shifted = self.piece.moved(side as i8, 0);
        self.is_at_wall = !board.fits(shifted);
        if !self.is_at_wall {
            (self.piece, self.spin, self.moves) = (shifted, Spin::None, self.moves + 1);
        }
        !self.is_at_wall
    }

    pub(super) fn turn(&mut self, turn: Turn, board: &Board, options: &Options) -> bool {
        let Some(turned) = LEAGUE.rotation.turn(self.piece, turn, board) else { return false };
        if turned.kick > 0 {
            let is_spent = self.all_turns > options.lock_resets + SPARE_TURNS;
            let from = if is_spent { self.height } else { self.height.ceil() - 0.1 };
            self.height = from + f64::from(turned.offset.1);
        }
        self.piece = turned.piece;
        self.spin =
            if self.rests(board) { spin_of(turned, board, options.spins) } else { Spin::None };
        self.moves += 1;
        self.turns += 1;
        self.all_turns += 1;
        true
    }

    fn at(&self, height: f64) -> Piece {
        self.piece.moved(0, height.floor() as i8 - self.piece.corner.y)
    }
}

fn spin_of(turned: Turned, board: &Board, rule: SpinRule) -> Spin {
    let SpinRule::Corners { stuck_t, stuck_others } = rule else { return Spin::None };
    let counts_stuck = if turned.piece.kind == Kind::T { stuck_t } else { stuck_others };
    let counts = counts_stuck || Spins::T.judge(turned, board) != Spin::None;
    if counts { Spins::All.judge(turned, board) } else { Spin::None }
}
