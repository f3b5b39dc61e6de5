//! An analysis for a person to read.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::blocks::Kind;
use crate::cli::Failure;
use crate::cli::problem::percentage;
use crate::solver::{Analysis, Fewest, Report, Solution};

const LINE_WIDTH: usize = 80;
/// Unless all are asked for.
const FAILED_LISTED: usize = 48;
const SOLUTIONS_LISTED: usize = 5;

struct Page<'a> {
    out: &'a mut dyn Write,
    queues: u64,
    lists_all: bool,
}

pub(super) fn write(
    analysis: &Analysis,
    report: &Report,
    lists_all: bool,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let Report { lines, queues, .. } = *report;
    let solved = report.chance.as_ref().map_or(0, |chance| chance.solved);
    let share = percentage(solved, queues);
    writeln!(out, "Chance of a {lines}-line perfect clear: {solved}/{queues} ({share})")?;
    let mut page = Page { out, queues, lists_all };
    if solved < queues {
        page.failed(analysis, queues - solved)?;
    }
    if let (Some(solutions), Some(fewest), 1..) = (&report.solutions, &report.fewest, solved) {
        if let Some(saves) = report.saves {
            page.saves(saves)?;
        }
        page.best(analysis, solutions.count)?;
        page.fewest(fewest)?;
    }
    Ok(())
}

impl Page<'_> {
    /// Says how many of the list to give.
    fn heading(&mut self, title: &str, count: usize, usual: usize) -> io::Result<usize> {
        if self.lists_all || count <= usual {
            writeln!(self.out, "\n{title}: {count}")?;
            return Ok(count);
        }
        writeln!(
            self.out,
            "\n{title}: {count} (the first {usual} are here; --all lists the rest)"
        )?;
        Ok(usual)
    }

    fn failed(&mut self, analysis: &Analysis, count: u64) -> io::Result<()> {
        let listed = self.heading("Queues that fail", count as usize, FAILED_LISTED)?;
        let mut line = String::new();
        for queue in analysis.failed().take(listed) {
            if line.len() + 2 + queue.len() > LINE_WIDTH {
                writeln!(self.out, "{}", std::mem::take(&mut line))?;
            }
            line.extend(["  ", &queue]);
        }
        writeln!(self.out, "{line}")
    }

    fn saves(&mut self, saves: [u64; Kind::ALL.len()]) -> io::Result<()> {
        writeln!(self.out, "\nQueues that can save each piece")?;
        let mut saves = Vec::from_iter(Kind::ALL.into_iter().zip(saves));
        saves.sort_by_key(|&(_, count)| Reverse(count));
        let width = self.queues.to_string().len();
        for (kind, count) in saves {
            let share = percentage(count, self.queues);
            writeln!(self.out, "  {}  {count:>width$}  {share:>7}", kind.letter())?;
        }
        Ok(())
    }

    fn best(&mut self, analysis: &Analysis, count: usize) -> Result<(), Failure> {
        let listed = self.heading("Solutions, best first", count, SOLUTIONS_LISTED)?;
        for (number, solution) in (1..).zip(analysis.solutions().take(listed)) {
            let caption = format!("{number}. Solves {}", self.share(solution.queues));
            self.draw(&solution, caption)?;
        }
        Ok(())
    }

    fn fewest(&mut self, fewest: &Fewest) -> Result<(), Failure> {
        let (count, mut before) = (fewest.solutions.len(), 0);
        let proof = if fewest.is_proved { "proved" } else { "the best found, and not proved" };
        writeln!(self.out, "\nFewest to learn, in the order to learn them: {count} ({proof})")?;
        for ((number, solution), &total) in (1..).zip(&fewest.solutions).zip(&fewest.totals) {
            let caption = format!("{number}. Adds {}, for {}", total - before, self.share(total));
            self.draw(solution, caption)?;
            before = total;
        }
        Ok(())
    }

    fn share(&self, count: u64) -> String {
        format!("{count}/{} ({})", self.queues, percentage(count, self.queues))
    }

    /// With its caption and its fumen at the side.
    fn draw(&mut self, solution: &Solution, caption: String) -> Result<(), Failure> {
        let (mut rows, mut notes) =
            (solution.picture.split('/'), [caption, solution.fumen()].into_iter());
        writeln!(self.out)?;
        loop {
            match (rows.next(), notes.next()) {
                (row, Some(note)) => writeln!(self.out, "  {:10}   {note}", row.unwrap_or(""))?,
                (Some(row), None) => writeln!(self.out, "  {row}")?,
                (None, None) => return Ok(()),
            }
        }
    }
}
