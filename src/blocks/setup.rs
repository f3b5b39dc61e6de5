//! From options as people write them to a start that is known to be valid.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{Block, Board};
use super::kind::Kind;
use super::modes::{BOT_LEVELS, MODES, Mode};
use super::piece::{Dealt, Point};
use super::play_kind::PlayKind;
use super::rules::goal::{MAX_GOAL, MAX_ROUNDS};
use super::rules::{FieldRules, NamedRules, Rules, RulesError};
use super::seat::{Lineup, Seat};
use super::shapes::ShapeSet;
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
    /// Ignored by rules that have no hold.
    pub(crate) hold: Option<Kind>,
    /// `None` is the mode's usual ones.
    pub(crate) rules: Option<Rules>,
    /// `None` is that of the bot's level.
    pub(crate) bot_speed: Option<u32>,
    /// For a match in a room, and no other game.
    pub(crate) lineup: Option<Lineup>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    /// With all that the mode and the options decide.
    pub(crate) rules: Rules,
    /// Before the mode has kept its own parts.
    pub(super) chosen_rules: Rules,
    pub(crate) seed: u32,
    /// Shared by every board and round of a match, because it can be very long.
    pub(crate) queue: Arc<[Dealt]>,
    pub(crate) board: Board,
    pub(super) hold: Option<Kind>,
    pub(super) kind: PlayKind,
    pub(super) bot: Option<BotStrength>,
    pub(super) lineup: Option<Lineup>,
}

/// Each is from 1 to `BOT_LEVELS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BotStrength {
    pub(crate) level: u32,
    pub(crate) speed: u32,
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
    /// The option with this key is not within this range.
    OutOfRange(&'static str, (u32, u32)),
    Rules(RulesError),
}

impl Setup {
    pub(crate) fn new(mode: &Mode, options: &Options) -> Result<Self, SetupError> {
        let mut rules = mode.rules_with(options.rules);
        rules.goal.target = check_goal(options.goal, mode)?.unwrap_or(rules.goal.target);
        let level = check_range("level", options.level, mode.levels, mode)?;
        let has_bot = mode.kind == PlayKind::AgainstBot;
        let speeds = has_bot.then_some((1, BOT_LEVELS));
        let speed = check_range("speed", options.bot_speed, speeds, mode)?;
        let bot = has_bot.then(|| {
            let level = level.unwrap_or(mode.default_level());
            BotStrength { level, speed: speed.unwrap_or(level) }
        });
        if !has_bot {
            rules.gravity.level = level.unwrap_or(rules.gravity.level);
        }
        Ok(Self {
            rules,
            chosen_rules: options.rules.or(mode.usual_rules()).unwrap_or(mode.rules),
            seed: options.seed,
            queue: parse_queue(&options.queue, rules.rotation.shapes)?.into(),
            board: parse_board(&options.board, rules.field)?,
            hold: if rules.supply.has_hold { options.hold } else { None },
            kind: mode.kind,
            bot,
            lineup: check_lineup(options.lineup.as_ref(), mode)?,
        })
    }

    pub(super) fn team_of(&self, seat: Seat) -> Option<u8> {
        self.lineup.as_ref()?.players[seat as usize].team
    }

    /// With that player's handicap.
    pub(super) fn of_seat(&self, seat: Seat) -> Self {
        let mut own = self.clone();
        if let Some(lineup) = &self.lineup
            && self.rules.goal.is_race()
        {
            let goal = &mut own.rules.goal.target;
            *goal = (*goal * lineup.players[seat as usize].hundredths() / 100).max(1);
        }
        own
    }
}

impl Mode {
    /// The modes that one `Game` plays by itself.
    fn solo() -> impl Iterator<Item = &'static Self> {
        MODES.iter().filter(|mode| !mode.rules.goal.is_duel())
    }

    pub(crate) fn named(name: &str) -> Result<&'static Self, SetupError> {
        let found = Self::solo().find(|mode| is_named(name, mode.name));
        found.ok_or_else(|| SetupError::UnknownMode(name.to_owned()))
    }

    /// The rules that the `rules` option asks for.
    pub(crate) fn parse_rules(&self, text: &str) -> Result<NamedRules, SetupError> {
        if !self.takes_rules() {
            return Err(SetupError::NotInMode("rules", self.name));
        }
        NamedRules::parse(text).map_err(SetupError::Rules)
    }
}

