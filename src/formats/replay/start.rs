//! The head of a replay's stream: all that a game is before its first input.

use super::coder::Coder;
use super::model::Model;
use crate::blocks::rules::Draft;
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{Kind, Options, Rules};
use crate::engine::{GameMode, GameSpec};

pub(super) fn boards_of(mode: GameMode) -> u32 {
    if mode.is_duel() { 2 } else { 1 }
}

impl Model {
    /// `None` if what was read is no game.
    pub(super) fn start(
        &mut self,
        coder: &mut dyn Coder,
        format: u8,
        spec: &GameSpec,
    ) -> Option<GameSpec> {
        let given = &spec.options;
        let mode = GameMode::stored(&self.text(coder, spec.mode.name())?)?;
        let mut options = Options {
            queue: self.text(coder, &given.queue)?,
            board: self.text(coder, &given.board)?,
            seed: self.count(coder, given.seed)?,
            goal: self.optional(coder, given.goal)?,
            level: self.optional(coder, given.level)?,
            hold: match self.optional(coder, given.hold.map(|kind| kind as u32 + 1))? {
                Some(number) => Some(*Kind::ALL.get(number as usize - 1)?),
                None => None,
            },
            ..Options::default()
        };
        if format > 1 {
            self.count(coder, boards_of(mode)).filter(|&boards| boards == boards_of(mode))?;
            options.bot_speed = self.optional(coder, given.bot_speed)?;
            let usual = mode.blocks().and_then(|mode| mode.usual_rules());
            let rules = self.rules(coder, spec.chosen_rules())?;
            (rules.is_some() == usual.is_some()).then_some(())?;
            options.rules = rules.filter(|_| rules != usual);
        }
        Some(GameSpec { mode, options })
    }

    /// A count of settings, and the value of each. Those that came later keep their standard ones.
    fn rules(&mut self, coder: &mut dyn Coder, rules: Option<Rules>) -> Option<Option<Rules>> {
        let mut draft = Draft::of(&rules.unwrap_or(STANDARD));
        let count = self.optional(coder, rules.map(|_| draft.0.len() as u32))?;
        let Some(count) = count else { return Some(None) };
        let standard = Draft::of(&STANDARD).0;
        for (value, standard) in draft.0.get_mut(..count as usize)?.iter_mut().zip(standard) {
            // Most are standard, and a row of zeros takes next to no room.
            let own = self.optional(coder, (*value != standard).then(|| *value + 1))?;
            *value = own.map_or(standard, |own| own - 1);
        }
        draft.check().ok().map(Some)
    }

    fn count(&mut self, coder: &mut dyn Coder, count: u32) -> Option<u32> {
        self.number(coder, count.into()).try_into().ok()
    }

    /// 0 is none.
    fn optional(&mut self, coder: &mut dyn Coder, number: Option<u32>) -> Option<Option<u32>> {
        Some(Some(self.count(coder, number.unwrap_or(0))?).filter(|&number| number > 0))
    }
}
