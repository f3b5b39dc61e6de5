//! `solve` and `percent`: perfect clears.

use std::io::Write;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::{Failure, known_rules};
use crate::blocks::{Options, Setup, practice};
use crate::formats::fumen;
use crate::moves::{Field, KnownRules};
use crate::solver::{Controls, MOST_LINES, OutOfNodes, Pattern, Picture, Queue, Room, Solver};

const USUAL_LINES: u8 = 4;
const REPORT_EVERY: Duration = Duration::from_secs(1);
/// Between two looks at the clock. What the solver has ruled out lasts from one slice to the next.
const SLICE: u64 = 3_000_000;

#[derive(clap::Args)]
pub(super) struct Problem {
    /// A queue such as IOLJSZT, or a pattern such as 'I,[SZ]p2,*p4'
    pattern: String,
    /// Settled rows of 10 down to the floor, joined by '/'; '.' is empty and '#' filled
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true)]
    board: Option<String>,
    /// The lines to clear, 1 to 6 [default: 4, or the nearest that board and pattern allow]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MOST_LINES)))]
    lines: Option<u8>,
    /// Play the pieces strictly in order
    #[arg(long)]
    no_hold: bool,
    /// Turn by quarters only, as solution-finder does
    #[arg(long)]
    no_half_turns: bool,
    /// Whose kicks: standard or league
    #[arg(long, default_value = "standard", value_parser = known_rules)]
    rules: KnownRules,
}

#[derive(clap::Args)]
pub(super) struct Solve {
    #[command(flatten)]
    problem: Problem,
    /// Print every perfect clear, one a line
    #[arg(long)]
    all: bool,
}

/// A problem that has been checked, with the work on it so far.
pub(super) struct Work<'a> {
    pattern: Pattern,
    room: Room,
    solver: Solver,
    /// The pieces of a queue that can make a difference.
    pieces_of_use: usize,
    log: &'a mut dyn Write,
    reported: Instant,
}

impl Problem {
    pub(super) fn percent(&self, out: &mut dyn Write, log: &mut dyn Write) -> Result<(), Failure> {
        let (solved, all) = self.check(log)?.count();
        Ok(writeln!(out, "{solved}/{all}")?)
    }

    pub(super) fn check<'a>(&self, log: &'a mut dyn Write) -> Result<Work<'a>, Failure> {
        let pattern = Pattern::parse(&self.pattern).map_err(Failure::of)?;
        // A lone dash is how lists of counts write the empty board.
        let board = self.board.clone().filter(|board| board != "-").unwrap_or_default();
        let setup = Setup::new(practice(), &Options { board, ..Options::default() });
        let room =
            self.room_in(&Field::of(&setup.map_err(Failure::of)?.board), pattern.pieces())?;
        let (has_hold, has_half_turns) = (!self.no_hold, !self.no_half_turns);
        let solver = Solver::new(Controls { rules: self.rules, has_hold, has_half_turns });
        let pieces_of_use = room.pieces() + usize::from(has_hold);
        Ok(Work { pattern, room, solver, pieces_of_use, log, reported: Instant::now() })
    }

    fn room_in(&self, field: &Field, pieces: usize) -> Result<Room, String> {
        let fitness = |room: &Room| {
            (room.pieces().saturating_sub(pieces), room.lines().abs_diff(USUAL_LINES))
        };
        let room = match self.lines {
            Some(lines) => Room::of(field, lines),
            None => Room::all_of(field).min_by_key(fitness),
        };
        let (height, lines) = (field.height(), self.lines.unwrap_or(MOST_LINES));
        match room {
            Some(room) if room.pieces() <= pieces => Ok(room),
            Some(room) => {
                let (lines, needed) = (room.lines(), room.pieces());
                Err(format!("pattern: {lines} lines take {needed} pieces, and it has {pieces}"))
            }
            None if height > lines => {
                Err(format!("board: it is {height} high, which is over {lines} lines"))
            }
            None if self.lines.is_some() => {
                Err(format!("lines: whole pieces cannot fill {lines} lines of this board"))
            }
            None => Err(format!("board: whole pieces cannot fill it in up to {lines} lines")),
        }
    }
}

impl Work<'_> {
    /// The queues that have a perfect clear, and all.
    pub(super) fn count(&mut self) -> (u64, u64) {
        let mut solved = 0;
        let weight = self.for_each_queue(&mut |solver, room, queue| {
            solved += u64::from(solver.solve(room, queue)?.is_some());
            Ok(true)
        });
        (solved * weight, self.pattern.count())
    }

    /// Until `work` gives false. It is called again for a queue whose slice has run out. Gives the
    /// number of whole queues that each stands for.
    fn for_each_queue(
        &mut self,
        work: &mut dyn FnMut(&mut Solver, Room, Queue) -> Result<bool, OutOfNodes>,
    ) -> u64 {
        let (queues, weight) = self.pattern.queues(self.pieces_of_use);
        for (done, queue) in (0..).zip(queues) {
            let goes_on = (1..).find_map(|slices| {
                if self.reported.elapsed() > REPORT_EVERY {
                    let (done, all) = (done * weight, self.pattern.count());
                    _ = writeln!(self.log, "searching: {done} of {all} queues are done");
                    self.reported = Instant::now();
                }
                // Growing, so that it ends even if the solver forgets as much as it learns.
                self.solver.nodes_left = slices * SLICE;
                work(&mut self.solver, self.room, queue).ok()
            });
            if goes_on == Some(false) {
                break;
            }
        }
        weight
    }
}

impl Solve {
    pub(super) fn run(&self, out: &mut dyn Write, log: &mut dyn Write) -> Result<(), Failure> {
        let (mut printed, mut failure) = (FxHashSet::default(), None);
        self.problem.check(log)?.for_each_queue(&mut |solver, room, queue| {
            let mut print = |picture: &Picture| {
                if failure.is_none() && printed.insert(picture.clone()) {
                    failure = print(picture, out).err();
                }
            };
            if self.all {
                solver.solve_all(room, queue, &Picture::of(room), &mut print)?;
            } else if let Some(line) = solver.solve(room, queue)? {
                print(&line.into_iter().fold(Picture::of(room), |it, next| it.with(next)));
            }
            Ok(failure.is_none() && (self.all || printed.is_empty()))
        });
        let none = printed.is_empty().then(|| "there is no perfect clear".to_owned().into());
        failure.or(none).map_or(Ok(()), Err)
    }
}

fn print(picture: &Picture, out: &mut dyn Write) -> Result<(), Failure> {
    Ok(writeln!(out, "{}", fumen::write_picture(&|at| picture.block(at)).map_err(Failure::of)?)?)
}
