//! `perft`: the number of ways to place a queue.

use std::io::Write;

use clap::Args;

use super::Failure;
use crate::blocks::{Options, Setup, practice};
use crate::moves::{self, Field};

/// The count of a longer queue could overflow, and would take years.
const MOST_PIECES: usize = 10;

#[derive(Args)]
pub(super) struct Perft {
    /// The pieces in order, such as IOLJSZ
    queue: String,
    /// Settled rows of 10 down to the floor, joined by '/'; '.' is empty and '#' filled
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true)]
    board: Option<String>,
}

impl Perft {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        if let Some(digit) = self.queue.chars().find(char::is_ascii_digit) {
            let hint = "pieces spawn facing north, and the depth is the queue's length";
            return Err(format!("queue: unexpected digit {digit}; {hint}").into());
        }
        // A lone dash is how lists of counts write the empty board.
        let board = self.board.filter(|board| board != "-").unwrap_or_default();
        let options = Options { queue: self.queue, board, ..Options::default() };
        let setup = Setup::new(practice(), &options).map_err(Failure::of)?;
        let queue: Vec<_> = setup.queue.iter().map(|dealt| dealt.kind).collect();
        if !(1..=MOST_PIECES).contains(&queue.len()) {
            let count = queue.len();
            return Err(format!("queue: expected 1 to {MOST_PIECES} pieces, not {count}").into());
        }
        Ok(writeln!(out, "{}", moves::perft(&Field::of(&setup.board), &queue))?)
    }
}
