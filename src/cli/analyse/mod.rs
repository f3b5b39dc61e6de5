//! `analyse`: a set-up's chance, its solutions, and the fewest to learn.

mod text;

use std::io::{BufWriter, Write};

use super::Failure;
use super::problem::{Problem, Progress, SLICE};
use super::review::cores;
use crate::solver::{self, Analysis, GivenUp, Report};

#[derive(clap::Args)]
pub(super) struct Analyse {
    #[command(flatten)]
    problem: Problem,
    /// List every solution and every queue that fails, and not only the first
    #[arg(long)]
    all: bool,
    /// Print everything, as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Analyse {
    pub(super) fn run(&self, out: &mut dyn Write, log: &mut dyn Write) -> Result<(), Failure> {
        let (pattern, field) = self.problem.read("analyse")?;
        let (lines, controls) = (self.problem.lines, self.problem.controls());
        let mut analysis = Analysis::on_threads(&field, &pattern, lines, controls, cores())
            .map_err(Failure::of)?;
        let mut progress = Progress::new(log);
        while !analysis.work_for(SLICE) {
            progress.say(|| stage_of(&analysis.report(0)));
        }
        let report = analysis.report(0);
        match report.given_up {
            Some(GivenUp::Chance) => {
                return Err(Failure::of(
                    "these queues take too long to search; percent gives their chance, with no limit",
                ));
            }
            Some(GivenUp::Solutions) => {
                _ = writeln!(
                    log,
                    "warning: there are too many solutions, so this is the chance alone"
                );
            }
            None => {}
        }
        let out = &mut BufWriter::new(out);
        if self.json {
            solver::write_json(&analysis, out)?;
            writeln!(out)?;
        } else {
            text::write(&analysis, &report, self.all, out)?;
        }
        Ok(out.flush()?)
    }
}

fn stage_of(report: &Report) -> String {
    let percent = report.percent;
    match report {
        Report { fewest: Some(fewest), .. } => {
            let count = fewest.solutions.len();
            format!("searching for the fewest: {count} so far, with {percent}% of the budget spent")
        }
        Report { chance: Some(chance), queues, .. } => {
            let solved = chance.solved;
            format!("searching for the solutions of {solved}/{queues} queues: {percent}%")
        }
        _ => format!("searching for the chance: {percent}%"),
    }
}
