//! A recorded game.

use std::fmt;
use std::str::FromStr;

use super::event::{Event, Lock};
use crate::blocks::{Contest, Seat};
use crate::formats::replay::{self, Playback};
use crate::session::{Opening, Session};

/// A game or a match, as its start and its timed inputs.
///
/// It displays as URL-safe text, which the page opens after `#replay=`. It parses from that text,
/// alone or in a link, once it has been played through to the result that it records.
///
/// ```
/// use fourfall::{Game, Key, Options, Piece, Replay, ReplayError};
///
/// let mut game = Game::new(Options::default().queue("T"))?;
/// game.key(Key::HardDrop);
/// let text = game.replay()?.to_string();
///
/// let replay: Replay = text.parse()?;
/// assert_eq!(replay.locks(0).next().unwrap().placement.piece(), Piece::T);
/// assert_eq!(Game::from_replay(&replay)?.grid(), game.grid());
/// assert_eq!(text[..20].parse::<Replay>(), Err(ReplayError::CutOff));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Replay {
    text: String,
    recorded: replay::Replay,
    start: Playback,
    winner: Option<Seat>,
}

/// Why a replay cannot be read, written or played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// The text is no replay of Fourfall's.
    NotAReplay,
    /// Its end is missing.
    CutOff,
    /// Something in it has been changed.
    Damaged,
    /// It is from a later version.
    Newer,
    /// It has over two million inputs, or does far more than any play of its length.
    TooLong,
    /// It plays to another result than it records.
    Mismatch,
    /// It is of a match or of Tiles, which no [`Game`](crate::Game) can hold.
    NotOneBoard,
}

impl Replay {
    /// The number of boards.
    pub fn player_count(&self) -> usize {
        self.start.boards()
    }

    /// The player who won the match, or the first of the team that did. They count from 0.
    pub fn winner(&self) -> Option<usize> {
        self.winner.map(|seat| seat as usize)
    }

    /// Each piece that a player locked. One who is not there has none.
    pub fn locks(&self, player: usize) -> impl Iterator<Item = Lock> + use<> {
        let (mut playback, seat) = (self.start.clone(), Seat::ALL.get(player).copied());
        let steps = std::iter::from_fn(move || {
            let mut events = playback.step().then(|| playback.take_events_by_seat())?;
            let round = playback.engine().contest().map_or(0, Contest::round);
            let own = std::mem::take(&mut events[seat? as usize]);
            Some(own.into_iter().filter_map(move |event| Event::of(event, round)))
        });
        steps.flatten().filter_map(|event| match event {
            Event::Locked(lock) => Some(lock),
            _ => None,
        })
    }

    pub(super) fn of(recorded: replay::Replay) -> Result<Self, ReplayError> {
        let start = Playback::new(&recorded).map_err(ReplayError::of)?.1;
        Ok(Self {
            text: recorded.to_text().map_err(ReplayError::of)?,
            recorded,
            start,
            winner: None,
        })
    }

    pub(super) fn resume(&self) -> Result<Session, ReplayError> {
        let engine = self.start.engine();
        if engine.contest().is_some() || engine.tiles().is_some() {
            return Err(ReplayError::NotOneBoard);
        }
        Session::resume(&self.recorded).map_err(ReplayError::of)
    }
}

impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Self, ReplayError> {
        let timeline = replay::Replay::from_text(text).and_then(Opening::whole_timeline);
        let timeline = timeline.map_err(ReplayError::of)?;
        if timeline.mismatch.is_some() {
            return Err(ReplayError::Mismatch);
        }
        let winner = timeline.end().engine().contest().and_then(Contest::winner);
        Ok(Self { winner, ..Self::of(timeline.replay)? })
    }
}

impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Replay {}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Replay").field(&self.text).finish()
    }
}

impl ReplayError {
    fn of(error: replay::ReplayError) -> Self {
        use replay::ReplayError::*;
        match error {
            NotAReplay => Self::NotAReplay,
            CutOff => Self::CutOff,
            Damaged => Self::Damaged,
            Newer => Self::Newer,
            TooLong | TooMuchWork => Self::TooLong,
            Mismatch { .. } => Self::Mismatch,
        }
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use replay::ReplayError::*;
        match self {
            Self::NotAReplay => NotAReplay.fmt(f),
            Self::CutOff => CutOff.fmt(f),
            Self::Damaged => Damaged.fmt(f),
            Self::Newer => Newer.fmt(f),
            Self::TooLong => {
                f.write_str("replay: it has too many inputs, or does too much with them")
            }
            Self::Mismatch => f.write_str("replay: it plays to another result than it records"),
            Self::NotOneBoard => f.write_str("replay: it is of a match or of Tiles"),
        }
    }
}

impl std::error::Error for ReplayError {}
