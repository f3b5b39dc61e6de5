//! `verify`: plays a replay through, and prints what came of it.

mod source;
mod summary;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};
use std::path::PathBuf;

use clap::Args;

use super::Failure;
use crate::formats::replay::Session;
use summary::Summary;

#[derive(Args)]
pub(super) struct Verify {
    /// A replay's file, link or text, or - for standard input
    replay: PathBuf,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(&self, input: &mut dyn Read, out: &mut dyn Write) -> Result<(), Failure> {
        let replay = source::load(&self.replay, input)?;
        let session = Session::resume(&replay).map_err(Failure::of)?;
        let summary = Summary::of(session.spec(), session.engine());
        match self.json {
            true => writeln!(out, "{}", serde_json::to_string(&summary).map_err(Failure::of)?)?,
            false => write!(out, "{summary}")?,
        }
        Ok(())
    }
}
