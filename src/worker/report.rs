//! Runs a review, and writes its report as the page draws it.
//!
//! The first line has the number of the first piece, how many were sound, and the ratings. Each
//! further line is a mistake, in fields parted by tabs: board, queue and hold; the piece's number;
//! severity and reason, as keys of strings, with the reason's count; the two pictures; and the key
//! of the better one's caption.

use crate::blocks::{Point, Seat, practice};
use crate::formats::replay::Replay;
use crate::review::{Mistake, Move, Report, Review};

/// A picture has at least this many rows, and one to spare above all that is in it.
const FEWEST_ROWS: i8 = 6;

pub(super) fn review(replay: &str, seat: Seat, reply: &mut dyn FnMut(&str)) {
    let review = Replay::from_text(replay).ok().and_then(|replay| Review::new(&replay, seat).ok());
    let Some(mut review) = review else { return reply("error replay") };
    let mut shown = 0;
    while review.step() {
        let percent = (review.progress() * 100.0) as u32;
        if std::mem::replace(&mut shown, percent) != percent {
            reply(&format!("progress {percent}"));
        }
    }
    reply(&write(&review.report()));
}

fn write(report: &Report) -> String {
    let mut text = format!("report {} {}", report.first_piece, report.sound);
    report.ratings.iter().for_each(|rating| text += &format!(" {rating}"));
    report.mistakes.iter().for_each(|mistake| text += &format!("\n{}", fields(mistake).join("\t")));
    text
}

fn fields(mistake: &Mistake) -> [String; 10] {
    let Mistake { position, played, better, reason, .. } = mistake;
    let stack: Vec<_> = position.board.rsplit('/').filter(|row| !row.is_empty()).collect();
    let tops = [played, better].into_iter().flat_map(|choice| choice.cells).map(|cell| cell.y + 1);
    let rows = tops.fold(stack.len() as i8, i8::max).saturating_add(1).max(FEWEST_ROWS);
    let caption = match (better.holds, played.holds) {
        (true, false) => "review.better.held",
        (false, true) => "review.better.unheld",
        _ => "review.better",
    };
    [
        position.board.clone(),
        position.queue.clone(),
        position.hold.iter().map(|kind| kind.letter()).collect(),
        mistake.piece.to_string(),
        mistake.severity.key().to_owned(),
        reason.key().to_owned(),
        reason.count().unwrap_or(0).to_string(),
        picture(&stack, played, rows),
        picture(&stack, better, rows),
        caption.to_owned(),
    ]
}

/// From the top left: `.` is empty, `#` the stack, and a letter the piece. `stack` is floor first.
fn picture(stack: &[&str], choice: &Move, rows: i8) -> String {
    let symbol = |at: Point| match stack.get(at.y as usize).map(|row| row.as_bytes()[at.x as usize])
    {
        _ if choice.cells.contains(&at) => choice.kind.letter(),
        None | Some(b'.') => '.',
        Some(_) => '#',
    };
    let row = |y| (0..practice().width as i8).map(move |x| Point { x, y });
    (0..rows).rev().flat_map(row).map(symbol).collect()
}
