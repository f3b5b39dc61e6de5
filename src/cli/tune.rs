//! `tune`: improves the weights of one aim by self-play.

use std::fs;
use std::path::PathBuf;

use crate::aim::Aim;
use crate::bot::tuning::{Tally, Tuner};

const REPORTS: u64 = 20;
/// The rate falls evenly to this share of what it was at first.
const LAST_RATE: f32 = 0.05;

#[derive(clap::Args)]
pub(super) struct Args {
    /// attack, score, sprint, dig or league
    #[arg(value_parser = aim_named)]
    aim: Aim,
    /// Moves to play in all
    #[arg(long, default_value_t = 1_000_000)]
    moves: u64,
    /// The search's budget for each move
    #[arg(long, default_value_t = 2000)]
    nodes: u32,
    /// The learning rate at first
    #[arg(long, default_value_t = 0.001, value_parser = rate)]
    rate: f32,
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Start from random weights, with this many blocks of 32 hidden units
    #[arg(long, value_name = "BLOCKS", value_parser = clap::value_parser!(u8).range(1..=4))]
    afresh: Option<u8>,
    /// Start from this file, and not from the built-in weights
    #[arg(long, value_name = "FILE", conflicts_with = "afresh")]
    from: Option<PathBuf>,
    /// Where to write the weights [default: src/bot/weights/AIM.bin]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<(), String> {
    let Args { aim, moves, nodes, seed, .. } = *args;
    let mut tuner = match (args.afresh, &args.from) {
        (Some(blocks), _) => Tuner::afresh(aim, blocks.into(), seed),
        (None, Some(path)) => {
            let name = path.display();
            let bytes = fs::read(path).map_err(|error| format!("cannot read {name}: {error}"))?;
            Tuner::resume(aim, &bytes, seed)
                .ok_or_else(|| format!("{name} does not hold weights for this version"))?
        }
        (None, None) => Tuner::new(aim, seed),
    };
    let out =
        args.out.clone().unwrap_or_else(|| format!("src/bot/weights/{}.bin", aim.name()).into());
    // Checked before the work is done, and without touching weights that are there.
    let unwritable = |error| format!("cannot write {}: {error}", out.display());
    fs::OpenOptions::new().create(true).append(true).open(&out).map_err(unwritable)?;
    let mut played = 0;
    while played < moves {
        let mut tally = Tally::default();
        while tally.moves < moves.div_ceil(REPORTS).min(moves - played) {
            let done = (played + tally.moves) as f32 / moves as f32;
            tuner.round(nodes, args.rate * (1.0 - done * (1.0 - LAST_RATE)), &mut tally);
        }
        played += tally.moves;
        let count = tally.moves as f64;
        eprintln!(
            "{played} moves: {:.3} earned a move, {:.2} losses in 1000 moves, error {:.2}",
            tally.earned / count,
            1000.0 * tally.losses as f64 / count,
            (tally.squared_error / count).sqrt()
        );
        // A long run may be stopped early.
        fs::write(&out, tuner.weights()).map_err(unwritable)?;
    }
    eprintln!("Wrote {}. Build again to use it.", out.display());
    Ok(())
}

fn aim_named(name: &str) -> Result<Aim, String> {
    let found = Aim::ALL.into_iter().find(|aim| aim.name() == name);
    found.ok_or_else(|| format!("the aims are {}", Aim::ALL.map(Aim::name).join(", ")))
}

fn rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (0.0..=1.0).contains(rate)).ok_or("expected 0 to 1")
}
