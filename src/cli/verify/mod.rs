//! `verify`: plays a replay through, and prints what came of it.

mod summary;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};
use std::path::PathBuf;

use clap::Args;

use super::{Failure, input};
use crate::foreign::tetrio::{self, Figures};
use crate::formats::replay::Replay;
use crate::reader::{Found, Kind};
use crate::session::Session;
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
    pub(super) fn run(&self, stdin: &mut dyn Read, out: &mut dyn Write) -> Result<(), Failure> {
        let Found { kind, text } = input::replay(&self.replay, stdin, "verify")?;
        if kind == Kind::TetrioGame {
            return self.print_rounds(&tetrio::play(&text).map_err(Failure::of)?.figures(), out);
        }
        let replay = Replay::from_text(&text).map_err(Failure::of)?;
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
