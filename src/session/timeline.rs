//! Jumping about in a replay.

use crate::engine::GameSpec;
use crate::formats::replay::{Playback, Replay, ReplayError};
use crate::time::Micros;

/// Over all the copies. Each copy also holds the 7 kB of a decoder.
const MOST_BOARDS: usize = 2048;

/// Copies of a game, with the same work between each and the next.
pub(super) struct Snapshots {
    copies: Vec<Playback>,
    work_between: u64,
}

impl Snapshots {
    pub(super) fn new(start: &Playback) -> Self {
        Self { copies: vec![start.clone()], work_between: 2048 }
    }

    /// Called after each step.
    pub(super) fn note(&mut self, playback: &Playback) {
        if playback.work() < self.copies[self.copies.len() - 1].work() + self.work_between {
            return;
        }
        self.copies.push(playback.clone());
        if self.copies.len() * playback.boards() > MOST_BOARDS {
            self.copies = std::mem::take(&mut self.copies).into_iter().step_by(2).collect();
            self.work_between *= 2;
        }
    }
}

/// A whole replay, with copies of its game all along it, so that a seek costs the same anywhere.
pub(crate) struct Timeline {
    pub(crate) replay: Replay,
    pub(crate) spec: GameSpec,
    /// The first is the start and the last the end.
    snapshots: Vec<Playback>,
    /// Set if the game plays to another result than the one recorded.
    pub(crate) mismatch: Option<ReplayError>,
}

impl Timeline {
    pub(super) fn new(replay: Replay, spec: GameSpec, snapshots: Snapshots, end: Playback) -> Self {
        let (mut snapshots, mismatch) = (snapshots.copies, replay.check(end.engine()).err());
        snapshots.push(end);
        Self { replay, spec, snapshots, mismatch }
    }

    pub(crate) fn end(&self) -> &Playback {
        &self.snapshots[self.snapshots.len() - 1]
    }

    /// The game once all that happens up to and at `time` has.
    pub(crate) fn at_time(&self, time: Micros) -> Playback {
        let mut playback = self.last_where(&|snapshot| snapshot.engine().now() <= time);
        playback.advance_to(time);
        playback.take_events();
        playback
    }

    /// The game just after this many moves, or at its end if it had fewer.
    pub(crate) fn after_moves(&self, moves: u32) -> Playback {
        self.first_where(&|playback| playback.moves() >= moves)
    }

    /// The game as soon as something holds that then goes on holding, or else at its end.
    pub(crate) fn first_where(&self, is_reached: &dyn Fn(&Playback) -> bool) -> Playback {
        let mut playback = self.last_where(&|snapshot| !is_reached(snapshot));
        while !is_reached(&playback) && playback.step() {}
        playback.take_events();
        playback
    }

    /// The game one step before that, or else at its start.
    pub(crate) fn last_before(&self, is_reached: &dyn Fn(&Playback) -> bool) -> Playback {
        let mut playback = self.last_where(&|snapshot| !is_reached(snapshot));
        let mut ahead = playback.clone();
        while ahead.step() && !is_reached(&ahead) {
            playback.step();
        }
        playback.take_events();
        playback
    }

    fn last_where(&self, is_early: &dyn Fn(&Playback) -> bool) -> Playback {
        self.snapshots[self.snapshots.partition_point(is_early).saturating_sub(1)].clone()
    }
}
