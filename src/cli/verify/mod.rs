//! `verify`: plays a replay through, and prints what came of it.

mod source;
mod summary;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};
use std::path::PathBuf;

use clap::Args;

use super::Failure;
use crate::foreign::tetrio::Figures;
use crate::session::Session;
use source::Source;
use summary::Summary;

#[derive(Args)]
pub(super) struct Verify {
    /// A replay's file, link or text, a TETR.IO file, or - for standard input
    replay: PathBuf,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(&self, input: &mut dyn Read, out: &mut dyn Write) -> Result<(), Failure> {
        let replay = match source::load(&self.replay, input)? {
            Source::Replay(replay) => replay,
            Source::Tetrio(game) => return self.print_rounds(&game.figures(), out),
        };
        let session = Session::resume(&replay).map_err(Failure::of)?;
        let summary = Summary::of(session.spec(), session.engine());
        match self.json {
            true => writeln!(out, "{}", serde_json::to_string(&summary).map_err(Failure::of)?)?,
            false => write!(out, "{summary}")?,
        }
        Ok(())
    }

    fn print_rounds(&self, rounds: &[Vec<Figures>], out: &mut dyn Write) -> Result<(), Failure> {
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::json!({ "rounds": rounds }))?);
        }
        for (round, boards) in (1..).zip(rounds) {
            for (player, Figures { pieces, lines, attack, garbage_cleared, exact }) in
                (1..).zip(boards)
            {
                let verdict = if *exact { "exact" } else { "INEXACT" };
                write!(out, "round {round}, player {player}: {pieces} pieces, {lines} lines, ")?;
                writeln!(out, "{attack} attack, {garbage_cleared} garbage cleared: {verdict}")?;
            }
        }
        Ok(())
    }
}
