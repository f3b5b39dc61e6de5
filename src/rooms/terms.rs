//! What a match is played by.

use serde::{Deserialize, Serialize};

use crate::blocks::{Entrant, Lineup, MOST_TEAMS, NamedRules, Options, ROOM_MODES};
use crate::engine::{Engine, GameMode, GameSpec};
use crate::time::{MS, Micros};

/// From a round's announcement to its start.
pub(crate) const COUNTDOWN: Micros = 2400 * MS;
/// So many hundredths more garbage to take, or lines to clear.
pub(crate) const HANDICAPS: [i16; 8] = [-75, -50, -25, 0, 25, 50, 75, 100];
const LONGEST_ARENA_MINUTES: u32 = 180;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// As text, with their name.
    pub(crate) rules: String,
    /// The lines of a race. `None` is a battle.
    pub(crate) race: Option<u32>,
    pub(crate) rounds_to_win: u32,
    pub(crate) format: Format,
}

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Format {
    EachAlone,
    Teams(u8),
    /// Many tables of two, for so many minutes.
    Arena(u32),
}

impl Default for Terms {
    fn default() -> Self {
        let rules = "standard".to_owned();
        Self { rules, race: None, rounds_to_win: 2, format: Format::EachAlone }
    }
}

impl Terms {
    pub(crate) fn mode(&self) -> GameMode {
        GameMode::Blocks(&ROOM_MODES[usize::from(self.race.is_some())])
    }

    pub(crate) fn is_arena(&self) -> bool {
        matches!(self.format, Format::Arena(_))
    }

    /// 0 where each plays alone.
    pub(crate) fn teams(&self) -> u8 {
        if let Format::Teams(count) = self.format { count.min(MOST_TEAMS) } else { 0 }
    }

    /// `None` if its rules cannot be read.
    pub(crate) fn spec(&self, seed: u32, players: Vec<Entrant>) -> Option<GameSpec> {
        let options = Options {
            seed,
            goal: self.race,
            rules: Some(NamedRules::parse(&self.rules).ok()?.rules),
            lineup: Some(Lineup { rounds_to_win: self.rounds_to_win, players }),
            ..Options::default()
        };
        Some(GameSpec { mode: self.mode(), options })
    }

    /// With the rules' text in its shortest form. `None` if no match can be played by them.
    pub(super) fn checked(self) -> Option<Self> {
        let has_format = match self.format {
            Format::EachAlone => true,
            Format::Teams(count) => (2..=MOST_TEAMS).contains(&count),
            Format::Arena(minutes) => (1..=LONGEST_ARENA_MINUTES).contains(&minutes),
        };
        Engine::new(&self.spec(0, vec![Entrant::default(); 2])?).ok()?;
        let rules = NamedRules::parse(&self.rules).ok()?.to_text();
        has_format.then_some(Self { rules, ..self })
    }
}
