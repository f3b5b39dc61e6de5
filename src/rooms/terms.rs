//! What a match is played by.

use super::messages::Terms;
use crate::blocks::{Entrant, Lineup, NamedRules, Options, ROOM_MODES};
use crate::engine::{Engine, GameMode, GameSpec};
use crate::time::{MS, Micros};

/// From a round's announcement to its start.
pub(crate) const COUNTDOWN: Micros = 2400 * MS;
/// So many hundredths more garbage to take, or lines to clear.
pub(crate) const HANDICAPS: [u8; 5] = [0, 25, 50, 75, 100];

impl Default for Terms {
    fn default() -> Self {
        Self { rules: "standard".to_owned(), race: None, rounds_to_win: 2 }
    }
}

impl Terms {
    pub(crate) fn mode(&self) -> GameMode {
        GameMode::Blocks(&ROOM_MODES[usize::from(self.race.is_some())])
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
        Engine::new(&self.spec(0, vec![Entrant::default(); 2])?).ok()?;
        Some(Self { rules: NamedRules::parse(&self.rules).ok()?.to_text(), ..self })
    }
}
