//! `verify`: plays a replay through, and prints what came of it.

mod summary;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, input};
use crate::foreign::tetrio::{self, Figures};
use crate::formats::replay::{Replay, ReplayError};
use crate::reader::{Found, Kind};
use crate::session::Session;
use crate::text::Excerpt;
use summary::Summary;

const WANTED: &str = "a replay of Fourfall or of TETR.IO";
const REPLAYS: &[Kind] = &[Kind::Review, Kind::Replay];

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
        let Found { kind, text } = self.find(stdin)?;
        let replay = match kind {
            Kind::Replay | Kind::Review => Replay::from_text(&text).map_err(Failure::of)?,
            Kind::TetrioGame => {
                return self
                    .print_rounds(&tetrio::play(&text).map_err(Failure::of)?.figures(), out);
            }
            _ => return Err(input::wrong_kind(kind, "verify", WANTED).into()),
        };
        let session = Session::resume(&replay).map_err(Failure::of)?;
        let summary = Summary::of(session.spec(), session.engine());
        match self.json {
            true => writeln!(out, "{}", serde_json::to_string(&summary).map_err(Failure::of)?)?,
            false => write!(out, "{summary}")?,
        }
        Ok(())
    }

    fn find(&self, stdin: &mut dyn Read) -> Result<Found, String> {
        let text = if self.replay == Path::new("-") {
            input::text_of(stdin).map_err(|error| format!("cannot read the input: {error}"))?
        } else if let Some(text) = input::file(&self.replay)? {
            text
        } else {
            let text = self.replay.to_string_lossy();
            return input::find(text.to_string(), REPLAYS).ok_or_else(|| {
                format!(
                    "{} is not a file, a link with \"#replay=\" or a replay's text",
                    Excerpt(&text)
                )
            });
        };
        input::find(text, REPLAYS).ok_or_else(|| ReplayError::NotAReplay.to_string())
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
