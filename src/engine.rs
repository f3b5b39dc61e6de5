//! Any kind of game, for the code that records, replays or shows a game without caring which.

use std::fmt;

use crate::blocks::{
    self, Contest, Family, IMPORTED_MODES, MODES, Measure, Mode, NamedRules, Options, PlayKind,
    ROOM_MODES, Rules, Seat, Setup, SetupError,
};
use crate::text::is_named;
use crate::tiles::{self, MAX_SPEED};
use crate::time::Micros;

/// A mode of either engine.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GameMode {
    Blocks(&'static Mode),
    Tiles,
}

impl GameMode {
    pub(crate) const DEFAULT: Self = Self::Blocks(&MODES[0]);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        MODES.iter().map(Self::Blocks).chain([Self::Tiles])
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|mode| is_named(name, mode.name()))
    }

    /// Also those that a stored game can have, and a new one cannot.
    pub(crate) fn stored(name: &str) -> Option<Self> {
        let other = IMPORTED_MODES.iter().chain(&ROOM_MODES).find(|mode| is_named(name, mode.name));
        other.map(Self::Blocks).or_else(|| Self::named(name))
    }

    pub(crate) fn kind(self) -> PlayKind {
        self.blocks().map_or(PlayKind::Plain, |mode| mode.kind)
    }

    pub(crate) fn name(self) -> &'static str {
        self.blocks().map_or("tiles", |mode| mode.name)
    }

    /// The falling-block mode, unless this is Tiles.
    pub(crate) fn blocks(self) -> Option<&'static Mode> {
        match self {
            Self::Blocks(mode) => Some(mode),
            Self::Tiles => None,
        }
    }

    pub(crate) fn goals(self) -> &'static [u32] {
        self.blocks().map_or(&[], |mode| mode.goals)
    }

    /// Whether it has two boards on one clock.
    pub(crate) fn is_duel(self) -> bool {
        self.blocks().is_some_and(|mode| mode.rules.goal.is_duel() && mode.kind != PlayKind::Room)
    }

    pub(crate) fn is_contest(self) -> bool {
        self.is_duel() || self.kind() == PlayKind::Room
    }

    /// Whether two people play.
    pub(crate) fn is_duo(self) -> bool {
        self.is_duel() && self.kind() != PlayKind::AgainstBot
    }

    pub(crate) fn takes_rules(self) -> bool {
        self.blocks().is_some_and(Mode::takes_rules)
    }

    /// The rules that the `rules` option asks for.
    pub(crate) fn parse_rules(self, text: &str) -> Result<NamedRules, SetupError> {
        self.blocks().ok_or(SetupError::NotInMode("rules", "tiles"))?.parse_rules(text)
    }

    /// What a result is, when the mode is played by these rules or else by its usual ones.
    pub(crate) fn measure(self, rules: Option<Rules>) -> Measure {
        self.blocks().map_or(Measure::Score, |mode| mode.rules_with(rules).goal.measure())
    }

    /// Whether it is Tiles or another of the tutorials' games.
    pub(crate) fn is_small(self) -> bool {
        self.blocks().is_none_or(|mode| mode.family == Family::Small)
    }

    /// Whether it is played against a clock that a countdown starts.
    pub(crate) fn is_timed(self) -> bool {
        !self.is_small() && self.kind() != PlayKind::Practice
    }

    pub(crate) fn default_level(self) -> u32 {
        self.blocks().map_or(1, Mode::default_level)
    }

    /// The highest level, or speed in Tiles, that a game may start at. 0 where there is no choice.
    pub(crate) fn top_level(self) -> u32 {
        self.blocks().map_or(MAX_SPEED.into(), |mode| mode.levels.map_or(0, |(_, top)| top))
    }
}

impl PartialEq for GameMode {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// All that a game is before its first input. Tiles takes its speed from `level`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameSpec {
    pub(crate) mode: GameMode,
    pub(crate) options: Options,
}

impl GameSpec {
    pub(crate) fn level(&self) -> u32 {
        self.options.level.unwrap_or(self.mode.default_level())
    }

