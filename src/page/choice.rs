//! What the player has chosen to play. A choice outlasts a restart.

use super::blocks_stage::BlocksStage;
use super::stage::{Control, Stage};
use super::storage;
use super::tiles_stage::TilesStage;
use crate::blocks::{self, MODES, Mode, Options, Setup, SetupError};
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

    pub(super) fn last_played() -> Self {
        storage::read("last-mode", Self::named).unwrap_or(Self::DEFAULT)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Blocks(mode) => mode.name,
            Self::Tiles => "tiles",
        }
    }

    pub(super) fn control_for(self, code: &str) -> Option<Control> {
        let lane = tiles::lane_of_key(code).filter(|_| matches!(self, Self::Tiles));
        // A key that does nothing in this mode is claimed all the same, or it would scroll.
        lane.map(Control::Lane).or_else(|| blocks::default_action(code).map(Control::Piece))
    }
}

#[derive(Clone)]
pub(super) struct Choice {
    pub(super) pick: Pick,
    pub(super) seed: Option<u32>,
    pub(super) queue: String,
    /// The starting speed, in Tiles.
    pub(super) speed: u8,
}

impl Choice {
    /// A mode as the player last set it up.
    pub(super) fn remembered(pick: Pick) -> Self {
        let speed = |text: &str| text.parse().ok().filter(|speed| (1..=MAX_SPEED).contains(speed));
        Self {
            pick,
            seed: None,
            queue: String::new(),
            speed: storage::read("tiles-speed", speed).unwrap_or(1),
        }
    }

    pub(super) fn remember(&self) {
        storage::write("last-mode", self.pick.name());
        if let Pick::Tiles = self.pick {
            storage::write("tiles-speed", &self.speed.to_string());
        }
    }

    /// With chosen pieces, a result says little about the player.
    pub(super) fn sets_records(&self) -> bool {
        self.seed.is_none() && self.queue.trim().is_empty()
    }

    /// Games with the same key compete for one record.
    pub(super) fn record_key(&self) -> String {
        match self.pick {
            Pick::Blocks(mode) => mode.name.to_owned(),
            Pick::Tiles => format!("tiles.{}", self.speed),
        }
    }

    /// The error is the option at fault.
    pub(super) fn check(&self) -> Result<(), &'static str> {
        match self.pick {
            Pick::Blocks(mode) => self.setup(mode, 0).map(drop).map_err(|error| error.key()),
            Pick::Tiles if !self.queue.is_empty() => Err("queue"),
            Pick::Tiles => Ok(()),
        }
    }

    /// Deals a new game and puts it on the page.
    pub(super) fn stage(&self) -> Box<dyn Stage> {
        let seed = self.seed.unwrap_or_else(|| getrandom::u32().unwrap_or_default());
        match self.pick {
            Pick::Blocks(mode) => {
                let setup =
                    self.setup(mode, seed).unwrap_or_else(|error| panic!("unchecked {error}"));
                Box::new(BlocksStage::new(blocks::Game::new(&setup)))
            }
            Pick::Tiles => Box::new(TilesStage::new(tiles::Game::new(seed, self.speed))),
        }
    }

    fn setup(&self, mode: &Mode, seed: u32) -> Result<Setup, SetupError> {
        Setup::new(&Options {
            mode: Some(mode.name.to_owned()),
            seed,
            queue: self.queue.clone(),
            ..Options::default()
        })
    }
}
