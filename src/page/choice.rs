//! What the player has chosen to play. A choice outlasts a restart.

use super::blocks_stage::BlocksStage;
use super::records::Ranking;
use super::stage::Stage;
use super::tiles_stage::TilesStage;
use super::{callout, storage};
use crate::blocks::{self, ENDLESS, MAX_STARTING_LEVEL, MODES, Mode, Options, Setup, SetupError};
use crate::text::is_named;
use crate::tiles::{self, MAX_SPEED};

/// An entry of the mode picker.
#[derive(Clone, Copy)]
pub(super) enum Pick {
    Blocks(&'static Mode),
    Tiles,
}

impl Pick {
    pub(super) const DEFAULT: Self = Self::Blocks(&MODES[0]);

    pub(super) fn all() -> impl Iterator<Item = Self> {
        MODES.iter().map(Self::Blocks).chain([Self::Tiles])
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::all().find(|pick| is_named(name, pick.name()))
    }

    pub(super) fn last_played() -> Option<Self> {
        storage::read("last-mode", Self::named)
    }

    pub(super) fn remember(self) {
        storage::write("last-mode", self.name());
    }

    pub(super) fn name(self) -> &'static str {
        self.mode().map_or("tiles", |mode| mode.name)
    }

    pub(super) fn mode(self) -> Option<&'static Mode> {
        match self {
            Self::Blocks(mode) => Some(mode),
            Self::Tiles => None,
        }
    }

    pub(super) fn goals(self) -> &'static [u32] {
        self.mode().map_or(&[], |mode| mode.goal.choices())
    }

    /// The highest level, or speed in Tiles, that a game may start at. 0 where there is no choice.
    pub(super) fn top_level(self) -> u32 {
        self.mode()
            .map_or(MAX_SPEED.into(), |mode| if mode.has_levels() { MAX_STARTING_LEVEL } else { 0 })
    }
}

#[derive(Clone)]
pub(super) struct Choice {
    pub(super) pick: Pick,
    pub(super) seed: Option<u32>,
    pub(super) queue: String,
    /// `None` is the mode's default.
    pub(super) goal: Option<u32>,
    /// The starting level, or speed in Tiles. `None` is the mode's default.
    pub(super) level: Option<u32>,
}

pub(super) fn parse_goal(text: &str) -> Option<u32> {
    if is_named(text, "endless") || is_named(text, "infinity") {
        return Some(ENDLESS);
    }
    text.trim().parse().ok().filter(|&goal| goal != ENDLESS)
}

pub(super) fn goal_name(goal: u32) -> String {
    if goal == ENDLESS { "endless".to_owned() } else { goal.to_string() }
}

impl Choice {
    /// A mode as the player last set it up.
    pub(super) fn remembered(pick: Pick) -> Self {
        let goal = |text: &str| parse_goal(text).filter(|goal| pick.goals().contains(goal));
        let level =
            |text: &str| text.parse().ok().filter(|level| (1..=pick.top_level()).contains(level));
        Self {
            pick,
            seed: None,
            queue: String::new(),
            goal: storage::read(&format!("goal.{}", pick.name()), goal),
            level: storage::read(&format!("level.{}", pick.name()), level),
        }
    }

    pub(super) fn with_goal(&self, goal: u32) -> Self {
        storage::write(&format!("goal.{}", self.pick.name()), &goal_name(goal));
        Self { goal: Some(goal), ..self.clone() }
    }

    pub(super) fn with_level_changed(&self, by: i8) -> Self {
        let lowest = self.pick.mode().map_or(1, Mode::default_level);
        let level =
            self.starting_level().saturating_add_signed(by.into()).min(self.pick.top_level());
        let level = Some(level).filter(|&level| level > lowest);
        let key = format!("level.{}", self.pick.name());
        level.map_or_else(
            || storage::remove(&key),
            |level| storage::write(&key, &level.to_string()),
        );
        Self { level, ..self.clone() }
    }

    pub(super) fn starting_level(&self) -> u32 {
        self.level.unwrap_or(self.pick.mode().map_or(1, Mode::default_level))
    }

    pub(super) fn goal(&self) -> Option<u32> {
        self.goal.or(self.pick.goals().first().copied())
    }

    /// With chosen pieces, a result says little about the player.
    pub(super) fn sets_records(&self) -> bool {
        self.seed.is_none() && self.queue.trim().is_empty()
    }

    pub(super) fn ranking(&self) -> Ranking {
        let variant = self.pick.mode().map_or(Some(self.starting_level()), |_| self.goal());
        let name = self.pick.name();
        Ranking {
            key: variant
                .map_or(name.to_owned(), |variant| format!("{name}.{}", goal_name(variant))),
            is_race: self.pick.mode().is_some_and(|mode| mode.goal.is_race()),
        }
    }

    /// The error is the option at fault.
    pub(super) fn check(&self) -> Result<(), &'static str> {
        match self.pick {
            Pick::Blocks(mode) => self.setup(mode, 0).map(drop).map_err(|error| error.key()),
            Pick::Tiles if !self.queue.is_empty() => Err("queue"),
            Pick::Tiles if self.goal.is_some() => Err("goal"),
            Pick::Tiles if !(1..=self.pick.top_level()).contains(&self.starting_level()) => {
                Err("level")
            }
            Pick::Tiles => Ok(()),
        }
    }

    /// Deals a new game and puts it on the page.
    pub(super) fn stage(&self) -> Box<dyn Stage> {
        let seed = self.seed.unwrap_or_else(|| getrandom::u32().unwrap_or_default());
        callout::clear();
        match self.pick {
            Pick::Blocks(mode) => {
                let setup =
                    self.setup(mode, seed).unwrap_or_else(|error| panic!("unchecked {error}"));
                Box::new(BlocksStage::new(blocks::Game::new(&setup), self.ranking().best_pace()))
            }
            Pick::Tiles => {
                Box::new(TilesStage::new(tiles::Game::new(seed, self.starting_level() as u8)))
            }
        }
    }

    fn setup(&self, mode: &'static Mode, seed: u32) -> Result<Setup, SetupError> {
        let (queue, goal, level) = (self.queue.clone(), self.goal, self.level);
        Setup::new(mode, &Options { seed, queue, goal, level, ..Options::default() })
    }
}
