//! The head of a replay's stream: all that a game is before its first input.

use super::coder::Coder;
use super::model::Model;
use crate::blocks::rules::Draft;
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{
    Entrant, Kind, LONGEST_NAME, Lineup, MOST_TEAMS, Options, PlayKind, Rules, Seat,
};
use crate::engine::GameSpec;
use crate::text::as_name;

fn boards_of(spec: &GameSpec) -> u32 {
    let usual = if spec.mode.is_duel() { 2 } else { 1 };
    spec.options.lineup.as_ref().map_or(usual, |lineup| lineup.players.len() as u32)
}

impl Model {
    /// All that follows its texts, which are taken from `spec`. `None` if what was read is no game.
    pub(super) fn rest_of_start(
        &mut self,
        coder: &mut dyn Coder,
        format: u8,
        spec: &GameSpec,
    ) -> Option<GameSpec> {
        let (mode, given) = (spec.mode, &spec.options);
        let mut options = Options {
            queue: given.queue.clone(),
            board: given.board.clone(),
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
            let boards = self.count(coder, boards_of(spec))?;
            if mode.kind() == PlayKind::Room {
                options.lineup = Some(self.lineup(coder, format, boards, given.lineup.as_ref())?);
            } else if boards != 1 + u32::from(mode.is_duel()) {
                return None;
            }
            options.bot_speed = self.optional(coder, given.bot_speed)?;
            let usual = mode.blocks().and_then(|mode| mode.usual_rules());
            let rules = self.rules(coder, spec.chosen_rules())?;
            (rules.is_some() == usual.is_some()).then_some(())?;
            options.rules = if rules == usual { None } else { rules };
        }
        Some(GameSpec { mode, options })
    }

    /// The rounds to win, and then each player. A name is a count and code points.
    fn lineup(
        &mut self,
        coder: &mut dyn Coder,
        format: u8,
        boards: u32,
        given: Option<&Lineup>,
    ) -> Option<Lineup> {
        let rounds_to_win = self.count(coder, given.map_or(0, |it| it.rounds_to_win))?;
        let (mut players, nobody) = (Vec::new(), Entrant::default());
        for seat in Seat::ALL.get(..boards as usize)? {
            let given = given.map_or(&nobody, |it| &it.players[*seat as usize]);
            let share = self.count(coder, given.hundredths())?;
            let mut player = Entrant { handicap: share.min(1000) as i16, ..Entrant::default() };
            if format > 2 {
                let marks = given.team.map_or(0, |team| 2 * team + 2) + u8::from(given.is_bot);
                let marks = self.number(coder, marks.into());
                (marks < 2 * u64::from(MOST_TEAMS) + 2).then_some(())?;
                (player.team, player.is_bot) = ((marks as u8 / 2).checked_sub(1), marks % 2 == 1);
                player.handicap -= 100;
            }
            (player.handicap <= u8::MAX.into()).then_some(())?;
            let (mut letters, mut name) = (given.name.chars(), String::new());
            let length = self.count(coder, letters.clone().count() as u32)?;
            for _ in 0..length.min(LONGEST_NAME as u32) {
                name.push(char::from_u32(self.count(coder, letters.next().map_or(0, u32::from))?)?);
            }
            player.name = as_name(&name, LONGEST_NAME);
            players.push(player);
        }
        Some(Lineup { rounds_to_win, players })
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
