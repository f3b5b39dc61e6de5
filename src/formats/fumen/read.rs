//! Reading a fumen. It has no checksum, so all that can be checked is.

use super::field::{CELLS, Field, GREY, Placement};
use super::{
    COMMENT_BASE, DIGITS, DOES_NOT_LOCK, FumenError, HAS_COMMENT, MAX_TEXT, MIRRORS, Page, RISES,
};
use crate::blocks::Kind;
use crate::formats::pasted;

/// Where a fumen's version, such as `115`, and its data are in some cleaned text.
fn find(text: &str) -> Option<(&str, &str)> {
    text.match_indices('@').find_map(|(at, _)| {
        let (letter, version) = text.get(at.checked_sub(4)?..at)?.split_at_checked(1)?;
        let is_prefix =
            "vmdVMD".contains(letter) && version.bytes().all(|byte| byte.is_ascii_digit());
        is_prefix.then(|| (version, &text[at + 1..]))
    })
}

pub(crate) fn is_fumen(text: &str) -> bool {
    find(&pasted::clean(text)).is_some()
}

/// Reads the page at `index`, or the last if there are fewer, and checks all the others. Takes the
/// text as it comes out of a chat, alone or in a link.
pub(crate) fn read(text: &str, index: u32) -> Result<Page, FumenError> {
    if text.len() > MAX_TEXT {
        return Err(FumenError::TooLong);
    }
    let text = pasted::clean(text);
    let data = match find(&text).ok_or(FumenError::NotAFumen)? {
        ("115", data) => data.split(['#', '&']).next().unwrap_or_default(),
        ("110", _) => return Err(FumenError::Version110),
        _ => return Err(FumenError::OtherVersion),
    };
    let digits = data.trim_end_matches(pasted::is_punctuation).replace('?', "");
    let mut reader =
        Reader { digits: digits.as_bytes(), field: Field::EMPTY, unchanged_pages: 0, quiz: None };
    let (mut count, mut chosen, mut pieces) = (0, (Field::EMPTY, None), String::new());
    while count == 0 || !reader.digits.is_empty() {
        let (placement, flags) = reader.open_page()?;
        if count <= index {
            chosen = (reader.field.clone(), reader.quiz.clone());
            pieces.clear();
        }
        if flags & DOES_NOT_LOCK == 0 {
            pieces.extend(placement.map(|placement| placement.kind.letter()));
            reader.lock(placement, flags)?;
        }
        count += 1;
    }
    if reader.unchanged_pages > 0 {
        return Err(FumenError::CutOff);
    }
    // Without a queue comment, the pieces that the fumen goes on to place are the queue.
    let (hold, queue) = chosen.1.map_or((None, pieces), Quiz::into_hold_and_queue);
    Ok(Page { board: chosen.0.to_board(), hold, queue, count })
}

struct Reader<'a> {
    digits: &'a [u8],
    field: Field,
    /// Pages still to come that have no field of their own.
    unchanged_pages: u32,
    quiz: Option<Quiz>,
}

impl Reader<'_> {
    fn number(&mut self, digits: usize) -> Result<u32, FumenError> {
        let (taken, rest) = self.digits.split_at_checked(digits).ok_or(FumenError::CutOff)?;
        self.digits = rest;
        taken.iter().rev().try_fold(0, |number, digit| {
            let value =
                DIGITS.iter().position(|known| known == digit).ok_or(FumenError::Malformed)?;
            Ok(number * 64 + value as u32)
        })
    }

    /// Reads a page's field and comment, and returns its piece and flags.
    fn open_page(&mut self) -> Result<(Option<Placement>, u32), FumenError> {
        match self.unchanged_pages.checked_sub(1) {
            Some(pages) => self.unchanged_pages = pages,
            None => self.read_field()?,
        }
        let action = self.number(3)?;
        let flags = action / Placement::SPAN;
        if flags >= 2 * DOES_NOT_LOCK {
            return Err(FumenError::Malformed);
        }
        if flags & HAS_COMMENT != 0 {
            self.quiz = Quiz::parse(&self.read_comment()?);
        }
        Ok((Placement::from_number(action), flags))
    }

    fn read_field(&mut self) -> Result<(), FumenError> {
        let mut done = 0;
        while done < CELLS {
            let run = self.number(2)? as usize;
            let (change, length) = ((run / CELLS) as i8 - GREY as i8, run % CELLS + 1);
            for cell in self.field.0.get_mut(done..done + length).ok_or(FumenError::Malformed)? {
                *cell = cell
                    .checked_add_signed(change)
                    .filter(|&cell| cell <= GREY)
                    .ok_or(FumenError::Malformed)?;
            }
            if (change, length) == (0, CELLS) {
                self.unchanged_pages = self.number(1)?;
            }
            done += length;
        }
        Ok(())
    }

    fn read_comment(&mut self) -> Result<String, FumenError> {
        let length = self.number(2)? as usize;
        let mut escaped = String::new();
        while escaped.len() < length {
            let group = Some(self.number(5)?)
                .filter(|&group| group < COMMENT_BASE.pow(4))
                .ok_or(FumenError::Malformed)?;
            escaped.extend((0..4).map(|place| {
                char::from((group / COMMENT_BASE.pow(place) % COMMENT_BASE) as u8 + b' ')
            }));
        }
        Ok(pasted::clean(&escaped[..length]))
    }

    fn lock(&mut self, placement: Option<Placement>, flags: u32) -> Result<(), FumenError> {
        if let Some(placement) = placement {
            self.field.place(placement).ok_or(FumenError::Malformed)?;
            self.quiz.iter_mut().for_each(|quiz| quiz.spend(placement.kind));
        }
        self.field.clear_full_rows();
        if flags & RISES != 0 {
            self.field.rise();
        }
        if flags & MIRRORS != 0 {
            self.field.mirror();
        }
        Ok(())
    }
}

/// A `#Q=[hold](current)next` comment, which later pages inherit as its pieces are placed.
#[derive(Clone)]
struct Quiz {
    hold: Option<Kind>,
    /// The current piece last, so that it is cheap to take.
    reversed: Vec<Kind>,
}

impl Quiz {
    fn parse(comment: &str) -> Option<Self> {
        let (hold, rest) = comment.strip_prefix("#Q=[")?.split_once("](")?;
        let (current, next) = rest.split_once(')')?;
        let mut reversed: Vec<_> =
            current.chars().chain(next.chars()).map_while(Kind::from_letter).collect();
        reversed.reverse();
        Some(Self { hold: hold.chars().next().and_then(Kind::from_letter), reversed })
    }

    fn spend(&mut self, kind: Kind) {
        match (&self.reversed[..], self.hold) {
            ([.., current], _) if *current == kind => drop(self.reversed.pop()),
            (_, Some(held)) if held == kind => self.hold = self.reversed.pop(),
            ([.., next, _], None) if *next == kind => {
                self.hold = self.reversed.pop();
                self.reversed.pop();
            }
            _ => {}
        }
    }

    /// With no piece left but the held one, that is the current piece.
    fn into_hold_and_queue(mut self) -> (Option<Kind>, String) {
        if self.reversed.is_empty() {
            self.reversed.extend(self.hold.take());
        }
        (self.hold, self.reversed.iter().rev().map(|kind| kind.letter()).collect())
    }
}
