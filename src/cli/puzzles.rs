//! `puzzles`: makes the game's puzzles.

use std::io::Write;

use super::Failure;
use crate::learn::making;

#[derive(clap::Args)]
pub(super) struct Puzzles {
    /// How many of each theme
    #[arg(long, default_value_t = 120)]
    each: usize,
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl Puzzles {
    pub(super) fn run(&self, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(making::puzzles(self.each, self.seed).try_for_each(|line| writeln!(out, "{line}"))?)
    }
}
