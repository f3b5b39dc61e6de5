//! Playing a replay back, and jumping about in it.

use super::stream::Reader;
use super::{Replay, ReplayError};
use crate::blocks::Event;
use crate::engine::{Engine, GameSpec, Input};
use crate::time::Micros;

/// Steps between the copies that a seek starts from.
const STEPS_A_SNAPSHOT: u32 = 1024;

/// A game at some point of its replay.
#[derive(Clone)]
pub(crate) struct Playback {
    engine: Engine,
    reader: Reader,
    next_input: Option<(Micros, Input)>,
    end: Micros,
    /// Locks, or hits in Tiles, so far. An undo does not lower it.
    moves: u32,
    error: Option<ReplayError>,
}

impl Playback {
    pub(crate) fn new(replay: &Replay) -> Result<(GameSpec, Self), ReplayError> {
        let (spec, mut reader) = Reader::new(replay)?;
        let engine = Engine::new(&spec).or(Err(ReplayError::Damaged))?;
        let next_input = reader.read()?;
        Ok((
            spec,
            Self { engine, reader, next_input, end: replay.result.time, moves: 0, error: None },
        ))
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    pub(crate) fn moves(&self) -> u32 {
        self.moves
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        self.engine.take_events()
    }

    pub(crate) fn take_events_by_seat(&mut self) -> [Vec<Event>; 2] {
        self.engine.take_events_by_seat()
    }

    /// When something next happens. `None` at the end.
    pub(crate) fn next_due(&self) -> Option<Micros> {
        let is_running = self.engine.now() < self.end && !self.engine.totals().is_over;
        let stop =
            self.next_input.as_ref().map(|&(time, _)| time).or(is_running.then_some(self.end))?;
        Some(self.engine.next_due().map_or(stop, |due| due.min(stop)))
    }

    /// Runs one instant of the clock, or applies one input. False at the end.
    pub(crate) fn step(&mut self) -> bool {
        let Some(due) = self.next_due() else { return false };
        let before = self.engine.totals();
        let mut is_redo = false;
        if before.time < due && !before.is_over {
            self.engine.advance_to(due);
        } else if let Some((_, input)) = self.next_input.take() {
            is_redo = input == Input::Blocks(crate::blocks::Input::Redo);
            self.engine.apply(&input);
            self.next_input =
                self.reader.read().inspect_err(|&error| self.error = Some(error)).unwrap_or(None);
        }
        self.moves += u32::from(self.engine.totals().pieces > before.pieces && !is_redo);
        true
    }

    pub(crate) fn advance_to(&mut self, time: Micros) {
        while self.next_due().is_some_and(|due| due <= time) {
            self.step();
        }
        self.engine.advance_to(time.min(self.end));
    }
}

/// A whole replay, with copies of its game all along it, so that a seek costs the same anywhere.
pub(crate) struct Timeline {
    pub(crate) spec: GameSpec,
    /// The first is the start and the last the end.
    snapshots: Vec<Playback>,
    /// Set if the game plays to another result than the one recorded.
    pub(crate) mismatch: Option<ReplayError>,
}

impl Timeline {
    pub(crate) fn new(replay: &Replay) -> Result<Self, ReplayError> {
        let (spec, mut playback) = Playback::new(replay)?;
        let mut snapshots = Vec::new();
        for steps in 0_u32.. {
            playback.take_events();
            if steps.is_multiple_of(STEPS_A_SNAPSHOT) {
                snapshots.push(playback.clone());
            }
            if !playback.step() {
                break;
            }
        }
        let (error, mismatch) = (playback.error, replay.check(&playback.engine).err());
        snapshots.push(playback);
        error.map_or(Ok(Self { spec, snapshots, mismatch }), Err)
    }

    pub(crate) fn end(&self) -> &Playback {
        &self.snapshots[self.snapshots.len() - 1]
    }

    /// The game once all that happens up to and at `time` has.
    pub(crate) fn at_time(&self, time: Micros) -> Playback {
        let mut playback = self.last_where(&|snapshot| snapshot.engine.now() <= time);
        playback.advance_to(time);
        playback.take_events();
        playback
    }

    /// The game just after this many moves, or at its end if it had fewer.
    pub(crate) fn after_moves(&self, moves: u32) -> Playback {
        let mut playback = self.last_where(&|snapshot| snapshot.moves < moves);
        while playback.moves < moves && playback.step() {}
        playback.take_events();
        playback
    }

    fn last_where(&self, is_early: &dyn Fn(&Playback) -> bool) -> Playback {
        self.snapshots[self.snapshots.partition_point(is_early).saturating_sub(1)].clone()
    }
}
