//! A review in words.

use std::io::{self, Write};

use crate::blocks::Point;
use crate::moves::WIDTH;
use crate::review::file::Reviewed;
use crate::review::json;
use crate::review::report::{
    Cause, Habit, Judged, Move, RoundOutline, RoundReport, Severity, Unit,
};
use crate::time::{Micros, SECOND};

pub(super) fn write(reviewed: &Reviewed, draws_all: bool, out: &mut dyn Write) -> io::Result<()> {
    let Reviewed { review, players, notes } = reviewed;
    for (number, (round, reports)) in (1..).zip(review.outline.rounds.iter().zip(&review.reports)) {
        if players.len() > 1 {
            writeln!(out, "Round {number}: {}", result(round, reviewed))?;
        }
        for (seat, report) in reports.iter().enumerate() {
            if let Some(report) = report {
                write_report(report, seat, &players[seat].0, draws_all, out)?;
            }
        }
    }
    for (index, (name, output)) in players.iter().enumerate() {
        write!(out, "{name}: {} pieces, {:.2} PPS", output.pieces, output.pps())?;
        if review.outline.is_battle {
            write!(out, ", {:.1} APM, {:.1} VS", output.apm(), output.vs())?;
        }
        let tally = reviewed.tally(index);
        if let Some(accuracy) = tally.accuracy() {
            let habits = Vec::from_iter(tally.named_habits().into_iter().map(Habit::name));
            let habits = if habits.is_empty() { "none".to_owned() } else { habits.join(", ") };
            write!(out, ", accuracy {accuracy}%; habits: {habits}")?;
        }
        writeln!(out)?;
    }
    notes.iter().try_for_each(|note| writeln!(out, "{note}"))
}

fn result(round: &RoundOutline, reviewed: &Reviewed) -> String {
    let names = round.winners.iter().map(|&seat| reviewed.players[seat as usize].0.as_str());
    let result = match Vec::from_iter(names)[..] {
        [] if round.is_over => "nobody won".to_owned(),
        [] => "broken off".to_owned(),
        ref names => format!("{} won", names.join(" and ")),
    };
    if round.length == 0 { result } else { format!("{result} after {} s", seconds(round.length)) }
}

fn write_report(
    report: &RoundReport,
    seat: usize,
    name: &str,
    draws_all: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(accuracy) = report.tally.accuracy() else { return Ok(()) };
    writeln!(out, "  {name}: accuracy {accuracy}%")?;
    if let Some(story) = report.story.filter(|story| story.loser as usize == seat) {
        writeln!(out, "    {}", words_of(story.cause))?;
    }
    for (index, judged) in report.moves.iter().enumerate() {
        let is_turning_point = report.turning_point == Some(index);
        let Some(fault) = &judged.fault else { continue };
        if fault.severity == Severity::Slip && !is_turning_point {
            continue;
        }
        let cost = match report.unit {
            Unit::Chance => format!(
                "{:.0} points of a {:.0}% chance",
                judged.cost,
                100.0 * judged.chance.unwrap_or(0.0)
            ),
            Unit::Seconds => format!("{:.1} s", judged.cost),
            Unit::Pieces => format!("{:.1} pieces", judged.cost),
            Unit::Points => format!("{:.0} points", judged.cost),
        };
        writeln!(
            out,
            "    piece {} at {} s: {}{}, {}; it cost {cost}{}",
            judged.piece,
            seconds(judged.began),
            fault.severity.name(),
            if fault.mistake.is_misdrop { " by a misdrop" } else { "" },
            json::name_of(fault.mistake.reason).replace('-', " "),
            if is_turning_point { ", and was the turning point" } else { "" },
        )?;
        if is_turning_point || draws_all {
            draw(judged, [judged.played, fault.mistake.better[0]], out)?;
        }
    }
    Ok(())
}

fn words_of(cause: Cause) -> String {
    match cause {
        Cause::Burst(burst) => format!(
            "took {} lines in {} s from {} s on, and cancelled {}",
            burst.lines,
            burst.seconds(),
            seconds(burst.from),
            burst.cancelled
        ),
        Cause::WornDown { from, taken, sent } => {
            format!("took {taken} lines from {} s on, and attacked for {sent}", seconds(from))
        }
        Cause::Buried { grey_rows, from, taken } => {
            let blow = (taken > 0)
                .then(|| format!("took {taken} lines from {} s on, and ", seconds(from)));
            format!("{}could not dig out of {grey_rows} rows of garbage", blow.unwrap_or_default())
        }
        Cause::OwnStack => "topped out with little garbage".to_owned(),
        Cause::Stalled { pause } => format!("stopped playing for {} s", seconds(pause)),
        Cause::GaveUp => "gave the round up with room to spare".to_owned(),
    }
}

/// The played move, and beside it the better one.
fn draw(judged: &Judged, moves: [Move; 2], out: &mut dyn Write) -> io::Result<()> {
    let position = &judged.situation.position;
    let tops = moves.iter().map(|it| it.cells[0].y + 1);
    for y in (0..tops.fold(position.board.stack_height() as i8, i8::max)).rev() {
        let [played, better] = moves.map(|Move { kind, cells, .. }| {
            let sign = |at| match position.board.block(at) {
                _ if cells.contains(&at) => kind.letter(),
                Some(_) => '#',
                None => '.',
            };
            String::from_iter((0..WIDTH as i8).map(|x| sign(Point { x, y })))
        });
        writeln!(out, "      {played}  {better}")?;
    }
    let hold = position.hold.map_or('-', |kind| kind.letter());
    let (queue, waiting) = (position.queue_text(), position.incoming);
    writeln!(
        out,
        "      played      better      hold {hold}, pieces {queue}, {waiting} lines waiting"
    )
}

fn seconds(time: Micros) -> u64 {
    time / SECOND
}
