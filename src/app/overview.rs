//! What the page draws on and around the main board, whether a game is played there or a replay.

use super::App;
use super::context::Timing;
use super::play::{ChosenGame, Commentary, Outcome, Phase, Rival, last_played};
use super::preferences::stored;
use super::storage::{Values, records};
use crate::blocks::{Contest, Game, PlayKind, Seat};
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

/// All the boards of a match in a room, live or in the viewer.
pub(crate) struct Gallery<'a> {
    pub(crate) contest: &'a Contest,
    pub(crate) is_in_round: bool,
    pub(crate) main: Seat,
    /// Whether another seat can be made the main one.
    pub(crate) can_follow: bool,
    /// These two are by seat. A replay has no delays, and neither has someone who is away.
    pub(crate) boards: Vec<&'a Game>,
    pub(crate) delays: Vec<Option<u32>>,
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
                engine: viewer.shown(),
                commentary: &viewer.commentary,
                rival: None,
                outcome: None,
                timing: viewer.timing(),
            },
            None => OnBoard {
                chosen: self.play.chosen(),
                engine: self.watched().map_or(self.play.session().engine(), |(engine, _)| engine),
                commentary: self.play.commentary(),
                rival: self.play.rival(),
                outcome: self.play.outcome(),
                timing: self.play.timing(),
            },
        }
    }

    /// That of the player's game, or of the round that they watch in a room.
    pub(crate) fn phase(&self) -> Phase {
        self.watched().map_or(self.play.phase(), |&(_, phase)| phase)
    }

    pub(crate) fn gallery(&self) -> Option<Gallery<'_>> {
        if let Some(viewer) = self.screens.viewer() {
            let contest = viewer
                .engine()
                .contest()
                .filter(|_| viewer.chosen.mode().kind() == PlayKind::Room)?;
            return Some(Gallery {
                contest,
                is_in_round: contest.is_in_round(),
                main: viewer.seat,
                can_follow: true,
                boards: contest.seats().iter().map(|&seat| contest.game(seat)).collect(),
                delays: Vec::new(),
            });
        }
        let room = self.screens.room()?;
        let game = room.client.game.as_ref()?;
        let own = self.play.session().engine().blocks();
        let board = |&seat| own.filter(|_| game.own_seat == Some(seat)).unwrap_or(game.board(seat));
        Some(Gallery {
            contest: game.contest(),
            is_in_round: game.is_in_round(),
            main: room.main_seat,
            can_follow: game.own_seat.is_none(),
            boards: game.contest().seats().iter().map(board).collect(),
            delays: game.members.iter().map(|&member| room.client.delay_ms(member)).collect(),
        })
    }

    fn watched(&self) -> Option<&(Engine, Phase)> {
        self.screens.room()?.watched.as_ref()
    }
}
