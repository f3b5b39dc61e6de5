//! A game for one player, which records itself.

use std::fmt;
use std::time::Duration;

use super::event::Event;
use super::fumen::Fumen;
use super::options::{OptionError, Options};
use super::piece::Piece;
use super::placement::Placement;
use super::replay::{Replay, ReplayError};
use crate::blocks::{self, Action, Block, Extras, Input, MOST_GARBAGE};
use crate::engine;
use crate::formats::fumen::{self, FumenError};
use crate::moves::{self, Deed};
use crate::session::Session;
use crate::time::{MAX_TIME, Micros};

/// Of one step. A long queue can play by itself for millions.
const MOST_EVENTS: usize = 1000;

/// A game for one player. Its first piece is in play at once, and its clock moves only when you move it.
///
/// ```
/// use fourfall::{Cell, Game, Key, Options, Piece};
///
/// let mut game = Game::new(Options::default().queue("O"))?;
/// game.tick();
/// game.key(Key::Left);
/// game.key(Key::HardDrop);
/// assert_eq!(game.grid()[193], Cell::Done(Some(Piece::O)));
/// # Ok::<(), fourfall::OptionError>(())
/// ```
///
/// A bot names placements, and may try them on a clone:
///
/// ```
/// use fourfall::{Event, Game, Mode, Options};
///
/// let mut game = Game::new(Options::new(Mode::Practice).queue("I").board("###....###"))?;
/// let clears = |&placement: &_| {
///     let mut trial = game.clone();
///     trial.place(placement).is_ok() && trial.lines() == 1
/// };
/// let best = game.placements().into_iter().find(clears).unwrap();
/// game.place(best)?;
/// assert!(matches!(game.events(), [.., Event::Locked(lock)] if lock.is_perfect_clear));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    session: Session,
    events: Vec<Event>,
}

/// What a key does. One that the mode does not have does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the players' own names")]
pub enum Key {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Clockwise,
    Anticlockwise,
    HalfTurn,
    Hold,
}

/// One square of [`Game::grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing is there.
    Empty,
    /// Part of the stack: of that piece, or else of garbage.
    Done(Option<Piece>),
    /// Part of the piece in play.
    Current(Piece),
    /// Empty, and where the piece would land, under rules that show that.
    Ghost(Piece),
}

/// Why [`Game::place`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceError {
    /// The game is over, or waits for its next piece.
    NoPiece,
    /// It is neither the piece in play nor the one that hold would bring.
    OtherPiece,
    /// No keys lock the piece on those cells with that spin.
    OutOfReach,
}

impl Game {
    /// Starts a game.
    pub fn new(options: Options) -> Result<Self, OptionError> {
        options.into_spec().and_then(Session::new).map(Self::of).map_err(OptionError)
    }

    /// Runs the clock to the next step of gravity, lock or new piece, if one is coming.
    pub fn tick(&mut self) {
        self.perform([Deed::Tick]);
    }

    /// Runs the clock, to a microsecond, and for 285 years in all at the most.
    pub fn advance(&mut self, time: Duration) {
        let micros = Micros::try_from(time.as_micros()).unwrap_or(MAX_TIME);
        self.advance_to(self.engine().now().saturating_add(micros).min(MAX_TIME));
    }

    /// Presses and releases a key.
    pub fn key(&mut self, key: Key) {
        self.apply([Input::Press(key.action()), Input::Release(key.action())]);
    }

    /// Presses a key and holds it, so that it may repeat as the clock runs.
    pub fn key_down(&mut self, key: Key) {
        self.apply((!self.engine().is_holding(key.action())).then(|| Input::Press(key.action())));
    }

    /// Releases a key.
    pub fn key_up(&mut self, key: Key) {
        self.apply([Input::Release(key.action())]);
    }

    /// The visible rows, top first, each of [`width`](Self::width) cells.
    pub fn grid(&self) -> Vec<Cell> {
        let cells = self.engine().grid_with(Extras { ghost: true, ..Extras::default() });
        let public = |cell| match cell {
            blocks::Cell::Empty | blocks::Cell::Target => Cell::Empty,
            blocks::Cell::Done(Block::Piece(piece)) => Cell::Done(Some(Piece::of(piece))),
            blocks::Cell::Done(Block::Grey) => Cell::Done(None),
            blocks::Cell::Current(piece) => Cell::Current(Piece::of(piece)),
            blocks::Cell::Ghost(piece) => Cell::Ghost(Piece::of(piece)),
        };
        cells.into_iter().map(public).collect()
    }

    /// The whole stack, with any rows above the visible ones, as [`Options::board`] takes it.
    pub fn board(&self) -> String {
        self.engine().board().to_text()
    }

    /// Wherever keys can lock the piece in play from where it is now, and then the piece that hold
    /// would bring. The same cells are listed once for each spin that they can have.
    pub fn placements(&self) -> Vec<Placement> {
        moves::reachable(self.engine()).into_iter().map(Placement).collect()
    }

