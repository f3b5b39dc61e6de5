//! What a review finds, as it passes from the bot to the page.

mod habit;
mod reason;

use serde::{Deserialize, Serialize};

use crate::blocks::{Block, Board, Kind, Point, Spin};
use crate::formats::situation::Situation;
use crate::time::Micros;
pub(crate) use habit::Habit;
pub(crate) use reason::{Reason, TSpin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    /// Over all rounds, without those that were undone.
    pub(crate) moves: Vec<Judged>,
    /// Round by round. In each, the turning point is first, and then the costliest.
    pub(crate) mistakes: Vec<Mistake>,
    /// With how many mistakes show each, the commonest first.
    pub(crate) habits: Vec<(Habit, u32)>,
    /// Only for a race.
    pub(crate) times: Option<Times>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Judged {
    /// Both count from 1, and the piece within its round.
    pub(crate) round: u32,
    pub(crate) piece: u32,
    /// On the replay's clock.
    pub(crate) began: Micros,
    pub(crate) took: Micros,
    pub(crate) situation: Situation,
    pub(crate) played: Move,
    /// How the position stood after it, from 0, which is lost, to 100.
    pub(crate) rating: u8,
    /// `None` if it was sound.
    pub(crate) severity: Option<Severity>,
    /// From 0 to 100.
    pub(crate) accuracy: u8,
    /// Its board was imported, and did not come to the file's own results.
    pub(crate) is_inexact: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mistake {
    /// Among the report's moves.
    pub(crate) index: usize,
    pub(crate) severity: Severity,
    pub(crate) reason: Reason,
    /// The cells that the reason is about, before any row is cleared.
    pub(crate) marks: Vec<Point>,
    /// The better move, and what follows it up to its payoff. Never empty.
    pub(crate) better: Vec<Move>,
    /// One column or one rotation away, the piece would have been fine.
    pub(crate) is_misdrop: bool,
    pub(crate) is_turning_point: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Move {
    pub(crate) kind: Kind,
    /// Before any row is cleared.
    pub(crate) cells: [Point; 4],
    pub(crate) holds: bool,
    pub(crate) rows: u8,
    pub(crate) spin: Spin,
}

/// One of the bot's best moves in a position, with what it would do next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alternative {
    /// Never empty.
    pub(crate) line: Vec<Move>,
    /// Against the best, in tenths of the unit of the aim.
    pub(crate) loss: u32,
}

/// Where a race's time went. The three add up to all of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Times {
    /// On the pieces that the goal needs, at the player's own pace.
    pub(crate) placing: Micros,
    /// Beyond twice the usual time for a piece.
    pub(crate) pausing: Micros,
    /// On the pieces beyond those.
    pub(crate) spare: Micros,
    /// The move that took longest.
    pub(crate) slowest: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Severity {
    Slip,
    Mistake,
    Blunder,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        ["slip", "mistake", "blunder"][self as usize]
    }
}

/// The board after these moves, without the rows that they fill.
pub(crate) fn board_after(situation: &Situation, moves: &[Move]) -> Board {
    let mut board = situation.position.board.clone();
    for &Move { kind, cells, .. } in moves {
        for at in cells {
            board.set(at, Some(Block::Piece(kind)));
        }
        board.clear_full_rows();
    }
    board
}

/// Their mean, as a percentage.
pub(crate) fn accuracy(each: impl Iterator<Item = u8>) -> Option<u8> {
    let (sum, count) = each.fold((0_u32, 0), |(sum, count), it| (sum + u32::from(it), count + 1));
    (sum + count / 2).checked_div(count).map(|mean| mean as u8)
}
