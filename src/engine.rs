//! Either engine, for the code that records, replays or shows a game without caring which.

use crate::blocks::{self, MAX_STARTING_LEVEL, MODES, Mode, Options, Setup, SetupError};
use crate::text::is_named;
use crate::tiles::{self, MAX_SPEED};
use crate::time::Micros;

/// A mode of either engine.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pick {
    Blocks(&'static Mode),
    Tiles,
}

impl Pick {
    pub(crate) const DEFAULT: Self = Self::Blocks(&MODES[0]);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        MODES.iter().map(Self::Blocks).chain([Self::Tiles])
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|pick| is_named(name, pick.name()))
    }

    pub(crate) fn name(self) -> &'static str {
        self.mode().map_or("tiles", |mode| mode.name)
    }

    pub(crate) fn mode(self) -> Option<&'static Mode> {
        match self {
            Self::Blocks(mode) => Some(mode),
            Self::Tiles => None,
        }
    }

    pub(crate) fn goals(self) -> &'static [u32] {
        self.mode().map_or(&[], |mode| mode.goal.choices())
    }

    pub(crate) fn is_race(self) -> bool {
        self.mode().is_some_and(|mode| mode.goal.is_race())
    }

    pub(crate) fn is_editable(self) -> bool {
        self.mode().is_some_and(|mode| mode.is_editable)
    }

    pub(crate) fn default_level(self) -> u32 {
        self.mode().map_or(1, Mode::default_level)
    }

    /// The highest level, or speed in Tiles, that a game may start at. 0 where there is no choice.
    pub(crate) fn top_level(self) -> u32 {
        self.mode()
            .map_or(MAX_SPEED.into(), |mode| if mode.has_levels() { MAX_STARTING_LEVEL } else { 0 })
    }
}

impl PartialEq for Pick {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// All that a game is before its first input. Tiles takes its speed from `level`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Start {
    pub(crate) pick: Pick,
    pub(crate) options: Options,
}

impl Start {
    pub(crate) fn level(&self) -> u32 {
        self.options.level.unwrap_or(self.pick.default_level())
    }

    pub(crate) fn goal(&self) -> Option<u32> {
        self.options.goal.or(self.pick.goals().first().copied())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Blocks(blocks::Input),
    Tiles(tiles::Input),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Engine {
    Blocks(Box<blocks::Game>),
    Tiles(tiles::Game),
}

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Standing {
    pub(crate) time: Micros,
    pub(crate) score: u64,
    pub(crate) lines: u32,
    /// Pieces locked, or tiles hit.
    pub(crate) pieces: u32,
    pub(crate) is_over: bool,
}

impl Engine {
    pub(crate) fn new(start: &Start) -> Result<Self, SetupError> {
        let options = &start.options;
        match start.pick {
            Pick::Blocks(mode) => {
                Ok(Self::Blocks(Box::new(blocks::Game::new(&Setup::new(mode, options)?))))
            }
            Pick::Tiles if !options.queue.is_empty() => {
                Err(SetupError::NotInMode("queue", "tiles"))
            }
            Pick::Tiles if options.goal.is_some() => Err(SetupError::NotInMode("goal", "tiles")),
            Pick::Tiles if !(1..=MAX_SPEED.into()).contains(&start.level()) => {
                Err(SetupError::LevelOutOfRange)
            }
            Pick::Tiles => Ok(Self::Tiles(tiles::Game::new(options.seed, start.level() as u8))),
        }
    }

    pub(crate) fn blocks(&self) -> Option<&blocks::Game> {
        if let Self::Blocks(game) = self { Some(game) } else { None }
    }

    pub(crate) fn tiles(&self) -> Option<&tiles::Game> {
        if let Self::Tiles(game) = self { Some(game) } else { None }
    }

    pub(crate) fn now(&self) -> Micros {
        self.standing().time
    }

    pub(crate) fn standing(&self) -> Standing {
        match self {
            Self::Blocks(game) => Standing {
                time: game.now(),
                score: game.score(),
                lines: game.lines(),
                pieces: game.stats().pieces,
                is_over: game.ending().is_some(),
            },
            Self::Tiles(game) => Standing {
                time: game.now(),
                score: game.score().into(),
                lines: 0,
                pieces: game.score(),
                is_over: game.ending().is_some(),
            },
        }
    }

    /// What the game is ranked by: its score, or the time of a race that is finished.
    pub(crate) fn result(&self) -> Option<u64> {
        self.blocks().map_or(Some(self.standing().score), blocks::Game::result)
    }

    /// Whether the player had help that rules out a record.
    pub(crate) fn was_assisted(&self) -> bool {
        match self {
            Self::Blocks(game) => game.was_assisted(),
            Self::Tiles(game) => game.was_slowed(),
        }
    }

    pub(crate) fn next_due(&self) -> Option<Micros> {
        match self {
            Self::Blocks(game) => game.next_due(),
            Self::Tiles(game) => game.next_due(),
        }
    }

    pub(crate) fn advance_to(&mut self, time: Micros) {
        match self {
            Self::Blocks(game) => game.advance_to(time),
            Self::Tiles(game) => game.advance_to(time),
        }
    }

    pub(crate) fn tick(&mut self) {
        match self {
            Self::Blocks(game) => game.tick(),
            Self::Tiles(game) => game.tick(),
        }
    }

    /// False if the input was ignored, so that it need not be recorded.
    pub(crate) fn apply(&mut self, input: &Input) -> bool {
        match (self, input) {
            (Self::Blocks(game), Input::Blocks(input)) => game.apply(input),
            (Self::Tiles(game), &Input::Tiles(input)) => game.apply(input),
            _ => false,
        }
    }

    pub(crate) fn take_events(&mut self) -> Vec<blocks::Event> {
        if let Self::Blocks(game) = self { game.take_events() } else { Vec::new() }
    }
}