    /// Lets go of all keys, and plays the placement by the fewest, with hold if it needs that. The
    /// clock runs only where the rules make a piece wait, so the next one is then in play.
    pub fn place(&mut self, placement: Placement) -> Result<(), PlaceError> {
        let game = self.engine();
        let Some(deeds) = moves::way_to(game, placement.0) else {
            let in_play = game.piece().ok_or(PlaceError::NoPiece)?.kind;
            let can_hold = game.can_hold() && game.rules().allows(Action::Hold);
            let other = if can_hold { game.held().or(game.preview(0)) } else { None };
            let is_at_hand =
                [Some(in_play), other.map(|it| it.kind)].contains(&Some(placement.0.kind));
            return Err(if is_at_hand { PlaceError::OutOfReach } else { PlaceError::OtherPiece });
        };
        self.perform(deeds);
        Ok(())
    }

    /// Takes an attack, unless 999 lines wait already. What your own attacks do not cancel rises when a piece
    /// clears nothing, 8 rows at a time.
    pub fn garbage(&mut self, lines: u32) {
        self.apply((lines > 0).then(|| Input::Garbage(lines.min(MOST_GARBAGE))));
    }

    /// What the last call that changed the game did, in order: its last 1,000 events at the most.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The piece in play, if there is one now.
    pub fn piece(&self) -> Option<Piece> {
        self.engine().piece().map(|piece| Piece::of(piece.kind))
    }

    /// The pieces to come, as far as the mode shows them.
    pub fn previews(&self) -> Vec<Piece> {
        (0..).map_while(|index| Some(Piece::of(self.engine().preview(index)?.kind))).collect()
    }

    /// The held piece.
    pub fn hold(&self) -> Option<Piece> {
        self.engine().held().map(|held| Piece::of(held.kind))
    }

    /// The lines of garbage that wait to rise.
    pub fn incoming(&self) -> u32 {
        self.engine().incoming().lines()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.engine().rules().field.width.into()
    }

    /// The number of visible rows.
    pub fn height(&self) -> usize {
        self.engine().rules().field.height.into()
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.engine().score()
    }

    /// The rows cleared so far.
    pub fn lines(&self) -> u32 {
        self.engine().lines()
    }

    /// The lines of attack so far, before cancelling.
    pub fn attack(&self) -> u32 {
        self.engine().stats().attack
    }

    /// The game's clock, which stops at the end.
    pub fn time(&self) -> Duration {
        Duration::from_micros(self.engine().now())
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.engine().ending().is_some()
    }

    /// The whole game so far. It fails only beyond two million inputs.
    pub fn replay(&self) -> Result<Replay, ReplayError> {
        Replay::of(self.session.replay())
    }

    /// The game as it stood when the replay was made, ready to go on, with the same keys down.
    pub fn from_replay(replay: &Replay) -> Result<Self, ReplayError> {
        replay.resume().map(Self::of)
    }

    /// The stack, with the hold and the queue.
    pub fn fumen(&self) -> Result<Fumen, FumenError> {
        fumen::write_position(self.engine())?.parse()
    }
}

impl Game {
    /// It must have one board of falling blocks.
    pub(crate) fn of(mut session: Session) -> Self {
        session.take_events();
        Self { session, events: Vec::new() }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) fn engine(&self) -> &blocks::Game {
        self.session.engine().blocks().expect("checked by whoever made the session")
    }

    pub(crate) fn advance_to(&mut self, time: Micros) {
        self.events.clear();
        self.session.run_to(time, |events| keep_last(&mut self.events, events));
    }

    /// As one step.
    pub(crate) fn apply(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.perform(inputs.into_iter().map(Deed::Input));
    }

    fn perform(&mut self, deeds: impl IntoIterator<Item = Deed>) {
        for deed in deeds {
            match deed {
                Deed::Input(input) => self.session.apply(&engine::Input::Blocks(input)),
                Deed::Tick => self.session.tick(),
            }
        }
        self.events.clear();
        keep_last(&mut self.events, self.session.take_events());
    }
}

fn keep_last(kept: &mut Vec<Event>, new: Vec<blocks::Event>) {
    kept.extend(new.into_iter().filter_map(|event| Event::of(event, 0)));
    kept.drain(..kept.len().saturating_sub(MOST_EVENTS));
}

impl Key {
    fn action(self) -> Action {
        match self {
            Self::Left => Action::Left,
            Self::Right => Action::Right,
            Self::SoftDrop => Action::SoftDrop,
            Self::HardDrop => Action::HardDrop,
            Self::Clockwise => Action::Clockwise,
            Self::Anticlockwise => Action::Anticlockwise,
            Self::HalfTurn => Action::HalfTurn,
            Self::Hold => Action::Hold,
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Game")
            .field("mode", &self.session.spec().mode.name())
            .field("time", &self.time())
            .field("piece", &self.piece())
            .field("board", &self.board())
            .finish_non_exhaustive()
    }
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoPiece => "placement: no piece is in play",
            Self::OtherPiece => "placement: its piece is not in play, and hold would not bring it",
            Self::OutOfReach => "placement: no keys lock the piece there with that spin",
        })
    }
}

impl std::error::Error for PlaceError {}
