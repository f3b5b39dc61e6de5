//! What the page draws on and around the main board, whether a game is played there or a replay.

use super::App;
use super::context::Timing;
use super::play::{ChosenGame, Commentary, Outcome, Rival, last_played};
use super::preferences::stored;
use super::storage::{Values, records};
use crate::engine::Engine;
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
    /// In the ranking of the game on the board.
    pub(crate) best: Option<u64>,
    pub(crate) is_first_visit: bool,
    pub(crate) can_restore_preferences: bool,
}

impl Overview {
    pub(super) fn read(on_board: Ranking, values: &mut Values) -> Self {
        Self {
            best: records::best(on_board, values),
            is_first_visit: last_played(values).is_none(),
            can_restore_preferences: stored::can_restore(values),
        }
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
