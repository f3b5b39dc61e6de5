//! What the player has chosen to play. A choice outlasts a restart.

use std::rc::Rc;

use crate::blocks::{ENDLESS, Options, SetupError};
use crate::engine::{GameMode, GameSpec};
use crate::formats::history::{Ranking, goal_text};
use crate::formats::replay::{Playback, Session};
use crate::page::browser::storage;
use crate::text::{is_named, without_spaces};

#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) start: GameSpec,
    /// Otherwise each game draws its own.
    pub(crate) is_seed_chosen: bool,
    /// A replay to race, at its start.
    pub(crate) rival: Option<Playback>,
    /// The fumen that the position is a page of.
    pub(crate) fumen: Option<FumenPage>,
}

#[derive(Clone)]
pub(crate) struct FumenPage {
    pub(crate) text: Rc<str>,
    pub(crate) index: u32,
    pub(crate) count: u32,
}

pub(crate) fn last_played() -> Option<GameMode> {
    storage::read("last-mode", GameMode::named)
}

pub(crate) fn parse_goal(text: &str) -> Option<u32> {
    if is_named(text, "endless") || is_named(text, "infinity") {
        return Some(ENDLESS);
    }
    text.trim().parse().ok().filter(|&goal| goal != ENDLESS)
}

impl Choice {
    pub(crate) fn new(pick: GameMode, options: Options, is_seed_chosen: bool) -> Self {
        Self { start: GameSpec { mode: pick, options }, is_seed_chosen, rival: None, fumen: None }
    }

    pub(crate) fn of(start: &GameSpec, is_seed_chosen: bool) -> Self {
        Self::new(start.mode, start.options.clone(), is_seed_chosen)
    }

    /// A mode as the player last set it up.
    pub(crate) fn remembered(pick: GameMode) -> Self {
        let goal = |text: &str| parse_goal(text).filter(|goal| pick.goals().contains(goal));
        let level =
            |text: &str| text.parse().ok().filter(|level| (1..=pick.top_level()).contains(level));
        let goal = storage::read(&format!("goal.{}", pick.name()), goal);
        let level = storage::read(&format!("level.{}", pick.name()), level);
        Self::new(pick, Options { goal, level, ..Options::default() }, false)
    }

    pub(crate) fn pick(&self) -> GameMode {
        self.start.mode
    }

    pub(crate) fn remember_mode(&self) {
        storage::write("last-mode", self.pick().name());
    }

    pub(crate) fn with_goal(mut self, goal: u32) -> Self {
        storage::write(&format!("goal.{}", self.pick().name()), &goal_text(goal));
        self.start.options.goal = Some(goal);
        self
    }

    pub(crate) fn with_level_changed(mut self, by: i8) -> Self {
        let pick = self.pick();
        let level = self.start.level().saturating_add_signed(by.into()).min(pick.top_level());
        let level = Some(level).filter(|&level| level > pick.default_level());
        let key = format!("level.{}", pick.name());
        level.map_or_else(
            || storage::remove(&key),
            |level| storage::write(&key, &level.to_string()),
        );
        self.start.options.level = level;
        self
    }

    /// With chosen pieces, a result says little about the player.
    pub(crate) fn has_chosen_pieces(&self) -> bool {
        let options = &self.start.options;
        self.is_seed_chosen
            || !options.queue.trim().is_empty()
            || !options.board.is_empty()
            || options.hold.is_some()
    }

    /// Whether a game agrees with all that this choice spells out.
    pub(crate) fn describes(&self, game: &GameSpec) -> bool {
        let (asked, queue) = (&self.start.options, without_spaces(&self.start.options.queue));
        (!self.is_seed_chosen || asked.seed == game.options.seed)
            && (queue.is_empty() || queue.eq_ignore_ascii_case(&game.options.queue))
            && asked.goal.is_none_or(|goal| Some(goal) == game.goal())
            && asked.level.is_none_or(|level| level == game.level())
    }

    pub(crate) fn ranking(&self) -> Ranking {
        Ranking::of(&self.start)
    }

    pub(crate) fn deal(&self) -> Result<Session, SetupError> {
        let mut start = self.start.clone();
        if !self.is_seed_chosen {
            start.options.seed = getrandom::u32().unwrap_or_default();
        }
        Session::new(start)
    }
}
