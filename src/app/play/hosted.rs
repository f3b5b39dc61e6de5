//! The player's board in a room, which says when it runs. Nothing pauses it, and it is not saved.

use super::chosen_game::ChosenGame;
use super::current_game::CurrentGame;
use super::{Phase, Play};
use crate::app::context::{Clock, Context};
use crate::formats::pace::Pace;
use crate::session::Session;

impl Play {
    /// Keys that are down stay down from one round into the next.
    pub(crate) fn take_hosted_board(
        &mut self,
        chosen: ChosenGame,
        board: Session,
        cx: &mut Context,
    ) {
        if self.chosen.room().is_none() {
            self.leave(cx);
        }
        let game = CurrentGame::new(board, Pace::default(), &chosen, cx);
        if self.chosen.room() != chosen.room() || self.chosen.spec != chosen.spec {
            self.choose(chosen, cx);
        }
        self.put_on_board(game, cx);
        self.close_offers(cx);
        self.enter(Phase::Ready, cx);
    }

    /// Runs the board to the present, by a clock that is at 0 at the stamp `origin`.
    pub(crate) fn run_from(&mut self, origin: f64, cx: &mut Context) {
        if !matches!(self.phase, Phase::Over { .. }) && self.timing_origin() != Some(origin) {
            if self.phase == Phase::Ready {
                cx.wake_sound();
                self.enter(Phase::Countdown { ends: origin, beat: 0 }, cx);
            } else if let Phase::Countdown { ends, .. } = &mut self.phase {
                *ends = origin;
            }
            self.clock = Clock::relentless(origin, cx.now);
        }
        self.catch_up(cx);
    }

    pub(crate) fn lend_board(&mut self, act: impl FnOnce(&mut Session)) {
        act(&mut self.game.session);
    }

    fn timing_origin(&self) -> Option<f64> {
        self.is_running().then(|| self.clock.timing().origin)
    }
}
