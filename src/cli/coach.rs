//! `coach`: fits the review to real matches, and measures it on them.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::review::{self, cores};
use crate::blocks::Kind;
use crate::review::chance::fitting::{self, Sample};
use crate::review::file::GameFile;
use crate::review::report::peers::Peers;
use crate::review::report::{Cause, Habit, RoundReport, Tally};
use crate::review::whole;

/// Where each range of paces but the first begins, in pieces a second.
const PACES: [f64; 3] = [0.9, 1.15, 1.4];

#[derive(clap::Args)]
pub(super) struct Args {
    job: Job,
    /// Matches from TETR.IO. Any that cannot be played is left out
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Rewrite the job's file in src/review/, which the next build embeds
    #[arg(long)]
    write: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Job {
    /// The Brier score of the chance to win, and its best weights
    Fit,
    /// What whole reviews say, and the players' figures by pace
    Survey,
}

impl Args {
    pub(super) fn run(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let games = self.files.iter().map(|path| review::read(path, &mut io::empty()));
        let games = games.filter(|game| !matches!(game, Ok(GameFile::Stated(_))));
        let games = games.collect::<Result<Vec<_>, _>>()?;
        let (path, text) = match self.job {
            Job::Fit => ("src/review/chance/weights.txt", fit(games, out)?),
            Job::Survey => ("src/review/report/peers.txt", survey(games, out)?),
        };
        if self.write {
            std::fs::write(Path::new(path), text + "\n")?;
            writeln!(out, "Wrote {path}. Raise the review's VERSION, and build again.")?;
        }
        Ok(())
    }
}

fn fit(games: Vec<GameFile>, out: &mut dyn Write) -> Result<String, Failure> {
    let mut matches: Vec<Vec<Sample>> = Vec::new();
    for game in games {
        if let GameFile::Played { replay, .. } = game {
            matches.push(whole::samples(&replay, cores()).map_err(Failure::of)?);
        }
    }
    if matches.iter().filter(|samples| !samples.is_empty()).count() < 2 {
        return Err(Failure::of("it takes two matches or more"));
    }
    let weights = format!("{:?}", fitting::fit(&Vec::from_iter(matches.iter().flatten())));
    writeln!(out, "Brier score of the built-in weights: {:.4}", fitting::brier(&matches))?;
    writeln!(out, "Cross-validated by match: {:.4}", fitting::cross_validated(&matches))?;
    writeln!(out, "Best weights: {weights}")?;
    Ok(weights)
}

fn survey(games: Vec<GameFile>, out: &mut dyn Write) -> Result<String, Failure> {
    let (mut reports, mut players) = (Vec::new(), Vec::new());
    for game in games {
        let reviewed = game.review(cores()).map_err(Failure::of)?;
        players.extend(
            reviewed
                .players
                .iter()
                .enumerate()
                .map(|(it, (name, _))| (name.clone(), reviewed.tally(it))),
        );
        let seated = reviewed.review.reports.into_iter().flat_map(|it| it.into_iter().enumerate());
        reports.extend(seated.filter_map(|(seat, report)| Some((seat, report?))));
    }
    write_rounds(&reports, out)?;
    for habit in Habit::all() {
        let named = players.iter().filter(|(_, it)| it.named_habits().contains(&habit)).count();
        let cases: u32 = players.iter().map(|(_, it)| it.habits[habit as usize].count).sum();
        writeln!(
            out,
            "{}: {cases} cases, named in {named} of {} reviews",
            habit.name(),
            players.len()
        )?;
    }
    let range = |tally: &Tally| PACES.partition_point(|&from| from <= tally.output.pps());
    players.sort_by(|a, b| a.1.output.pps().total_cmp(&b.1.output.pps()));
    let rows = players
        .chunk_by(|a, b| range(&a.1) == range(&b.1))
        .map(|it| format!("{:.4?},\n", peers(it)));
    Ok(format!("[\n{}]", String::from_iter(rows)))
}

fn write_rounds(reports: &[(usize, RoundReport)], out: &mut dyn Write) -> io::Result<()> {
    let all = || reports.iter().map(|(_, report)| report);
    let pieces = Vec::from_iter(all().filter_map(|it| Some(it.moves[it.turning_point?].piece)));
    let early = pieces.iter().filter(|&&piece| piece as usize <= Kind::ALL.len()).count();
    let mut causes = [0; 5];
    for (seat, report) in reports {
        let Some(story) = report.story.filter(|it| it.loser as usize == *seat) else { continue };
        causes[match story.cause {
            Cause::Burst(_) => 0,
            Cause::WornDown { .. } => 1,
            Cause::Buried { .. } => 2,
            Cause::OwnStack => 3,
            Cause::Stalled { .. } | Cause::GaveUp => 4,
        }] += 1;
    }
    let [burst, worn, buried, own, left] = causes;
    writeln!(
        out,
        "Lost to a burst {burst}, worn down {worn}, buried {buried}, by the stack {own}, stopped {left}"
    )?;
    writeln!(out, "Turning points: {}, of which {early} in the first bag", pieces.len())?;
    let mut verdicts = [0; 4];
    for judged in all().flat_map(|report| &report.moves) {
        verdicts[judged.fault.as_ref().map_or(0, |it| it.severity as usize + 1)] += 1;
    }
    writeln!(out, "Sound, slips, mistakes and blunders: {verdicts:?}")?;
    let mut accuracies = Vec::from_iter(all().filter_map(|report| report.tally.accuracy()));
    accuracies.sort_unstable();
    let at =
        [5, 25, 50, 75, 95].map(|it| accuracies.get(accuracies.len() * it / 100).unwrap_or(&0));
    writeln!(out, "Accuracy of a board, at the 5th, 25th, 50th, 75th and 95th percentile: {at:?}")
}

/// The slowest is first.
fn peers(players: &[(String, Tally)]) -> Peers {
    let sum: Tally = players.iter().map(|(_, tally)| tally).sum();
    Peers {
        paces: [0, players.len() - 1].map(|index| players[index].1.output.pps() as f32),
        matches: players.len() as u32,
        players: BTreeSet::from_iter(players.iter().map(|(name, _)| name)).len() as u32,
        pps: sum.output.pps() as f32,
        apm: sum.output.apm() as f32,
        vs: sum.output.vs() as f32,
        accuracy: sum.accuracy().unwrap_or(0).into(),
        skills: sum.skills.map(|it| it.value().unwrap_or(0.0)),
        habits: sum.habits.map(|it| it.count as f32 / sum.moves.max(1) as f32),
    }
}
