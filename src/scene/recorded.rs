//! A replay, by the pieces of one of its players.

use super::still::Scene;
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{Position, Seat};
use crate::engine::Engine;
use crate::formats::replay::{Playback, Replay, ReplayError};
use crate::session::{Opening, Timeline};
use crate::time::{MS, Micros};

/// A GIF counts time in these.
const BEAT: Micros = 10 * MS;
/// A program may play a whole game at one instant. Each of its pieces is then shown for so long.
const TIMELESS_PIECE: Micros = 250 * MS;
/// Nobody wants to watch a player think for longer.
const LONGEST_WAIT: Micros = 2000 * MS;

pub(crate) struct Recorded {
    seat: Seat,
    timeline: Timeline,
    playback: Playback,
    step: usize,
}

/// How steps play by themselves.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// The step to stop at.
    pub(crate) until: usize,
    /// The least time from one scene of a replay to the next.
    pub(crate) interval: Micros,
}

impl Recorded {
    pub(super) fn read(text: &str, seat: Seat) -> Result<Self, ReplayError> {
        let timeline = Opening::whole_timeline(Replay::from_text(text)?)?;
        if let Some(mismatch) = timeline.mismatch {
            return Err(mismatch);
        }
        let seat = if timeline.end().engine().board(seat).is_some() { seat } else { Seat::First };
        let mut recorded = Self { seat, playback: timeline.end().clone(), timeline, step: 0 };
        recorded.seek(0);
        Ok(recorded)
    }

    /// A small game's is played on by the standard rules.
    pub(crate) fn position(&self) -> Option<Position> {
        let rules = self.timeline.spec.chosen_rules().unwrap_or(STANDARD);
        Some(Position { rules, ..self.engine().board(self.seat)?.position() })
    }

    fn engine(&self) -> &Engine {
        self.playback.engine()
    }

    pub(super) fn step(&self) -> usize {
        self.step
    }

    pub(super) fn last_step(&self) -> usize {
        self.pieces_in(self.timeline.end())
    }

    /// The last step is the very end, with whatever came after its piece.
    pub(super) fn seek(&mut self, step: usize) {
        let is_end = step >= self.last_step();
        self.playback = self.timeline.first_where(&|it| !is_end && self.pieces_in(it) >= step);
        self.step = step;
    }

    pub(super) fn scene(&self) -> Scene {
        Scene::of_engine(self.engine(), self.seat)
    }

    pub(super) fn wait(&self, pace: Pace) -> Option<Micros> {
        let next = self.next_scene(pace)?;
        let wait = next.saturating_sub(self.engine().now().next_multiple_of(BEAT));
        Some(if next == self.engine().now() { TIMELESS_PIECE } else { wait.min(LONGEST_WAIT) })
    }

    pub(super) fn advance(&mut self, pace: Pace) {
        let Some(next) = self.next_scene(pace) else { return };
        let (is_timeless, before) = (next == self.engine().now(), self.pieces_in(&self.playback));
        while self.next_due(pace).is_some_and(|due| due <= next) {
            self.playback.step();
            self.playback.take_events();
            self.step = self.pieces_in(&self.playback);
            if is_timeless && self.step > before {
                return;
            }
        }
        if self.next_due(pace).is_some() {
            self.playback.advance_to(next);
        }
    }

    /// Its time on the game's clock.
    fn next_scene(&self, pace: Pace) -> Option<Micros> {
        let (now, due) = (self.engine().now(), self.next_due(pace)?);
        let soonest = now.next_multiple_of(BEAT) + pace.interval;
        Some(if due <= now { now } else { due.max(soonest).next_multiple_of(BEAT) })
    }

    fn next_due(&self, Pace { until, .. }: Pace) -> Option<Micros> {
        let has_arrived = until < self.last_step() && self.step >= until;
        if has_arrived { None } else { self.playback.next_due() }
    }

    /// An undo does not lower it.
    fn pieces_in(&self, playback: &Playback) -> usize {
        let contest = playback.engine().contest();
        contest.map_or(playback.moves(), |contest| contest.stats(self.seat).pieces) as usize
    }
}
