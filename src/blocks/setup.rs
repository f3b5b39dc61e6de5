//! From options as people write them to a start that is known to be valid.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::board::{Block, Board};
use super::input::Action;
use super::modes::MODES;
use super::piece::{Dealt, Kind, Point};
use super::rules::{ENDLESS, MAX_GOAL, MAX_ROUNDS, MAX_STARTING_LEVEL, Mode};
use crate::text::{Excerpt, is_named, without_spaces};

/// Far beyond any real queue or board, and far below what would exhaust memory.
pub(crate) const MAX_OPTION_LENGTH: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Options {
    pub(crate) seed: u32,
    pub(crate) queue: String,
    pub(crate) board: String,
    pub(crate) goal: Option<u32>,
    pub(crate) level: Option<u32>,
    /// Ignored by a mode that has no hold.
    pub(crate) hold: Option<Kind>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub(crate) mode: &'static Mode,
    pub(crate) seed: u32,
    pub(crate) queue: Vec<Dealt>,
    pub(crate) board: Board,
    /// `ENDLESS` where no number of lines ends the game.
    pub(crate) goal: u32,
    pub(crate) level: u32,
    pub(super) hold: Option<Kind>,
}

/// Rows of a board count from 1, as they were written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SetupError {
    UnknownMode(String),
    UnknownPiece(char),
    StrayDigit(char),
    NoSuchOrientation {
        kind: Kind,
        asked: u8,
        count: usize,
    },
    UnknownCell {
        row: usize,
        symbol: char,
    },
    RaggedRow {
        row: usize,
        cells: usize,
        width: u8,
    },
    TooTall {
        rows: usize,
        height: u8,
    },
    /// The option with this key is not for the mode with this name.
    NotInMode(&'static str, &'static str),
    GoalOutOfRange,
    LevelOutOfRange,
}

impl Setup {
    pub(crate) fn new(mode: &'static Mode, options: &Options) -> Result<Self, SetupError> {
        Ok(Self {
            mode,
            seed: options.seed,
            queue: parse_queue(&options.queue, mode)?,
            board: parse_board(&options.board, mode)?,
            goal: check_goal(options.goal, mode)?,
            level: check_level(options.level, mode)?,
            hold: options.hold.filter(|_| mode.allows(Action::Hold)),
        })
    }
}

impl Mode {
    /// The modes that one `Game` plays by itself.
    fn solo() -> impl Iterator<Item = &'static Self> {
        MODES.iter().filter(|mode| !mode.goal.is_duel())
    }

    pub(crate) fn named(name: &str) -> Result<&'static Self, SetupError> {
        let found = Self::solo().find(|mode| is_named(name, mode.name));
        found.ok_or_else(|| SetupError::UnknownMode(name.to_owned()))
    }
}

fn check_goal(goal: Option<u32>, mode: &Mode) -> Result<u32, SetupError> {
    let (usual, most) =
        (mode.goal.choices(), if mode.goal.is_duel() { MAX_ROUNDS } else { MAX_GOAL });
    match goal {
        None => Ok(usual.first().copied().unwrap_or(ENDLESS)),
        Some(_) if usual.is_empty() => Err(SetupError::NotInMode("goal", mode.name)),
        Some(goal) if (1..=most).contains(&goal) || usual.contains(&goal) => Ok(goal),
        Some(_) => Err(SetupError::GoalOutOfRange),
    }
}

fn check_level(level: Option<u32>, mode: &Mode) -> Result<u32, SetupError> {
    match level {
        None => Ok(mode.default_level()),
        Some(_) if mode.top_level() == 0 => Err(SetupError::NotInMode("level", mode.name)),
        Some(level) if (1..=mode.top_level()).contains(&level) => Ok(level),
        Some(_) => Err(SetupError::LevelOutOfRange),
    }
}

