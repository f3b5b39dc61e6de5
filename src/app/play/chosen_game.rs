//! What the player has chosen to play. A choice outlasts a restart.

use std::rc::Rc;

use crate::app::storage::{Values, records};
use crate::blocks::{ENDLESS, Event, Options};
use crate::engine::{GameMode, GameSpec};
use crate::formats::fumen::Fumen;
use crate::formats::history::{Ranking, goal_text};
use crate::formats::replay::Playback;
use crate::lazy::Loaded;
use crate::text::{is_named, without_spaces};
use crate::time::Micros;

#[derive(Clone)]
pub(crate) struct ChosenGame {
    pub(crate) spec: GameSpec,
    /// Otherwise each game draws its own.
    pub(crate) is_seed_chosen: bool,
    pub(crate) origin: Origin,
}

/// Where the choice came from, if the page has something to show for that.
#[derive(Clone)]
pub(crate) enum Origin {
    Menu,
    /// With the replay to race, at its start.
    Race(Rc<Rival>),
    Fumen(FumenPage),
    /// A mistake to try again.
    Review,
    /// A game that was resumed. Its pieces are for it alone.
    Saved,
}

#[derive(Clone)]
pub(crate) struct FumenPage {
    pub(crate) fumen: Rc<Fumen>,
    pub(crate) index: u32,
}

/// A replay that runs on the second board.
#[derive(Clone)]
pub(crate) struct Rival {
    pub(crate) playback: Playback,
    /// What it comes to in the end.
    pub(crate) result: Option<u64>,
    pub(crate) loaded: Loaded,
}

impl Rival {
    /// Gives what happened on the way.
    pub(super) fn advance_to(&mut self, time: Micros) -> Vec<Event> {
        self.loaded.run(|| self.playback.advance_towards(time));
        self.playback.take_events()
    }
}

pub(crate) fn last_played(values: &mut Values) -> Option<GameMode> {
    values.read("last-mode", GameMode::named)
}

pub(crate) fn parse_goal(text: &str) -> Option<u32> {
    if is_named(text, "endless") || is_named(text, "infinity") {
        return Some(ENDLESS);
    }
    text.trim().parse().ok().filter(|&goal| goal != ENDLESS)
}

fn goal_key(mode: GameMode) -> String {
    format!("goal.{}", mode.name())
}

fn level_key(mode: GameMode) -> String {
    format!("level.{}", mode.name())
}

impl ChosenGame {
    pub(crate) fn new(spec: GameSpec, is_seed_chosen: bool) -> Self {
        Self { spec, is_seed_chosen, origin: Origin::Menu }
    }

    /// A mode as the player last set it up.
    pub(crate) fn remembered(mode: GameMode, values: &mut Values) -> Self {
        let goal = values.read(&goal_key(mode), |text| {
            parse_goal(text).filter(|goal| mode.goals().contains(goal))
        });
        let level = values.read(&level_key(mode), |text| {
            text.parse().ok().filter(|level| (1..=mode.top_level()).contains(level))
        });
        Self::new(GameSpec { mode, options: Options { goal, level, ..Options::default() } }, false)
    }

    pub(crate) fn mode(&self) -> GameMode {
        self.spec.mode
    }

    pub(crate) fn ranking(&self) -> Ranking {
        Ranking::of(&self.spec)
    }

    pub(crate) fn fumen(&self) -> Option<&FumenPage> {
        if let Origin::Fumen(page) = &self.origin { Some(page) } else { None }
    }

    pub(crate) fn rival(&self) -> Option<&Rival> {
        if let Origin::Race(rival) = &self.origin { Some(rival) } else { None }
    }

    /// With chosen pieces, a result says little about the player.
    pub(crate) fn has_chosen_pieces(&self) -> bool {
        let options = &self.spec.options;
        self.is_seed_chosen
            || !options.queue.trim().is_empty()
            || !options.board.is_empty()
            || options.hold.is_some()
    }

    pub(super) fn best(&self, values: &mut Values) -> Option<u64> {
        records::best(self.ranking(), values)
    }

    pub(super) fn is_for_one_game(&self) -> bool {
        matches!(self.origin, Origin::Saved)
    }

    pub(super) fn for_next_game(&self) -> Self {
        if !self.is_for_one_game() {
            return self.clone();
        }
        let Options { goal, level, .. } = self.spec.options;
        Self::new(
            GameSpec { mode: self.mode(), options: Options { goal, level, ..Options::default() } },
            false,
        )
    }

    pub(super) fn remember_mode(&self, values: &mut Values) {
        values.write("last-mode", self.mode().name());
    }

    /// The goal is also remembered for the mode.
    pub(super) fn with_goal(&self, goal: u32, values: &mut Values) -> Self {
        values.write(&goal_key(self.mode()), &goal_text(goal));
        let mut changed = self.for_next_game();
        changed.spec.options.goal = Some(goal);
        changed
    }

    /// The level is also remembered for the mode.
    pub(super) fn with_level_changed(&self, by: i8, values: &mut Values) -> Self {
        let mode = self.mode();
        let level = self.spec.level().saturating_add_signed(by.into()).min(mode.top_level());
        let level = Some(level).filter(|&level| level > mode.default_level());
        match level {
            Some(level) => _ = values.write(&level_key(mode), &level.to_string()),
            None => values.remove(&level_key(mode)),
        }
        let mut changed = self.for_next_game();
        changed.spec.options.level = level;
        changed
    }

    /// Whether a game agrees with all that this choice spells out.
    pub(super) fn describes(&self, game: &GameSpec) -> bool {
        let (asked, queue) = (&self.spec.options, without_spaces(&self.spec.options.queue));
        (!self.is_seed_chosen || asked.seed == game.options.seed)
            && (queue.is_empty() || queue.eq_ignore_ascii_case(&game.options.queue))
            && asked.goal.is_none_or(|goal| Some(goal) == game.goal())
            && asked.level.is_none_or(|level| level == game.level())
    }
}