fn check_goal(goal: Option<u32>, mode: &Mode) -> Result<Option<u32>, SetupError> {
    let most = if mode.rules.goal.is_duel() { MAX_ROUNDS } else { MAX_GOAL };
    match goal {
        Some(_) if mode.goals.is_empty() => Err(SetupError::NotInMode("goal", mode.name)),
        Some(goal) if !(1..=most).contains(&goal) && !mode.goals.contains(&goal) => {
            Err(SetupError::GoalOutOfRange)
        }
        goal => Ok(goal),
    }
}

fn check_lineup(lineup: Option<&Lineup>, mode: &Mode) -> Result<Option<Lineup>, SetupError> {
    let is_in_room = mode.kind == PlayKind::Room;
    let counts = lineup.map(|it| (it.players.len() as u32, it.rounds_to_win));
    let (players, rounds) = counts.or(is_in_room.then_some((0, 0))).unzip();
    check_range("players", players, is_in_room.then_some((2, Seat::ALL.len() as u32)), mode)?;
    check_range("rounds", rounds, Some((1, MAX_ROUNDS)), mode)?;
    Ok(lineup.cloned())
}

fn check_range(
    key: &'static str,
    value: Option<u32>,
    range: Option<(u32, u32)>,
    mode: &Mode,
) -> Result<Option<u32>, SetupError> {
    match (value, range) {
        (Some(_), None) => Err(SetupError::NotInMode(key, mode.name)),
        (Some(value), Some(range)) if !(range.0..=range.1).contains(&value) => {
            Err(SetupError::OutOfRange(key, range))
        }
        _ => Ok(value),
    }
}

fn parse_queue(text: &str, shapes: &ShapeSet) -> Result<Vec<Dealt>, SetupError> {
    let (mut queue, mut follows_letter) = (Vec::with_capacity(text.len()), false);
    for symbol in text.chars() {
        if let Some(kind) = Kind::from_letter(symbol) {
            queue.push(Dealt::upright(kind));
            follows_letter = true;
        } else if symbol.is_ascii_digit() {
            let (Some(dealt), true) = (queue.last_mut(), follows_letter) else {
                return Err(SetupError::StrayDigit(symbol));
            };
            let (kind, asked) = (dealt.kind, symbol as u8 - b'0');
            let count = shapes.of(kind).len();
            if usize::from(asked) >= count {
                return Err(SetupError::NoSuchOrientation { kind, asked, count });
            }
            (dealt.orientation, follows_letter) = (asked, false);
        } else if !symbol.is_whitespace() {
            return Err(SetupError::UnknownPiece(symbol));
        }
    }
    Ok(queue)
}

/// The `board` option, where no text stands for the board that the rules begin with.
pub(super) fn parse_board(text: &str, field: FieldRules) -> Result<Board, SetupError> {
    let text = without_spaces(text);
    if text.is_empty() { Ok(field.first_board()) } else { parse_rows(&text, field) }
}

/// Reads what `Board::to_text` writes. Full rows are dropped.
pub(super) fn parse_rows(text: &str, field: FieldRules) -> Result<Board, SetupError> {
    let mut board = field.empty_board();
    let (width, height) = (field.width, board.height());
    if text.is_empty() {
        return Ok(board);
    }
    let rows = text.split('/').count();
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

impl SetupError {
    /// The option at fault.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::UnknownMode(_) => "mode",
            Self::UnknownPiece(_) | Self::StrayDigit(_) | Self::NoSuchOrientation { .. } => "queue",
            Self::UnknownCell { .. } | Self::RaggedRow { .. } | Self::TooTall { .. } => "board",
            Self::NotInMode(key, _) | Self::OutOfRange(key, _) => key,
            Self::GoalOutOfRange => "goal",
            Self::Rules(_) => "rules",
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
                write!(
                    f,
                    "unknown piece {}; the pieces are I J L O S T Z",
                    Excerpt(&symbol.to_string())
                )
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
                    "unknown cell {} in row {row}; use \".\", \"#\" or a piece letter",
                    Excerpt(&symbol.to_string())
                )
            }
            Self::RaggedRow { row, cells, width } => {
                write!(f, "row {row} has {cells} cells, but this mode is {width} wide")
            }
            Self::NotInMode(key, mode) => write!(f, "{mode} has no {key} to choose"),
            Self::GoalOutOfRange => {
                write!(f, "expected 1 to {MAX_GOAL} lines; only marathon may be endless")
            }
            Self::OutOfRange(_, (least, most)) => write!(f, "expected {least} to {most}"),
            Self::Rules(error) => error.fmt(f),
            Self::TooTall { rows, height } => {
                write!(f, "{rows} rows are too tall; this mode is {height} high")
            }
        }
    }
}
