//! Sets of queues, written as solution-finder writes them, such as `I,[SZ]p2,*p4`.

use std::fmt;
use std::iter::Peekable;

use super::queue::{MOST_PIECES, Queue};
use crate::blocks::Kind;

const MOST_QUEUES: u64 = 5_000_000;

/// One draw for each place in the queue.
#[derive(Debug)]
pub(crate) struct Pattern(Vec<Draw>);

#[derive(Clone, Debug)]
struct Draw {
    from: Vec<Kind>,
    /// So many pieces just before it came from the same set, and cannot come again.
    earlier: usize,
}

/// With the place of the fault, counted in characters from 1.
#[derive(Debug, PartialEq)]
pub(crate) struct PatternError(usize, Fault);

#[derive(Debug, PartialEq)]
enum Fault {
    Expected(&'static str, Option<char>),
    Twice(Kind),
    EmptySet,
    CountBeyond(usize),
    TooLong,
    TooMany,
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "pattern: at character {}, ", self.0)?;
        match self.1 {
            Fault::Expected(what, Some(found)) => write!(f, "expected {what}, not {found:?}"),
            Fault::Expected(what, None) => write!(f, "it ends where it needs {what}"),
            Fault::Twice(kind) => write!(f, "{} is in the set twice", kind.letter()),
            Fault::EmptySet => f.write_str("the set has no piece"),
            Fault::CountBeyond(most) => write!(f, "expected a count from 1 to {most}"),
            Fault::TooLong => write!(f, "it passes the limit of {MOST_PIECES} pieces"),
            Fault::TooMany => write!(f, "it passes the limit of {MOST_QUEUES} queues"),
        }
    }
}

/// The characters that are not spaces, in capitals, each with its place.
struct Reader<Symbols: Iterator> {
    symbols: Peekable<Symbols>,
    end: usize,
}

impl<Symbols: Iterator<Item = (usize, char)>> Reader<Symbols> {
    fn place(&mut self) -> usize {
        self.symbols.peek().map_or(self.end, |&(place, _)| place)
    }

    fn take<T>(&mut self, read: impl Fn(char) -> Option<T>) -> Option<T> {
        let value = read(self.symbols.peek()?.1.to_ascii_uppercase())?;
        self.symbols.next();
        Some(value)
    }

    fn skip(&mut self, wanted: char) -> bool {
        self.take(|symbol| (symbol == wanted).then_some(())).is_some()
    }

    fn expected(&mut self, what: &'static str) -> PatternError {
        PatternError(self.place(), Fault::Expected(what, self.symbols.peek().map(|it| it.1)))
    }

    fn set(&mut self) -> Result<Vec<Kind>, PatternError> {
        let start = self.place();
        if let Some(kind) = self.take(Kind::from_letter) {
            return Ok(vec![kind]);
        } else if self.skip('*') {
            return Ok(Kind::ALL.to_vec());
        } else if !self.skip('[') {
            return Err(self.expected("a piece, * or ["));
        }
        let (is_inverted, mut named) = (self.skip('^'), Vec::new());
        while !self.skip(']') {
            let place = self.place();
            let kind = self.take(Kind::from_letter).ok_or_else(|| self.expected("a piece or ]"))?;
            if named.contains(&kind) {
                return Err(PatternError(place, Fault::Twice(kind)));
            }
            named.push(kind);
        }
        let set: Vec<_> =
            Kind::ALL.into_iter().filter(|it| named.contains(it) != is_inverted).collect();
        if set.is_empty() { Err(PatternError(start, Fault::EmptySet)) } else { Ok(set) }
    }

    /// How many are drawn from a set of this size.
    fn count(&mut self, size: usize) -> Result<usize, PatternError> {
        if self.skip('!') {
            return Ok(size);
        } else if !self.skip('P') {
            return Ok(1);
        }
        let place = self.place();
        let digits = std::iter::from_fn(|| self.take(|symbol| symbol.to_digit(10)));
        let count = digits.fold(0_usize, |count, digit| (10 * count + digit as usize).min(100));
        (1..=size)
            .contains(&count)
            .then_some(count)
            .ok_or(PatternError(place, Fault::CountBeyond(size)))
    }
}

impl Pattern {
    pub(crate) fn parse(text: &str) -> Result<Self, PatternError> {
        let symbols = (1..).zip(text.chars()).filter(|(_, symbol)| !symbol.is_whitespace());
        let mut reader = Reader { symbols: symbols.peekable(), end: text.chars().count() + 1 };
        let mut pattern = Self(Vec::new());
        loop {
            let (place, from) = (reader.place(), reader.set()?);
            let count = reader.count(from.len())?;
            pattern.0.extend((0..count).map(|earlier| Draw { from: from.clone(), earlier }));
            if pattern.pieces() > MOST_PIECES {
                return Err(PatternError(place, Fault::TooLong));
            } else if pattern.count() > MOST_QUEUES {
                return Err(PatternError(place, Fault::TooMany));
            } else if !reader.skip(',') && reader.symbols.peek().is_none() {
                return Ok(pattern);
            }
        }
    }

    /// In each of its queues.
    pub(crate) fn pieces(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn count(&self) -> u64 {
        self.0.iter().map(Draw::choices).product()
    }

    /// Its queues, cut to so many pieces, and how many whole ones each of those stands for.
    pub(crate) fn queues(&self, pieces: usize) -> (impl Iterator<Item = Queue>, u64) {
        let draws = &self.0[..pieces.min(self.pieces())];
        let count = draws.iter().map(Draw::choices).product();
        // The first piece changes fastest, so that queues with the same end come together.
        let queue = move |mut number: u64| {
            let mut kinds = Vec::with_capacity(draws.len());
            for draw in draws {
                let taken = &kinds[kinds.len() - draw.earlier..];
                let mut left = draw.from.iter().copied().filter(|kind| !taken.contains(kind));
                let kind = left.nth((number % draw.choices()) as usize);
                kinds.extend(kind);
                number /= draw.choices();
            }
            Queue::of(&kinds)
        };
        ((0..count).map(queue), self.count() / count)
    }
}

impl Draw {
    fn choices(&self) -> u64 {
        (self.from.len() - self.earlier) as u64
    }
}