    pub(crate) fn goal(&self) -> Option<u32> {
        self.options.goal.or(self.mode.goals().first().copied())
    }

    /// The level whose pace the bot plays at.
    pub(crate) fn bot_speed(&self) -> u32 {
        self.options.bot_speed.unwrap_or(self.level())
    }

    /// As they were chosen, before the mode keeps its own parts.
    pub(crate) fn chosen_rules(&self) -> Option<Rules> {
        self.options.rules.or_else(|| self.mode.blocks()?.usual_rules())
    }

    /// As they are played. Tiles has none.
    pub(crate) fn rules(&self) -> Option<Rules> {
        Some(self.mode.blocks()?.rules_with(self.options.rules))
    }

    pub(crate) fn measure(&self) -> Measure {
        self.mode.measure(self.options.rules)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    /// To the only board, or the first of several.
    Blocks(blocks::Input),
    /// To any other.
    Seated(Seat, blocks::Input),
    Tiles(tiles::Input),
}

impl Input {
    pub(crate) fn of(seat: Seat, input: blocks::Input) -> Self {
        match seat {
            Seat::First => Self::Blocks(input),
            _ => Self::Seated(seat, input),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Engine {
    Blocks(Box<blocks::Game>),
    Contest(Box<Contest>),
    Tiles(tiles::Game),
}

/// A game's time and counts so far. Of a match it gives the first player's rounds won, as the score, and lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Totals {
    pub(crate) time: Micros,
    pub(crate) score: u64,
    pub(crate) lines: u32,
    /// Pieces locked on any board, or tiles hit.
    pub(crate) pieces: u32,
    pub(crate) is_over: bool,
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { score, lines, pieces, time, is_over } = self;
        let state = if *is_over { "over" } else { "under way" };
        write!(f, "a score of {score} at {time} µs ({lines} lines, {pieces} pieces, {state})")
    }
}

impl Engine {
    pub(crate) fn new(spec: &GameSpec) -> Result<Self, SetupError> {
        Self::new_within(spec, u64::MAX)
    }

    /// See `advance_within`. Only a solo game can begin at a level where pieces lock at once.
    pub(crate) fn new_within(spec: &GameSpec, most_timers: u64) -> Result<Self, SetupError> {
        let options = &spec.options;
        match spec.mode {
            GameMode::Blocks(mode) if spec.mode.is_contest() => {
                Ok(Self::Contest(Box::new(Contest::new(&Setup::new(mode, options)?))))
            }
            GameMode::Blocks(mode) => {
                let setup = Setup::new(mode, options)?;
                Ok(Self::Blocks(Box::new(blocks::Game::new_within(&setup, most_timers))))
            }
            GameMode::Tiles if !options.queue.is_empty() => {
                Err(SetupError::NotInMode("queue", "tiles"))
            }
            GameMode::Tiles if options.goal.is_some() => {
                Err(SetupError::NotInMode("goal", "tiles"))
            }
            GameMode::Tiles if options.bot_speed.is_some() => {
                Err(SetupError::NotInMode("speed", "tiles"))
            }
            GameMode::Tiles if !(1..=MAX_SPEED.into()).contains(&spec.level()) => {
                Err(SetupError::OutOfRange("level", (1, MAX_SPEED.into())))
            }
            GameMode::Tiles => Ok(Self::Tiles(tiles::Game::new(options.seed, spec.level() as u8))),
        }
    }

    /// The only board, or the first of several.
    pub(crate) fn blocks(&self) -> Option<&blocks::Game> {
        self.board(Seat::First)
    }

    pub(crate) fn board(&self, seat: Seat) -> Option<&blocks::Game> {
        match self {
            Self::Blocks(game) if seat == Seat::First => Some(game),
            Self::Contest(contest) => contest.seats().contains(&seat).then(|| contest.game(seat)),
            _ => None,
        }
    }

    pub(crate) fn contest(&self) -> Option<&Contest> {
        if let Self::Contest(contest) = self { Some(contest) } else { None }
    }

    pub(crate) fn tiles(&self) -> Option<&tiles::Game> {
        if let Self::Tiles(game) = self { Some(game) } else { None }
    }

