//! `review`: goes over a replay or a TETR.IO file with the bot.

mod json;
mod text;

use std::io::{Read, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::{Failure, input};
use crate::blocks::Seat;
use crate::foreign::{Foreign, Refusal, StatedGame, tetrio};
use crate::formats::output::Output;
use crate::formats::replay::{Playback, Replay};
use crate::reader::{Found, Kind};
use crate::review::native::WholeReview;
use crate::review::report::{Outline, RoundOutline, Tally};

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

pub(super) struct Reviewed {
    pub(super) review: WholeReview,
    /// With their figures over the whole game.
    pub(super) players: Vec<(String, Output)>,
    /// What is left out, and why.
    notes: Vec<String>,
}

/// What a file holds.
pub(super) enum Game {
    Played { replay: String, names: Vec<String>, is_cut_off: bool },
    Stated(StatedGame),
}

impl Args {
    pub(super) fn run(&self, stdin: &mut dyn Read, out: &mut dyn Write) -> Result<(), Failure> {
        let reviewed =
            Game::read(&self.replay, stdin)?.review(self.threads.unwrap_or_else(cores))?;
        match self.json {
            true => Ok(writeln!(out, "{}", json::of(&reviewed))?),
            false => Ok(text::write(&reviewed, self.boards, out)?),
        }
    }
}

pub(super) fn cores() -> NonZero<usize> {
    std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

impl Game {
    pub(super) fn read(argument: &Path, stdin: &mut dyn Read) -> Result<Self, Failure> {
        let Found { kind, text } = input::replay(argument, stdin, "review")?;
        let (text, names, is_cut_off) = match kind {
            Kind::TetrioGame => match tetrio::read(&text).map_err(Failure::of)? {
                Foreign::Game(game) => {
                    let names = game.views.iter().map(|view| view.name.clone()).collect();
                    (game.views[0].replay.clone(), names, game.is_cut_off)
                }
                Foreign::Stated(game) => return Ok(Self::Stated(game)),
                Foreign::Settings(_) => return Err(Failure::of(Refusal::Unknown)),
            },
            _ => (text, Vec::new(), false),
        };
        let replay = Replay::from_text(&text).map_err(Failure::of)?;
        let lineup = Playback::new(&replay).map_err(Failure::of)?.0.options.lineup;
        let entrants = lineup.map(|it| it.players.into_iter().map(|player| player.name).collect());
        Ok(Self::Played { replay: text, names: entrants.unwrap_or(names), is_cut_off })
    }

    pub(super) fn review(self, threads: NonZero<usize>) -> Result<Reviewed, Failure> {
        let (replay, names, is_cut_off) = match self {
            Self::Played { replay, names, is_cut_off } => (replay, names, is_cut_off),
            Self::Stated(game) => return Ok(Reviewed::of_stated(game)),
        };
        let review = WholeReview::of(&replay, threads).map_err(Failure::of)?;
        let outline = &review.outline;
        let player = |&seat: &Seat| {
            let name = names.get(seat as usize).filter(|name| !name.is_empty()).cloned();
            (name.unwrap_or_else(|| format!("player {}", seat as u8 + 1)), outline.output(seat))
        };
        let players = Seat::ALL[..outline.rounds[0].outputs.len()].iter().map(player).collect();
        let mut notes = Vec::new();
        if is_cut_off {
            notes.push("The file is cut off, and these are its whole rounds.".to_owned());
        }
        if !outline.knows_rules {
            notes.push("No move is judged, because the bot does not know these rules.".to_owned());
        }
        for (number, round) in (1..).zip(&outline.rounds) {
            if round.is_inexact {
                notes.push(format!("Round {number} did not come to the file's own results."));
            }
            if outline.knows_rules && round.is_left_out() {
                notes.push(format!("Round {number} is not judged, because the match is too long."));
            }
        }
        Ok(Reviewed { review, players, notes })
    }
}

impl Reviewed {
    fn of_stated(StatedGame { obstacle, players, winners }: StatedGame) -> Self {
        let round = |winner: Option<usize>| RoundOutline {
            winners: Vec::from_iter(winner.and_then(|index| Seat::ALL.get(index).copied())),
            is_over: true,
            ..RoundOutline::default()
        };
        let is_battle = !winners.is_empty();
        let rounds =
            if is_battle { winners.into_iter().map(round).collect() } else { vec![round(None)] };
        let reports = vec![vec![None; players.len()]; rounds.len()];
        let outline = Outline { knows_rules: false, is_battle, rounds };
        let note = format!(
            "These are the file's own figures. No move is judged, because it has {}.",
            obstacle.words()
        );
        Self { review: WholeReview { outline, reports }, players, notes: vec![note] }
    }

    /// Over all rounds.
    pub(super) fn tally(&self, player: usize) -> Tally {
        self.review.reports.iter().filter_map(|round| Some(&round[player].as_ref()?.tally)).sum()
    }
}
