//! From options as people write them to a start that is known to be valid.

use std::fmt;

use super::board::{Block, Board};
use super::modes::MODES;
use super::piece::{Dealt, Kind, Point};
use super::rules::Mode;
use crate::text::{Excerpt, is_named, without_spaces};

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) mode: Option<String>,
    pub(crate) seed: u32,
    pub(crate) queue: String,
    pub(crate) board: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub(crate) mode: &'static Mode,
    pub(crate) seed: u32,
    pub(super) queue: Vec<Dealt>,
    pub(super) board: Board,
}

/// Rows of a board count from 1, as they were written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SetupError {
    UnknownMode(String),
    UnknownPiece(char),
    StrayDigit(char),
    NoSuchOrientation { kind: Kind, asked: u8, count: usize },
    UnknownCell { row: usize, symbol: char },
    RaggedRow { row: usize, cells: usize, width: u8 },
    TooTall { rows: usize, height: u8 },
}

impl Setup {
    pub(crate) fn new(options: &Options) -> Result<Self, SetupError> {
        let mode = options.mode.as_deref().map_or(Ok(&MODES[0]), find_mode)?;
        let queue = parse_queue(&options.queue, mode)?;
        let board = parse_board(&options.board, mode)?;
        Ok(Self { mode, seed: options.seed, queue, board })
    }
}

fn find_mode(name: &str) -> Result<&'static Mode, SetupError> {
    let found = MODES.iter().find(|mode| is_named(name, mode.name));
    found.ok_or_else(|| SetupError::UnknownMode(name.to_owned()))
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
    let Mode { width, height, .. } = *mode;
    let mut board = Board::new(width, height);
    let text = without_spaces(text);
    let rows = if text.is_empty() { 0 } else { text.split('/').count() };
    if rows > height.into() {
        return Err(SetupError::TooTall { rows, height });
    }
    for (row, line) in (1..=rows).zip(text.split('/')) {
        let cells = line.chars().count();
        if cells != width.into() {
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

impl SetupError {
    /// The option at fault.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::UnknownMode(_) => "mode",
            Self::UnknownPiece(_) | Self::StrayDigit(_) | Self::NoSuchOrientation { .. } => "queue",
            Self::UnknownCell { .. } | Self::RaggedRow { .. } | Self::TooTall { .. } => "board",
        }
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: ", self.key())?;
        match self {
            Self::UnknownMode(name) => {
                write!(f, "unknown mode {}; the modes are", Excerpt(name))?;
                MODES.iter().try_for_each(|mode| write!(f, " {}", mode.name))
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
            Self::TooTall { rows, height } => {
                write!(f, "{rows} rows are too tall; this mode is {height} high")
            }
        }
    }
}
