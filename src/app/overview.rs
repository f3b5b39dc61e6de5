//! What the page draws on and around the main board, whether a game is played there or a replay.

use super::App;
use super::context::Timing;
use super::play::{ChosenGame, Commentary, Outcome, Rival, last_played};
use super::preferences::stored;
use super::storage::{Values, records};
use crate::engine::{Engine, GameMode};
use crate::formats::history::Ranking;

pub(crate) struct OnBoard<'a> {
    pub(crate) chosen: &'a ChosenGame,
    pub(crate) engine: &'a Engine,
    pub(crate) commentary: &'a Commentary,
    pub(crate) rival: Option<&'a Rival>,
    pub(crate) outcome: Option<&'a Outcome>,
    /// `None` while the clock stands.
    pub(crate) timing: Option<Timing>,
}

/// What is known of storage, read afresh whenever the panels are to be drawn.
#[derive(Default)]
pub(crate) struct Overview {
    /// For each mode in order.
    pub(crate) bests: Vec<Best>,
    pub(crate) is_first_visit: bool,
    pub(crate) can_restore_preferences: bool,
}

/// A mode's ranking as it is set up, and the best result in that.
#[derive(Clone)]
pub(crate) struct Best {
    pub(crate) ranking: Ranking,
    pub(crate) rules_name: String,
    pub(crate) result: Option<u64>,
}

impl Best {
    /// With the result not yet read.
    pub(super) fn for_game(chosen: &ChosenGame) -> Self {
        Self { ranking: chosen.ranking(), rules_name: chosen.rules_name.clone(), result: None }
    }
}

impl Overview {
    pub(super) fn read(on_board: Best, values: &mut Values) -> Self {
        let mut bests = Vec::new();
        for mode in GameMode::all() {
            let best = if mode == on_board.ranking.mode {
                on_board.clone()
            } else {
                Best::for_game(&ChosenGame::remembered(mode, values))
            };
            bests.push(Best { result: records::best(best.ranking, values), ..best });
        }
        Self {
            bests,
            is_first_visit: last_played(values).is_none(),
            can_restore_preferences: stored::can_restore(values),
        }
    }

    pub(crate) fn best(&self, mode: GameMode) -> Option<u64> {
        self.bests.iter().find(|best| best.ranking.mode == mode)?.result
    }
}

impl App {
    pub(crate) fn on_board(&self) -> OnBoard<'_> {
        match self.screens.viewer() {
            Some(viewer) => OnBoard {
                chosen: &viewer.chosen,
                engine: viewer.engine(),
                commentary: &viewer.commentary,
                rival: None,
                outcome: None,
                timing: viewer.timing(),
            },
            None => OnBoard {
                chosen: self.play.chosen(),
                engine: self.play.session().engine(),
                commentary: self.play.commentary(),
                rival: self.play.rival(),
                outcome: self.play.outcome(),
                timing: self.play.timing(),
            },
        }
    }
}