    pub(crate) fn now(&self) -> Micros {
        self.totals().time
    }

    pub(crate) fn totals(&self) -> Totals {
        match self {
            Self::Blocks(game) => Totals {
                time: game.now(),
                score: game.score(),
                lines: game.lines(),
                pieces: game.stats().pieces,
                is_over: game.ending().is_some(),
            },
            Self::Contest(contest) => Totals {
                time: contest.now(),
                score: contest.wins(Seat::First).into(),
                lines: contest.stats(Seat::First).lines,
                pieces: contest.seats().iter().map(|&seat| contest.stats(seat).pieces).sum(),
                is_over: contest.is_over(),
            },
            Self::Tiles(game) => Totals {
                time: game.now(),
                score: game.score().into(),
                lines: 0,
                pieces: game.score(),
                is_over: game.ending().is_some(),
            },
        }
    }

    /// What the game is ranked by: its score, a finished race's time, or a beaten bot's level.
    pub(crate) fn result(&self) -> Option<u64> {
        match self {
            Self::Blocks(game) => game.result(),
            Self::Contest(contest) => contest.result(),
            Self::Tiles(game) => Some(game.score().into()),
        }
    }

    /// Whether the player had help that rules out a record.
    pub(crate) fn was_assisted(&self) -> bool {
        match self {
            Self::Blocks(game) => game.was_assisted(),
            Self::Contest(_) => false,
            Self::Tiles(game) => game.was_slowed(),
        }
    }

    pub(crate) fn next_due(&self) -> Option<Micros> {
        match self {
            Self::Blocks(game) => game.next_due(),
            Self::Contest(contest) => contest.next_due(),
            Self::Tiles(game) => game.next_due(),
        }
    }

    pub(crate) fn advance_to(&mut self, time: Micros) {
        self.advance_within(time, u64::MAX);
    }

    /// Is interrupted once a board has run so many timers. It must then be advanced before it gets
    /// an input, and comes to the same as if it had not been.
    pub(crate) fn advance_within(&mut self, time: Micros, most_timers: u64) {
        match self {
            Self::Blocks(game) => game.advance_within(time, most_timers),
            Self::Contest(contest) => contest.advance_within(time, most_timers),
            Self::Tiles(game) => game.advance_to(time),
        }
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        match self {
            Self::Blocks(game) => game.is_interrupted(),
            Self::Contest(contest) => contest.is_interrupted(),
            Self::Tiles(_) => false,
        }
    }

    pub(crate) fn tick(&mut self) {
        match self {
            Self::Blocks(game) => game.tick(),
            Self::Contest(contest) => contest.advance_to(contest.next_due().unwrap_or(0)),
            Self::Tiles(game) => game.tick(),
        }
    }

    /// False if the input was ignored, so that it need not be recorded.
    pub(crate) fn apply(&mut self, input: &Input) -> bool {
        self.apply_within(input, u64::MAX)
    }

    /// See `advance_within`.
    pub(crate) fn apply_within(&mut self, input: &Input, most_timers: u64) -> bool {
        match (self, input) {
            (Self::Blocks(game), Input::Blocks(input)) => game.apply_within(input, most_timers),
            (Self::Contest(contest), Input::Blocks(input)) => {
                contest.apply_within(Seat::First, input, most_timers)
            }
            (Self::Contest(contest), Input::Seated(seat, input)) => {
                contest.apply_within(*seat, input, most_timers)
            }
            (Self::Tiles(game), &Input::Tiles(input)) => game.apply(input),
            _ => false,
        }
    }

    /// The first board's. Those of others are dropped.
    pub(crate) fn take_events(&mut self) -> Vec<blocks::Event> {
        let [first, ..] = self.take_events_by_seat();
        first
    }

    pub(crate) fn take_events_by_seat(&mut self) -> blocks::EventsBySeat {
        let mut events = blocks::EventsBySeat::default();
        match self {
            Self::Blocks(game) => events[0] = game.take_events(),
            Self::Contest(contest) => {
                for &seat in contest.seats() {
                    events[seat as usize] = contest.take_events(seat);
                }
            }
            Self::Tiles(_) => {}
        }
        events
    }
}
