//! Writing a position, or a whole game, as a fumen.

use super::field::{CELLS, Field, GREY, Placement, WIDTH};
use super::{COMMENT_BASE, DIGITS, FumenError, GUIDELINE_COLOURS, HAS_COMMENT, MAX_TEXT};
use crate::blocks::{Event, Game};
use crate::formats::replay::Playback;

const MOST_UNCHANGED_PAGES: u8 = 63;

/// The settled cells, with the hold, the piece in play and the previews as a queue comment.
pub(crate) fn write_position(game: &Game) -> Result<String, FumenError> {
    let mut writer = Writer::new(game)?;
    writer.page(field_of(game)?, None, &queue_comment(game));
    writer.finish()
}

/// A page for each piece that locks, from here to the end of the replay.
pub(crate) fn write_game(mut playback: Playback) -> Result<String, FumenError> {
    let game =
        |playback: &Playback| playback.engine().blocks().cloned().ok_or(FumenError::NotTenWide);
    let mut writer = Writer::new(&game(&playback)?)?;
    let mut before = game(&playback)?;
    while playback.step() {
        let events = playback.take_events();
        // Each round of a duel starts from an empty board.
        let is_fresh = playback.engine().blocks().is_some_and(|game| game.stats().pieces == 0);
        for event in &events {
            if let Event::Locked(lock) = event {
                let placement = Placement::filling(lock.piece.kind, lock.piece.cells());
                writer.page(field_of(&before)?, Some(placement.ok_or(FumenError::TooTall)?), "");
            }
        }
        if is_fresh || events.iter().any(|event| matches!(event, Event::Locked(_) | Event::Edited))
        {
            before = game(&playback)?;
        }
    }
    if writer.digits.is_empty() { write_position(&before) } else { writer.finish() }
}

fn field_of(game: &Game) -> Result<Field, FumenError> {
    Field::of(game.board()).ok_or(FumenError::TooTall)
}

/// Escaped as JavaScript's `escape` would.
fn queue_comment(game: &Game) -> String {
    let hold: String = game.held().iter().map(|held| held.kind.letter()).collect();
    let queue = game.visible_queue();
    let (current, next) = queue.split_at(game.piece().is_some().into());
    format!("%23Q%3D%5B{hold}%5D%28{current}%29{next}")
}

struct Writer {
    /// Values from 0 to 63.
    digits: Vec<u8>,
    /// What the last page left.
    field: Field,
    /// The digit that counts the present run of pages with no field of their own.
    counter: Option<usize>,
}

impl Writer {
    fn new(game: &Game) -> Result<Self, FumenError> {
        let writer = Self { digits: Vec::new(), field: Field::EMPTY, counter: None };
        (usize::from(game.mode().width) == WIDTH).then_some(writer).ok_or(FumenError::NotTenWide)
    }

    fn number(&mut self, number: u32, digits: u32) {
        self.digits.extend((0..digits).map(|place| (number >> (6 * place) & 63) as u8));
    }

    fn page(&mut self, field: Field, placement: Option<Placement>, comment: &str) {
        let colours = if self.digits.is_empty() { GUIDELINE_COLOURS } else { 0 };
        let flags = colours | if comment.is_empty() { 0 } else { HAS_COMMENT };
        self.write_field(&field);
        self.number(placement.map_or(0, Placement::to_number) + flags * Placement::SPAN, 3);
        if !comment.is_empty() {
            self.number(comment.len() as u32, 2);
        }
        for group in comment.as_bytes().chunks(4) {
            self.number(
                group
                    .iter()
                    .rev()
                    .fold(0, |number, byte| number * COMMENT_BASE + u32::from(byte - b' ')),
                5,
            );
        }
        self.field = field;
        placement.and_then(|placement| self.field.place(placement));
        self.field.clear_full_rows();
    }

    fn write_field(&mut self, field: &Field) {
        let is_unchanged = *field == self.field;
        if let Some(counter) = self
            .counter
            .filter(|&counter| is_unchanged && self.digits[counter] < MOST_UNCHANGED_PAGES)
        {
            self.digits[counter] += 1;
            return;
        }
        let changes: [u8; CELLS] =
            std::array::from_fn(|index| GREY + field.0[index] - self.field.0[index]);
        for run in changes.chunk_by(|a, b| a == b) {
            self.number((usize::from(run[0]) * CELLS + run.len() - 1) as u32, 2);
        }
        self.counter = is_unchanged.then_some(self.digits.len());
        self.digits.extend(is_unchanged.then_some(0));
    }

    /// With a `?` after 42 digits and then after every 47, where other tools break their lines.
    fn finish(self) -> Result<String, FumenError> {
        let mut text = "v115@".to_owned();
        for (index, &digit) in self.digits.iter().enumerate() {
            text.extend((index % 47 == 42).then_some('?'));
            text.push(DIGITS[usize::from(digit)].into());
        }
        (text.len() <= MAX_TEXT).then_some(text).ok_or(FumenError::TooLong)
    }
}
