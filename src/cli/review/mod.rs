//! `review`: goes over a replay or a TETR.IO file with the bot.

mod text;

use std::io::{Read, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::{Failure, input};
use crate::review::file::GameFile;
use crate::review::json;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay's file, link or text, a TETR.IO file, or - for standard input
    replay: PathBuf,
    /// Print the review as one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw the board at each mistake and blunder, and not only at a turning point
    #[arg(long, conflicts_with = "json")]
    boards: bool,
    /// The report is the same with any number [default: one for each core]
    #[arg(long)]
    threads: Option<NonZero<usize>>,
}

impl Args {
    pub(super) fn run(&self, stdin: &mut dyn Read, out: &mut dyn Write) -> Result<(), Failure> {
        let threads = self.threads.unwrap_or_else(cores);
        let reviewed = read(&self.replay, stdin)?.review(threads).map_err(Failure::of)?;
        match self.json {
            true => Ok(writeln!(out, "{}", json::of(&reviewed))?),
            false => Ok(text::write(&reviewed, self.boards, out)?),
        }
    }
}

pub(super) fn cores() -> NonZero<usize> {
    std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

pub(super) fn read(argument: &Path, stdin: &mut dyn Read) -> Result<GameFile, Failure> {
    GameFile::read(input::replay(argument, stdin, "review")?).map_err(Failure::of)
}