fn parse_queue(text: &str, mode: &Mode) -> Result<Vec<Dealt>, SetupError> {
    let text = without_spaces(text);
    let mut symbols = text.chars().peekable();
    let mut queue = Vec::new();
    while let Some(symbol) = symbols.next() {
        let kind = Kind::from_letter(symbol).ok_or(match symbol {
            '0'..='9' => SetupError::StrayDigit(symbol),
            _ => SetupError::UnknownPiece(symbol),
        })?;
        let orientation =
            symbols.next_if(char::is_ascii_digit).map_or(0, |digit| digit as u8 - b'0');
        let count = mode.shapes.of(kind).len();
        if usize::from(orientation) >= count {
            return Err(SetupError::NoSuchOrientation { kind, asked: orientation, count });
        }
        queue.push(Dealt { kind, orientation });
    }
    Ok(queue)
}

fn parse_board(text: &str, mode: &Mode) -> Result<Board, SetupError> {
    let mut board = Board::empty(mode);
    let (width, height) = (mode.width, board.height());
    let text = without_spaces(text);
    let rows = if text.is_empty() { 0 } else { text.split('/').count() };
    if rows > height.into() {
        return Err(SetupError::TooTall { rows, height });
    }
    for (row, line) in (1..=rows).zip(text.split('/')) {
        let cells = line.chars().count();
        if cells != usize::from(width) {
            return Err(SetupError::RaggedRow { row, cells, width });
        }
        for (x, symbol) in (0..).zip(line.chars()) {
            let block = match symbol {
                '.' => None,
                '#' => Some(Block::Grey),
                _ => Some(Block::Piece(
                    Kind::from_letter(symbol).ok_or(SetupError::UnknownCell { row, symbol })?,
                )),
            };
            board.set(Point { x, y: (rows - row) as i8 }, block);
        }
    }
    board.clear_full_rows();
    Ok(board)
}

/// Rows as the `board` option writes them.
pub(crate) fn board_text(width: i8, height: i8, block: &dyn Fn(Point) -> Option<Block>) -> String {
    let mut text = String::new();
    for y in (0..height).rev() {
        text.extend((0..width).map(|x| match block(Point { x, y }) {
            None => '.',
            Some(Block::Grey) => '#',
            Some(Block::Piece(kind)) => kind.letter(),
        }));
        text.extend((y > 0).then_some('/'));
    }
    text
}

impl SetupError {
    /// The option at fault.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::UnknownMode(_) => "mode",
            Self::UnknownPiece(_) | Self::StrayDigit(_) | Self::NoSuchOrientation { .. } => "queue",
            Self::UnknownCell { .. } | Self::RaggedRow { .. } | Self::TooTall { .. } => "board",
            Self::NotInMode(key, _) => key,
            Self::GoalOutOfRange => "goal",
            Self::LevelOutOfRange => "level",
        }
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: ", self.key())?;
        match self {
            Self::UnknownMode(name) => {
                write!(f, "unknown mode {}; the modes are", Excerpt(name))?;
                Mode::solo().try_for_each(|mode| write!(f, " {}", mode.name))
            }
            Self::UnknownPiece(symbol) => {
                write!(f, "unknown piece \"{symbol}\"; the pieces are I J L O S T Z")
            }
            Self::StrayDigit(digit) => {
                write!(f, "the orientation {digit} does not follow a piece letter")
            }
            Self::NoSuchOrientation { kind, asked, count } => {
                write!(
                    f,
                    "{} has no orientation {asked}; in this mode it has {count}, counted from 0",
                    kind.letter()
                )
            }
            Self::UnknownCell { row, symbol } => {
                write!(
                    f,
                    "unknown cell \"{symbol}\" in row {row}; use \".\", \"#\" or a piece letter"
                )
            }
            Self::RaggedRow { row, cells, width } => {
                write!(f, "row {row} has {cells} cells, but this mode is {width} wide")
            }
            Self::NotInMode(key, mode) => write!(f, "{mode} has no {key} to choose"),
            Self::GoalOutOfRange => {
                write!(f, "expected 1 to {MAX_GOAL} lines; only marathon may be endless")
            }
            Self::LevelOutOfRange => write!(f, "expected 1 to {MAX_STARTING_LEVEL}"),
            Self::TooTall { rows, height } => {
                write!(f, "{rows} rows are too tall; this mode is {height} high")
            }
        }
    }
}
