//! Rules as a value, made of parts that each answer one question. The engine reads these, never a
//! mode's name.
//!
//! Rules from outside arrive as a `Draft`, and `Draft::check` is their one way in.

pub(crate) mod attack;
pub(crate) mod controls;
mod draft;
pub(crate) mod goal;
pub(crate) mod gravity;
pub(crate) mod presets;
pub(crate) mod rotation;
pub(crate) mod scoring;
pub(crate) mod settings;
pub(crate) mod spins;
mod text;
pub(crate) mod timing;

use super::action::Action;
use super::board::{Block, Board, MAX_HEIGHT};
use super::dealer::Supply;
use super::piece::{Dealt, Piece, Point};
use crate::time::Micros;
use attack::AttackTable;
use controls::Controls;
pub(crate) use draft::{Draft, LEAST_TIMER, RulesError};
use goal::Goal;
use gravity::Gravity;
use rotation::{Rotation, Turn};
use scoring::Scoring;
use spins::Spins;
pub(crate) use text::NamedRules;
use timing::{Delays, Locking};

const MOST_HEADROOM: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    pub(crate) field: FieldRules,
    pub(crate) rotation: &'static Rotation,
    pub(crate) spins: Spins,
    pub(crate) supply: Supply,
    pub(crate) controls: Controls,
    pub(crate) gravity: Gravity,
    pub(crate) locking: Locking,
    pub(crate) delays: Delays,
    pub(crate) scoring: Scoring,
    pub(crate) attack: &'static AttackTable,
    pub(crate) garbage: Garbage,
    /// Steady gravity grows from 2:00, and attack from 3:00, so that a match must end.
    pub(crate) escalates: bool,
    pub(crate) goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FieldRules {
    pub(crate) width: u8,
    /// Without the headroom above it.
    pub(crate) height: u8,
    pub(crate) top_out: TopOut,
    /// Grey cells on the floor at the start. A combo in a narrow well needs some.
    pub(crate) residue: u8,
    /// The stack shows only once the game is over.
    pub(crate) is_invisible: bool,
}

/// How a game is lost, besides by a new piece that has no room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TopOut {
    /// By a piece that locks wholly above the field and clears nothing.
    Strict,
    /// In no other way. After a clear, a new piece even appears as much higher as it takes.
    Lenient,
    /// There is no headroom, and a lock must leave this many top rows empty.
    Ceiling(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Garbage {
    /// The chance in a hundred that a row's hole is not above the last one.
    pub(crate) messiness: u8,
    /// From an attack's arrival until it can rise.
    pub(crate) wait: Micros,
    /// A row rises by itself this often. 0 is never.
    pub(crate) timer: Micros,
    /// Each of those waits is this many hundredths shorter than the last.
    pub(crate) quickening: u8,
    /// Hundredths of what the player sends that come back.
    pub(crate) backfire: u8,
}

impl FieldRules {
    /// The rows above the field, where pieces appear and turn.
    pub(crate) const fn headroom(self) -> u8 {
        let room = MAX_HEIGHT as u8 - self.height;
        match self.top_out {
            TopOut::Ceiling(_) => 0,
            _ if room < MOST_HEADROOM => room,
            _ => MOST_HEADROOM,
        }
    }

    pub(crate) fn empty_board(self) -> Board {
        Board::empty(self.width, self.height + self.headroom())
    }

    /// Empty but for the residue.
    pub(super) fn first_board(self) -> Board {
        let mut board = self.empty_board();
        for x in 0..self.residue as i8 {
            board.set(Point { x, y: 0 }, Some(Block::Grey));
        }
        board
    }
}

impl Rules {
    /// Where the top left of a new piece's box goes.
    pub(crate) const fn spawn(&self) -> Point {
        let (dx, dy) = self.rotation.spawn;
        Point { x: (self.field.width as i8 - 3) / 2 + dx, y: self.field.height as i8 - 1 + dy }
    }

    /// The rows of headroom on show: those where pieces appear, and one for kicks.
    pub(crate) fn rows_above(&self) -> u8 {
        if self.rotation.enters_above { 3 } else { 0 }
    }

    /// Before it steps down.
    pub(crate) fn new_piece(&self, dealt: Dealt) -> Piece {
        Piece::new(dealt, self.spawn(), self.rotation.shapes)
    }

    pub(crate) fn allows(&self, action: Action) -> bool {
        match action {
            Action::Left | Action::Right | Action::SoftDrop => true,
            Action::HardDrop => self.controls.has_hard_drop,
            Action::Hold => self.supply.has_hold,
            Action::Clockwise | Action::Anticlockwise | Action::HalfTurn => {
                Turn::of(action).is_some_and(|turn| self.rotation.turns.contains(&turn))
            }
            Action::SonicDrop | Action::ToLeftWall | Action::ToRightWall => {
                self.controls.are_the_players()
            }
        }
    }

    /// The fewest presses are known only for pieces that travel above the stack, at the player's
    /// own pace.
    pub(crate) fn judges_finesse(&self) -> bool {
        self.controls.are_the_players() && self.rotation.enters_above
    }

    /// Whether finesse faults are shown, and so a drag must be told from taps.
    pub(crate) fn counts_faults(&self) -> bool {
        self.judges_finesse() && !self.goal.is_duel()
    }

    /// Whether attacks can arrive.
    pub(crate) fn has_incoming(&self) -> bool {
        self.goal.is_duel() || self.garbage.backfire > 0
    }
}
